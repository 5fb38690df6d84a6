// The script that each thread of a count runs. It is bundled by itself, and embedded in the library as text.
import workerpool from "workerpool";
import { BucketWorker } from "./kernels.js";
import type { BucketResult, BucketTask } from "./task.js";
import { buffersOf } from "./task.js";

const worker = new BucketWorker();

function work(task: BucketTask): object {
  const steps = worker.run(task);
  let step = steps.next();
  while (!step.done) step = steps.next();
  const result: BucketResult = step.value;
  return new workerpool.Transfer(result, buffersOf(result.chunks));
}

workerpool.worker({ work });
