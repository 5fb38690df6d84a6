// The twin of assembly/join.ts. It writes the same tours in the same order, though not in the same batches.

import { MAX_VERTICES } from "../../graph/bitboard.js";
import { KEY_LANES } from "../../instance/edge-keys.js";
import type { Join, JoinTables } from "../join.js";
import { ARCS, CHUNK_STATE, JOIN_BATCH, JOIN_IMAGE, JOIN_TEXT_BYTES } from "../join.js";
import { HeldHalves } from "./join/chunk.js";
import { Concatenator } from "./join/concatenate.js";
import { HalfSearch } from "./join/halves.js";
import { ImageWriter } from "./join/images.js";
import { JoinMemory, TEXT } from "./join/memory.js";
import { Pairs } from "./join/pairs.js";
import { RecordWriter } from "./join/records.js";
import { Splicer } from "./join/splice.js";

const SIDES = [0, 1];

export function tsJoin(): Join {
  const memory = new JoinMemory();
  const tables: JoinTables = {
    adjacency: new Int32Array(4 * MAX_VERTICES),
    needs: new Uint8Array(2 * MAX_VERTICES),
    fixedDegrees: new Uint8Array(2 * MAX_VERTICES),
    fixedLinks: new Uint8Array(4 * MAX_VERTICES),
    fixedMates: new Uint8Array(2 * MAX_VERTICES),
    edgeKeys: new Int16Array(KEY_LANES * ARCS),
    fixedKey: new Int16Array(KEY_LANES),
    codes: new Uint8Array(MAX_VERTICES),
    images: new Uint8Array(16 * JOIN_IMAGE.bytes),
    imagesByTies: new Uint16Array(2 ** KEY_LANES),
    segments: new Int32Array(2 * ARCS),
    text: memory.bytes.subarray(TEXT, TEXT + JOIN_TEXT_BYTES),
  };
  const { needs, fixedDegrees } = tables;
  const portOf = new Uint8Array(MAX_VERTICES);
  const chunks = SIDES.map((side) => new HeldHalves(new RecordWriter(tables, memory, portOf, side), portOf));
  const searches = SIDES.map((side) => new HalfSearch(tables, side));
  const pairs = new Pairs(tables, chunks);
  const splicer = new Splicer(pairs, memory, new ImageWriter(tables, memory));
  const concatenator = new Concatenator(pairs, memory);
  let path = { first: 0, last: 0 };
  let plainBytes = 0;
  let [latest] = chunks;

  const degreeOn = (side: number, vertex: number): number =>
    needs[side * MAX_VERTICES + vertex] + fixedDegrees[side * MAX_VERTICES + vertex];

  function startChunk(side: number): void {
    const ports: number[] = [];
    let portCount = 0;
    let pathEnds = 0;
    let vertexCount = 0;
    for (let vertex = 0; vertex < MAX_VERTICES; vertex++) {
      const ends = (degreeOn(0, vertex) & 1) + (degreeOn(1, vertex) & 1);
      pathEnds += ends;
      if (ends > 0) portOf[vertex] = portCount++;
      if (degreeOn(side, vertex) > 0) vertexCount++;
      if (degreeOn(side, vertex) === 1) ports.push(vertex);
    }
    pairs.setEnds(degreeOn(0, path.first) === 1 ? 0 : 1, portOf[path.first], portOf[path.last], pathEnds >> 1);
    latest = chunks[side];
    latest.open(vertexCount, ports, portCount, plainBytes);
  }

  return {
    ...tables,
    batch: memory.bytes.subarray(0, JOIN_BATCH.roomBefore + JOIN_BATCH.bytes),
    ties: pairs.ties,
    setPath(first, last, lanes, reportsTies) {
      path = { first, last };
      pairs.setLanes(lanes, reportsTies);
    },
    writeImages(anchor, length, stride, imageCount) {
      plainBytes = 0;
      splicer.setTask(anchor, length, stride, imageCount);
    },
    writeSegments(prefixBytes, suffixBytes, tourBytes) {
      plainBytes = tourBytes;
      concatenator.setFrame(prefixBytes, suffixBytes, tourBytes);
    },
    startSearch: (side, from, to) => searches[side].start(from, to),
    startChunk,
    fillChunk(side, budget) {
      const exhausted = searches[side].run(latest, budget);
      if (!exhausted && latest.hasRoom()) return CHUNK_STATE.unfinished;
      latest.close();
      pairs.rewind();
      return exhausted ? CHUNK_STATE.exhausted : CHUNK_STATE.full;
    },
    chunkSize: () => latest.size,
    splice: () => (pairs.isDone() ? -1 : (plainBytes > 0 ? concatenator : splicer).run()),
    splicedCount: () => splicer.spliced,
    takeTies: () => pairs.takeTies(),
  };
}
