import { TABLE_BYTES } from "../shared/bits";

export const ADJACENCY: usize = memory.data(TABLE_BYTES, 8);
/** For each vertex, the neighbours that a path must join it to. */
export const REQUIRED_EDGES: usize = memory.data(TABLE_BYTES, 8);
/** The answer: one byte a vertex. */
export const PATH: usize = memory.data(64);
