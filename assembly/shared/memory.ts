/** Grows the memory to reach this address. False if there is no room. */
export function reserve(end: usize): bool {
  const pages = <i32>((<u64>end + 0xffff) >> 16) - memory.size();
  return pages <= 0 || memory.grow(pages) >= 0;
}
