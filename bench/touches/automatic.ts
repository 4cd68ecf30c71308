// For each line of JSON that gives a racer's game, prints what the page's rules make of it.
import { createInterface } from "node:readline";
import * as rules from "../../client_js/src/rules/index.ts";

for await (const line of createInterface({ input: process.stdin })) {
  const { variant, known, moves } = JSON.parse(line);
  const deal = rules.dealOf(rules.variantNamed(variant), known);
  const play = (game: rules.Game, move: string) => rules.advance(deal, game, move);
  const { position } = moves.reduce(play, rules.newGame(deal));
  const safe = rules.safeMove(deal, position);
  const sure = rules.isSureWin(deal, position);
  console.log(JSON.stringify({ safe, sure, onward: rules.playOutMove(deal, position) }));
}
