// A game played in the page alone, with a stand-in for the server that knows the whole deal.
import { Play } from "../play/play.ts";
import type { KnownDeal, VariantName } from "../protocol/index.ts";
import { advance, boardOf, dealOf, type Game, newGame, variantNamed } from "../rules/index.ts";
import { dealSeed } from "./deal.ts";

/**
 * Begins after `moves`, or as many of them as are legal. `onMoves` is given them all again after
 * each new one. The game is told a card's face only once the card is turned, as in a race.
 * Automatic moves are remembered by number under `race`, so each starting place needs its own.
 */
export function practicePlay(
  race: string,
  variant: VariantName,
  seed: string,
  moves: readonly string[],
  onMoves: (moves: readonly string[]) => void,
): Play {
  const cards = dealSeed(variant, seed);
  const deal = dealOf(variantNamed(variant), cards);
  const stored: string[] = [];
  let game: Game = newGame(deal);
  let [unseenReserve, unseenStock] = [cards.reserve.length - 1, cards.stock.length];
  const store = (move: string): boolean => {
    const next = advance(deal, game, move);
    if (typeof next === "string") return false;
    game = next;
    unseenReserve = Math.min(unseenReserve, game.position.piles.r.length - 1);
    unseenStock = Math.min(unseenStock, game.position.piles.s.length);
    stored.push(move);
    return true;
  };
  const now = () => ({ race, n: stored.length, board: boardOf(deal, game.position) });
  moves.every(store);

  const play: Play = new Play({
    race,
    variant,
    undo: true,
    draft: { read: () => ({ moves: [], stop: false }), write() {} },
    lost() {},
    send(request) {
      if (request.type !== "move" || request.n !== stored.length + 1 || !store(request.move))
        return;
      onMoves([...stored]);
      const ack = { type: "ack", ...now() } as const;
      // A transport must not answer within a call. This still comes before the next frame.
      queueMicrotask(() => play.receive(ack));
    },
  });
  const known: KnownDeal = {
    ...cards,
    reserve: cards.reserve.map((card, index) => (index < unseenReserve ? null : card)),
    stock: cards.stock.map((card, index, { length }) =>
      index < length - unseenStock ? card : null,
    ),
  };
  play.receive({ type: "board", ...now(), player: "", moves: [...stored], seen: [], deal: known });
  return play;
}
