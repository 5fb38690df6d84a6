import type { BatchMeasure } from "../../census/measure-batch.js";
import { measurerOf } from "../../census/measure-batch.js";
import { requireFlatFor } from "../../census/properties.js";
import { KnightwiseError } from "../../error.js";
import type { Options } from "../../input/options.js";
import type { Instance } from "../../instance/instance.js";
import type { BulkFormatName, Encoder } from "../../notation/bulk.js";
import { bulkFormat } from "../../notation/bulk.js";
import { withColumns } from "../../notation/columns.js";
import { gridIn } from "../../problem/check.js";

/** How tours are written as bytes. */
export interface Encoding extends Options {
  readonly format: BulkFormatName;
  readonly measures?: readonly BatchMeasure[];
}

export function encoderOf(instance: Instance, { engine, format, measures = [] }: Encoding): Encoder {
  const { encoderFor, columns } = bulkFormat(format);
  const encoder = encoderFor(gridIn(instance), { engine });
  if (measures.length === 0) return encoder;
  if (!columns)
    throw new KnightwiseError(
      "bad-option",
      "measures are added only to the formats csv and jsonl; give one with --format",
    );
  for (const name of measures) requireFlatFor(name, gridIn(instance));
  const measure = measurerOf(instance, { engine });
  return withColumns(encoder, columns, measures, (batch) => measure(batch, measures));
}
