// A lister puts its tours in a fixed order, and a mark is a place in that order. Marks are compared as words are in a
// dictionary, a number at a time. A shard is the tours between two marks.
//
// Which marks make even shards is a matter of estimates, which may change. What a mark means never does, so a checkpoint
// can store marks.

export type Mark = readonly number[];

/** The tours from one mark up to another, which is left out. */
export type MarkRange = readonly [from: Mark, to: Mark];

export const FIRST_MARK: Mark = [];
/** No other mark begins with so large a number. */
export const LAST_MARK: Mark = [2 ** 30];
export const EVERYTHING: MarkRange = [FIRST_MARK, LAST_MARK];

export const isEverything = ([from, to]: MarkRange): boolean => from.length === 0 && to[0] === LAST_MARK[0];

export function compareMarks(a: Mark, b: Mark): number {
  let place = 0;
  while (place < a.length && a[place] === b[place]) place++;
  return (a[place] ?? -1) - (b[place] ?? -1);
}

/** The marks of a range that begin with `digit`, without that digit; or undefined if there are none. */
export function rangeAfter([from, to]: MarkRange, digit: number): MarkRange | undefined {
  if (digit < from[0] || compareMarks([digit], to) >= 0) return undefined;
  return [digit === from[0] ? from.slice(1) : FIRST_MARK, digit === to[0] ? to.slice(1) : LAST_MARK];
}

/** The vertices that may come next after a path, in order. */
export type Onward = (path: readonly number[]) => readonly number[];

/** For tours that are in the order of their next few vertices: the shortest paths that begin just the tours of a range. */
export function* pathsIn(range: MarkRange, path: readonly number[], onward: Onward): Generator<readonly number[]> {
  if (isEverything(range)) return yield path;
  for (const next of onward(path)) {
    const rest = rangeAfter(range, next);
    if (rest) yield* pathsIn(rest, [...path, next], onward);
  }
}

/** A mark is extended until it stands for no more than this share of the tours. */
const FINEST_SHARE = 2 ** -22;

/** The mark for such tours at a point from 0 to 1, if each way onward were as rich as the others. */
export function pathMarkAt(point: number, root: readonly number[], onward: Onward): Mark {
  const path = [...root];
  for (let share = 1; share > FINEST_SHARE && point > 0; ) {
    const choices = onward(path);
    if (choices.length === 0) break;
    const choice = Math.min(choices.length - 1, Math.floor(point * choices.length));
    path.push(choices[choice]);
    [point, share] = [point * choices.length - choice, share / choices.length];
  }
  return path.slice(root.length);
}
