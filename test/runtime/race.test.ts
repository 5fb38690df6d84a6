import { expect, it } from "vitest";
import { Job } from "../../src/runtime/job.js";

function* after(steps, result) {
  for (let step = 0; step < steps; step++) yield;
  return result;
}

/** Works until the job ends it, and reports as a count does. */
function* endless(job) {
  for (;;) yield job.report(0);
}

it("gives the main work's result while the rival goes on", async () => {
  const job = new Job({});
  expect(await job.race(() => job.run(after(100, "main")), after(Infinity))).toBe("main");
});

it("stops the main work once the rival has finished, and the job goes on", async () => {
  const job = new Job({});
  expect(await job.race(() => job.run(endless(job)), after(100, "rival"))).toBe("rival");
  expect(await job.run(after(3, "next"))).toBe("next");
});

it("keeps to the job's deadline", async () => {
  const job = new Job({ timeoutMs: 20 });
  await expect(job.race(() => job.run(endless(job)), after(Infinity))).rejects.toMatchObject({ code: "timeout" });
});
