// A lister puts its tours in a fixed order, and a _mark_ is a position in that order. A shard is the tours between two
// marks. Marks are compared as words are in a dictionary, a number at a time. In the general search, for example, the
// mark [10, 27] comes just before the tours that go from their first square to square 10 and then to square 27.
//
// Marks for even shards are chosen by estimates, which may change between versions. The meaning of a mark under a given
// layout never changes, so a checkpoint can store marks.

export type Mark = readonly number[];

/** The tours from the mark `from` up to, but not including, the mark `to`. */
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

/** The vertices that may come next after a path. */
export type Onward = (path: readonly number[]) => readonly number[];

/**
 * For a lister whose marks are the vertices that follow `path`. Yields the shortest extensions of `path` such that the
 * tours that begin with them are exactly the tours in `range`.
 */
export function* pathsIn(range: MarkRange, path: readonly number[], onward: Onward): Generator<readonly number[]> {
  if (isEverything(range)) return yield path;
  for (const next of onward(path)) {
    const rest = rangeAfter(range, next);
    if (rest) yield* pathsIn(rest, [...path, next], onward);
  }
}

/** `pathMarkAt` lengthens a mark until at most this share of the tours is estimated to begin with the mark. */
const FINEST_SHARE = 2 ** -22;

/** The mark for `pathsIn` at a `point` from 0 to 1, assuming that all ways onward have equally many tours. */
export function pathMarkAt(point: number, root: readonly number[], onward: Onward): Mark {
  const path = [...root];
  for (let share = 1; share > FINEST_SHARE && point > 0; ) {
    const choices = onward(path).toSorted((a, b) => a - b);
    if (choices.length === 0) break;
    const choice = Math.min(choices.length - 1, Math.floor(point * choices.length));
    path.push(choices[choice]);
    [point, share] = [point * choices.length - choice, share / choices.length];
  }
  return path.slice(root.length);
}
