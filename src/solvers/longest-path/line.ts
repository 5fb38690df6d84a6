/** The longest path found from a square, and a length that no path from there passes. */
export interface Line<Path = readonly number[]> {
  path: Path;
  most: number;
}

export const isProven = ({ path, most }: Line): boolean => path.length === most;

/** The first of the longest. There must be one. */
export function longestOf<Path extends ArrayLike<number>>(paths: readonly Path[]): Path {
  return paths.reduce((longest, path) => (path.length > longest.length ? path : longest));
}
