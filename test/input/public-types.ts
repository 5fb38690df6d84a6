// Never run: manual.test.ts compiles it against the built declarations, with `exactOptionalPropertyTypes`.
import * as k from "knightwise";
import * as node from "knightwise/node";

/** The optional fields of a type that do not accept `undefined`. */
type StrictFields<Input> = Input extends string | readonly unknown[]
  ? never
  : {
      [Field in keyof Input]-?: object extends Pick<Input, Field>
        ? Record<Field, undefined> extends Pick<Input, Field>
          ? never
          : Field
        : never;
    }[keyof Input];

/** The same for every parameter of every function of an entry. */
type StrictParameters<Entry> = {
  [Name in keyof Entry]: Entry[Name] extends (...inputs: infer Inputs) => unknown
    ? StrictFields<Extract<Inputs[number], object>>
    : never;
}[keyof Entry];

type None<Fields extends never> = Fields;

export type Checks = [
  None<StrictParameters<typeof k>>,
  None<StrictParameters<typeof node>>,
  // @ts-expect-error The check itself finds such a field.
  None<StrictParameters<{ find(problem?: { a?: 1 | undefined }, options?: { b?: 1 }): void }>>,
];

export async function passResultsBack(tour: k.Tour, reason: k.Reason, duel: k.DuelResult): Promise<void> {
  const [parsed, played] = [k.parsePosition("a1"), k.playMove({}, "a1")];
  const made = k.makePuzzle(tour);
  for (const result of [tour, tour.toJSON(), parsed, played, ...(made.status === "found" ? [made.puzzle] : [])]) {
    k.findTour(result);
    k.solvePuzzle(result);
    k.analyzeSolitaire(result);
    k.solveDuel(result);
    k.legalMoves(result);
    k.parsePosition("a1", result);
    k.formatPosition(result, "json");
    k.verifyTour(tour, result);
    k.renderSvg(result, { marked: reason.squares, pairs: duel.proof?.pairs });
    await node.countTours(result);
  }
  k.findTour({ width: tour.width, leaper: tour.leaper, links: tour.links, holes: tour.holes, moves: tour.squares });
  k.findTour({ start: duel.bestMove, end: parsed.end, forbid: duel.proof?.pairs });
  if (made.status === "found") k.renderPages([made]);
  k.verifyTour(k.toTour(tour.toJSON()).squares);
  k.reviewSolitaire(parsed);
  k.reviewSolitaire(played);
  if (duel.proof) k.verifyDuelProof(played, duel.proof);
  k.renderSvg({}, { starts: k.solveEveryStart({}, { tours: undefined }) });
  k.renderSvg({}, { starts: await k.countEveryStart() });
}
