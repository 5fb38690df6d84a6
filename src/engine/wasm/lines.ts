import binary from "../../../build/lines.wasm";
import type { LineFormat, Lines } from "../lines.js";
import { SLOT_BYTES } from "../lines.js";
import type { ArenaExports } from "./arena.js";
import { Arena } from "./arena.js";
import { loaderOf } from "./instantiate.js";

interface Calls {
  usePieces(pieces: number, area: number): void;
  write(...args: number[]): number;
}

const instantiate = /* @__PURE__ */ loaderOf<Calls & ArenaExports>(binary);

export function wasmLines(format: LineFormat): Lines {
  const arena = new Arena(instantiate());
  const [pieces, tail] = [format.pieces, format.tail].map((slots) => arena.copyIn(slots));
  const heads = arena.copyIn(Int32Array.from(format.heads.flatMap((head) => [arena.copyIn(head), head.length])));
  arena.core.usePieces(pieces, format.pieces.length / SLOT_BYTES);
  const { top } = arena;

  return (indices, kinds) => {
    arena.top = top;
    const count = kinds.length;
    const [tours, kindsAt] = [arena.copyIn(indices), arena.copyIn(kinds)];
    const text = arena.allocate(count * format.lineBytes);
    const end = arena.core.write(
      tours,
      count,
      indices.byteLength / count,
      indices.BYTES_PER_ELEMENT,
      pieces,
      format.longest,
      tail,
      heads,
      kindsAt,
      text,
    );
    return new Uint8Array(arena.core.memory.buffer, text, end - text);
  };
}
