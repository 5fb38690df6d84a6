// The index of the square that each tour reaches halfway.
import { halfway } from "./halfway.mjs";

export default (batch) => Array.from({ length: batch.count }, (_, tour) => halfway(batch, tour));
