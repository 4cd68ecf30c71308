import { t } from "../text/index.ts";
import { type Deal, opening, type Position, scoreOf } from "./position.ts";
import { after, type IllegalReason } from "./rules.ts";

/** A position and the way back to the deal. Games share their tails, so a move copies nothing. */
export interface Game {
  readonly position: Position;
  readonly before: Game | null;
}

export const newGame = (deal: Deal): Game => ({ position: opening(deal), before: null });

/** Play any move, `undo` and `restart` included. */
export function advance(deal: Deal, game: Game, move: string): Game | IllegalReason {
  if (scoreOf(game.position) === 52) return t.rules.alreadyWon;
  if (move === "restart") return newGame(deal);
  if (move === "undo") return game.before ?? t.rules.nothingToUndo;
  const position = after(deal, game.position, move);
  return typeof position === "string" ? position : { position, before: game };
}
