// The tables that the caller fills, and the stack of the search.
//
// Each visible vertex has a _slot_, its bit in a set. A _port_ is one of the two places where a vertex takes an edge:
// twice the vertex's number, plus 1 for its second edge.
import { TABLE_BYTES } from "../shared/bits";

/** For each slot: its neighbours, and its vertex. */
export const ADJACENCY: usize = memory.data(TABLE_BYTES, 16);
export const VERTEX_OF: usize = memory.data(2 * 64, 16);

/** The edges that the search has chosen, each as the two ports of its slots. */
export const TRAIL: usize = memory.data(2 * 64, 16);

// A frame is a state with moves still to try, all from one slot.
export const VISIBLE: usize = 0;
export const BARE: usize = 8;
export const MOVES: usize = 16;
/** A vertex's _slack_ is the edges that it may still take, less those that it needs. These are its four bit planes. */
export const ONES: usize = 24;
export const TWOS: usize = 32;
export const FOURS: usize = 40;
export const EIGHTS: usize = 48;
export const SLOT: usize = 56;
/** The length of the trail in bytes. */
export const DEPTH: usize = 60;
/** For each slot, the other end of its path. A bare vertex is its own mate. */
export const MATES: usize = 64;
export const FRAME_BYTES: usize = 128;
export const FRAMES: usize = memory.data(66 * <i32>FRAME_BYTES, 64) + FRAME_BYTES;

/** A state with few visible vertices is an _endgame_: at most 12 pieces, and 9 paths. This frame keeps the latest. */
export const ENDGAME: usize = memory.data(<i32>FRAME_BYTES, 64);

export function mateIn(frame: usize, slot: i32): i32 {
  return <i32>load<u8>(frame + <usize>slot, MATES);
}

export function copyMates(target: usize, source: usize): void {
  v128.store(target, v128.load(source, MATES), MATES);
  v128.store(target, v128.load(source, MATES + 16), MATES + 16);
  v128.store(target, v128.load(source, MATES + 32), MATES + 32);
  v128.store(target, v128.load(source, MATES + 48), MATES + 48);
}
