/** Makes its result on first use. If that throws, the next use tries again. */
export function once<Result>(make: () => Result): () => Result {
  let result: Result | undefined;
  return () => (result ??= make());
}

/** Keeps the last result, for as long as it is asked for by a key with the same JSON. */
export function remembered<Result>(): (key: unknown, make: () => Result) => Result {
  let latest: { json: string; result: Result } | undefined;
  return (key, make) => {
    const json = JSON.stringify(key);
    if (latest?.json !== json) latest = { json, result: make() };
    return latest.result;
  };
}

/** Keeps each result for as long as the object that it was made for lives. */
export function memoized<Key extends object, Result>(make: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    if (!results.has(key)) results.set(key, make(key));
    return results.get(key) as Result;
  };
}
