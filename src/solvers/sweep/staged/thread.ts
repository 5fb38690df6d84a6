// The script that each thread of a count runs. It is bundled by itself, and embedded in the library as text.
import workerpool from "workerpool";
import { BucketWorker } from "./kernels.js";
import type { BucketTask } from "./task.js";
import { buffersOf, resultOf } from "./task.js";

const worker = new BucketWorker();

function work(task: BucketTask): object {
  const result = resultOf(worker.run(task));
  return new workerpool.Transfer(result, buffersOf(result.chunks));
}

workerpool.worker({ work });
