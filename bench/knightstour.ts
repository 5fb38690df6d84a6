import KnightsTour from "knightstour";

/** npm's knightstour, on a square board. */
export function knightstourFrom(start: number, side = 8): number[] {
  const game = new KnightsTour({ rows: side, cols: side, players: [{ name: "", color: "", moveIndexes: [start] }] });
  game.solve();
  return game.players[0].moveIndexes;
}
