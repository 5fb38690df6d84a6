// What a move does to an array of counts that has a place for every pairing of a pattern's ports.
//
// Here ports are numbered from 0 in the order of their slots. A pairing's rank is a number in mixed radix: its top digit
// is the mate of the highest port, and its lower digits are the rank of the other ports' pairing. So the pairings that
// share a top digit lie together, and a move on n ports is a few moves on n - 2. Once the ports are few, a table lists
// the ranks that the move takes to each other.

/** A new path, whose ends are the ports p < q of the target. */
export const ADDS: u32 = 0;
/** The source's port p becomes the target's port q. */
export const SHIFTS: u32 = 1;
/** The source's ports p < q are joined. A pairing in which they are mates is dropped. */
export const MERGES: u32 = 2;

/** A move has a table if its source has at most this many ports. */
const MOST_TABULATED: u32 = 10;
/** An entry of a table is a rank in the source and a rank in the target, of 16 bits each. */
const ENTRIES: usize = memory.data(1 << 20, 16);
/** For each kind of move, number of ports, p and q: where its table begins and ends. */
const TABLES: usize = memory.data(8 * 4 * 8 * 256, 16);
let freeEntry = ENTRIES;
/** While a table is being filled: the place of its next entry. */
let filling: usize = 0;

const PAIRINGS = memory.data<u32>([1, 1, 3, 15, 105, 945, 10395, 135135, 2027025]);

/** An odd number of ports is made even by the dummy. */
export function pairingsOf(ports: u32): u32 {
  return load<u32>(((ports + 1) >> 1) << 2, PAIRINGS);
}

let sources: usize = 0;
let targets: usize = 0;
let limbs: u32 = 0;
export let hasOverflowed = false;

/** `countLimbs` is 1 or even. */
export function beginMoves(countLimbs: u32): void {
  limbs = countLimbs;
  hasOverflowed = false;
}

/** Adds each count at `source` to the count at `target` that the move takes it to. `ports` are those of the larger. */
export function moveCounts(kind: u32, ports: u32, p: u32, q: u32, source: usize, target: usize): void {
  sources = source;
  targets = target;
  inline.always(follow(kind, ports, p, q, 0, 0, 0));
}

/** `from` and `to` are added to the ranks. If `reversed` is 1, counts flow from the move's target to its source. */
function follow(kind: u32, ports: u32, p: u32, q: u32, from: u32, to: u32, reversed: u32): void {
  if (ports > MOST_TABULATED + (kind === ADDS ? 2 : 0)) {
    divide(kind, ports, p, q, from, to, reversed);
    return;
  }
  const table = TABLES + (((kind << 11) | (ports << 7) | (p << 4) | q) << 3);
  if (load<usize>(table) === 0) tabulate(kind, ports, p, q, table);
  if (filling !== 0) copyEntries(load<usize>(table), load<usize>(table, 4), from, to, reversed);
  else addCounts(load<usize>(table), load<usize>(table, 4), from, to, reversed);
}

/** A port's number once the port `gone` is left out. */
function without(port: u32, gone: u32): u32 {
  return port - u32(port > gone);
}

/** Follows the move for each mate of the highest port. */
function divide(kind: u32, ports: u32, p: u32, q: u32, from: u32, to: u32, reversed: u32): void {
  const top = ports - 1;
  const rest = ports - 2;
  const size = pairingsOf(rest);
  if (kind === ADDS && q === top) {
    follow(SHIFTS, rest, 0, 0, from, to + p * size, reversed);
    return;
  }
  if (kind === SHIFTS && q === top && p !== top) {
    divide(SHIFTS, ports, q, p, to, from, reversed ^ 1);
    return;
  }
  for (let mate: u32 = 0; mate < top; mate++) {
    const restP = without(p, mate);
    const restQ = without(q, mate);
    const own = mate * size;
    if (kind === SHIFTS) {
      const moved = without(mate, p) + u32(without(mate, p) >= q);
      if (p === q || mate === p) follow(SHIFTS, rest, 0, 0, from + own, to + (p === q ? own : q * size), reversed);
      else if (p === top) follow(ADDS, ports, min(q, moved), max(q, moved), from + own, to, reversed);
      else follow(SHIFTS, rest, restP, without(q, moved), from + own, to + moved * size, reversed);
    } else if (mate === p || mate === q) {
      if (kind === MERGES && q !== top)
        follow(SHIFTS, rest, mate === p ? restQ : restP, rest - 1, from + own, to, reversed);
    } else if (q === top) {
      follow(SHIFTS, rest, restP, without(mate, p), from + own, to, reversed);
    } else {
      const smaller = without(without(mate, q), p) * pairingsOf(rest - 2);
      if (kind === ADDS) follow(ADDS, rest, restP, restQ, from + smaller, to + own, reversed);
      else follow(MERGES, rest, restP, restQ, from + own, to + smaller, reversed);
    }
  }
}

function tabulate(kind: u32, ports: u32, p: u32, q: u32, table: usize): void {
  const outer = filling;
  filling = freeEntry;
  freeEntry += 4 * pairingsOf(kind === ADDS ? ports - 2 : ports);
  store<usize>(table, filling);
  // Without ports there is one pairing, and the entry for it is 0.
  if (ports === 0) filling += 4;
  else divide(kind, ports, p, q, 0, 0, 0);
  store<usize>(table, filling, 4);
  filling = outer;
}

function copyEntries(entry: usize, end: usize, from: u32, to: u32, reversed: u32): void {
  let next = filling;
  for (; entry < end; entry += 4, next += 4)
    store<u32>(next, rotl<u32>(load<u32>(entry) + from + (to << 16), reversed << 4));
  filling = next;
}

function addCounts(entry: usize, end: usize, from: u32, to: u32, reversed: u32): void {
  const bytes = limbs << 2;
  const terms = sources + select<u32>(to, from, reversed) * bytes;
  const sums = targets + select<u32>(from, to, reversed) * bytes;
  const turn = reversed << 4;
  if (bytes === 4) {
    for (; entry < end; entry += 4) {
      const ranks = rotl<u32>(load<u32>(entry), turn);
      const term = load<u32>(terms + ((ranks & 0xffff) << 2));
      const at = sums + ((ranks >> 16) << 2);
      const sum = load<u32>(at) + term;
      store<u32>(at, sum);
      if (sum < term) hasOverflowed = true;
    }
  } else if (bytes === 8) {
    for (; entry < end; entry += 4) {
      const ranks = rotl<u32>(load<u32>(entry), turn);
      const term = load<u64>(terms + ((ranks & 0xffff) << 3));
      const at = sums + ((ranks >> 16) << 3);
      const sum = load<u64>(at) + term;
      store<u64>(at, sum);
      if (sum < term) hasOverflowed = true;
    }
  } else {
    for (; entry < end; entry += 4) {
      const ranks = rotl<u32>(load<u32>(entry), turn);
      let term = terms + (ranks & 0xffff) * bytes;
      let at = sums + (ranks >> 16) * bytes;
      let carry: u64 = 0;
      for (const last = at + bytes; at < last; at += 8, term += 8) {
        const partial = load<u64>(at) + load<u64>(term);
        const sum = partial + carry;
        carry = u64(partial < load<u64>(term)) | u64(sum < partial);
        store<u64>(at, sum);
      }
      if (carry !== 0) hasOverflowed = true;
    }
  }
}
