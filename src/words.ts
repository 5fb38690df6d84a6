// Small pieces of English for messages.

/** "1,000". Many times faster than `toLocaleString`, which matters to a million reasons. */
export const grouped = (count: number | bigint): string => {
  // A pattern that looked ahead to the end would take the square of a long count's length.
  const text = String(count);
  const first = text.length % 3 || 3;
  return /^\d+$/.test(text) ? text.slice(0, first) + text.slice(first).replace(/.../g, ",$&") : text;
};

/** "1 square", "2 squares". */
export function counted(count: number | bigint, noun: string): string {
  return `${grouped(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

const LONGEST_LIST = 24;

/** "a1, b3 and c5". A long list is cut short. */
export function listed(items: readonly string[], conjunction = "and"): string {
  if (items.length > LONGEST_LIST) {
    return listed(
      [...items.slice(0, LONGEST_LIST - 1), `${grouped(items.length - LONGEST_LIST + 1)} more`],
      conjunction,
    );
  }
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** A user's text for a terminal, where it must not move the cursor. */
export const printable = (text: string): string =>
  text.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`);

/** A message of the library as a sentence. A square's name stays in lower case. */
export function sentence(words: string): string {
  return `${/^[a-z]+\d/.test(words) ? words[0] : words[0].toUpperCase()}${words.slice(1)}.`;
}

/** What to tell a player who has typed a capture, such as "Nxe4". From 24 files on, an x may be part of a square's name. */
export function objectionToCapture(typed: string, width: number): string | undefined {
  if (width >= 24 || !/^\s*(?:\d+\.\s*)?\p{L}?[♘♞]?[a-h]?[1-8]?[x×:][a-z]\d+[+#!?]*\s*$/iu.test(typed))
    return undefined;
  return "nothing is captured here: a move goes to a square not yet visited, and is typed as just that square";
}

/** Two significant digits, which is more than an estimate can vouch for. */
export const rough = (value: number): number => Number(value.toPrecision(2));

const BYTE_UNITS = ["MB", "GB", "TB", "PB"];

/** "1.5 GB". An MB is 2^20 bytes, as in a memory limit. */
export function inUnits(bytes: number): string {
  const place = Math.max(
    0,
    BYTE_UNITS.findLastIndex((_, at) => rough(bytes / 1024 ** (2 + at)) >= 1),
  );
  return `${rough(bytes / 1024 ** (2 + place)).toLocaleString("en")} ${BYTE_UNITS[place]}`;
}
