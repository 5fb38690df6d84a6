import KnightsTour from "knightstour";

/** npm's knightstour, on a square board. */
export function knightstourFrom(start, side = 8) {
  const game = new KnightsTour({ rows: side, cols: side, players: [{ name: "", color: "", moveIndexes: [start] }] });
  game.solve();
  return game.players[0].moveIndexes;
}
