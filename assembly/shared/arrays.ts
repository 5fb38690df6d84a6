// An address that is indexed as a typed array is, with no check of bounds. The caller lays the arrays out.

@final
@unmanaged
export class Span<Item> {
  [key: number]: Item;

  @inline
  @operator("[]")
  get(index: i32): Item {
    return load<Item>(changetype<usize>(this) + ((<usize>index) << alignof<Item>()));
  }

  @inline
  @operator("[]=")
  set(index: i32, item: Item): void {
    store<Item>(changetype<usize>(this) + ((<usize>index) << alignof<Item>()), item);
  }
}

export type Bytes = Span<i8>;
export type Ints = Span<i32>;
export type Floats = Span<f64>;

/** For an array whose address the caller has yet to set. */
export function unset<Kind>(): Kind {
  return changetype<Kind>(0);
}
