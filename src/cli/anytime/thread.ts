// The script of the thread in which the command line runs an anytime search. It is bundled by itself, and embedded as text.

import workerpool from "workerpool";
import type { SearchCall } from "./searches.js";
import { runSearch } from "./searches.js";

workerpool.worker({ work: (call: SearchCall) => runSearch(call, workerpool.workerEmit) });
