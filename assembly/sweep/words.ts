// A sweep's caller lays everything out in one array of 32-bit words, and passes indices in that array.

export const WORDS: usize = (__heap_base + 63) & ~63;

export function reserve(words: u32): bool {
  const pages = i32((u64(WORDS) + 4 * u64(words) + 0xffff) >> 16) - memory.size();
  return pages <= 0 || memory.grow(pages) >= 0;
}

export function addressOf(at: u32): usize {
  return WORDS + ((<usize>at) << 2);
}

export function word(at: u32): u32 {
  return load<u32>(addressOf(at));
}

export function setWord(at: u32, value: u32): void {
  store<u32>(addressOf(at), value);
}
