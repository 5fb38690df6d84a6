// What the kernels have in common. Each kernel's contract is in a file of its own in this folder, and its Wasm and
// TypeScript twins visit the same nodes in the same order.
//
// Every kernel works in slices of `budget` nodes: V8 cannot optimise a Wasm call that is already running, and
// the gaps between slices are where iterators yield and clocks are read.

export type EngineName = "wasm" | "ts";

export const UNDECIDED = -1;
