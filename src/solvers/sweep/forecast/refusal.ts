// Refuses a sweep before its first stage, if the forecast shows that its states will not fit.

import { isTooLarge } from "../../../error.js";
import { inUnits } from "../../../words.js";
import type { Plan, SweepRequest } from "../staged/course.js";
import { sweepableOf } from "../sweepable.js";
import { forecastLayers, GLANCE, mostHeld } from "./layers.js";

/** A forecast may be too high, so a sweep is refused only if it has no room for this share. */
const SURE_SHARE = 0.5;
/** Few sweeps have more bytes than this, and one for each vertex, for each pattern that their frontier could have. */
const BYTES_A_PATTERN = 300;
/** What the forecast itself takes. Where that does not fit, the sweep begins without one, and stops if it must. */
const FORECAST_BYTES_A_VERTEX = 600;

function mayNotFit({ instance, order, memory }: SweepRequest): boolean {
  const patterns =
    order?.patterns.reduce((most, count) => Math.max(most, count)) ?? 3 ** (sweepableOf(instance)?.width ?? 0);
  return patterns * (BYTES_A_PATTERN + instance.graph.vertexCount) > memory.spare();
}

/** `foresee` throws unless so many bytes of states could be held. */
export async function refuseEarly(
  request: SweepRequest,
  plan: Plan,
  foresee: (bytes: number) => Promise<void>,
): Promise<void> {
  const { instance, memory } = request;
  if (!mayNotFit(request) || FORECAST_BYTES_A_VERTEX * instance.graph.vertexCount > memory.spare()) return;
  // A glance spares the full forecast to a sweep that has room.
  for (const effort of [GLANCE, 1]) {
    const layers = await request.job.run(forecastLayers(request, plan, effort));
    const bytes = layers ? mostHeld(plan, layers) : 0;
    try {
      return await foresee(effort === GLANCE ? bytes : SURE_SHARE * bytes);
    } catch (error) {
      if (!isTooLarge(error)) throw error;
      if (effort === GLANCE) continue;
      (error as Error).message += `; its states are estimated at ${inUnits(bytes)}`;
      throw error;
    }
  }
}
