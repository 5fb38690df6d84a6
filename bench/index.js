// The benchmarks. Each checks its answers, and gives its speed as a ratio to a peer in the same run.
import { mkdirSync } from "node:fs";
import { cpus } from "node:os";
import { Argument, InvalidArgumentError, program } from "commander";

function addPeer(text, peers) {
  const [, work, name, command] = /^([\w-]+):([^=]+)=(.+)$/.exec(text) ?? [];
  if (!command) throw new InvalidArgumentError('Give work:name=command, such as "open-6x6:SSHAM=./ssham open-6x6.gb".');
  return [...peers, { work, name, command }];
}

program
  .addArgument(
    new Argument("[suite]")
      .choices([
        "engines",
        "large",
        "hard",
        "listing",
        "hunt",
        "random",
        "puzzles",
        "rules",
        "other-boards",
        "counting",
        "estimate",
        "symmetry",
        "best",
        "duel",
        "solitaire",
        "longest",
        "disk",
        "census",
      ])
      .default("engines"),
  )
  .option("--peer <work:name=command>", "a program to time beside ours; see docs/performance.md", addPeer, [])
  .option("--long", "also run the cases that take minutes")
  .option("--only <pattern>", "of the counts, run just those whose names match this regular expression")
  .action(async (suite, { peer, long, only }) => {
    mkdirSync("bench/results", { recursive: true });
    console.log(`${cpus()[0].model}, Node ${process.version}\n`);
    const { run } = await import(`./${suite}.js`);
    await run({ peers: peer, long, only });
  });
await program.parseAsync();
