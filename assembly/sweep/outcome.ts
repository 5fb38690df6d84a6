// What a call that makes a layer tells its caller.

/** In place of the layer's number of runs. */
export const OVERFLOWED: i32 = -1;
export const OUT_OF_ROOM: i32 = -2;

let states: u32 = 0;

export function setStatesMade(count: u32): void {
  states = count;
}

export function statesMade(): u32 {
  return states;
}
