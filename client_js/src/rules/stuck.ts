import { carryText } from "./moves.ts";
import { type Deal, faceOf, PILES, type Position, scoreOf } from "./position.ts";
import { after, legalCarries } from "./rules.ts";

/** The search runs on the page's own thread, so it gives up long before a phone would stutter. */
const MOST_POSITIONS = 400;

const keyOf = ({ piles, redeals }: Position): string =>
  [...PILES.map((name) => piles[name]), redeals].join("/");

/**
 * Whether no run of moves can raise the score or turn an unseen card, which is one whose face `deal`
 * lacks. It is true only when every position within reach has been tried.
 */
export function isStuck(deal: Deal, start: Position): boolean {
  const score = scoreOf(start);
  const unseen = (slot: number) => !faceOf(deal, slot);
  if (score === 52 || start.piles.s.some(unseen)) return false;
  const reached = new Map([[keyOf(start), start]]);
  for (const position of reached.values()) {
    if (reached.size > MOST_POSITIONS) return false;
    for (const move of ["d", ...legalCarries(deal, position).map(carryText)]) {
      const next = after(deal, position, move);
      if (typeof next === "string") continue;
      const { r, t1, t2, t3, t4 } = next.piles;
      if (scoreOf(next) > score || [r.slice(-1), t1, t2, t3, t4].flat().some(unseen)) return false;
      reached.set(keyOf(next), next);
    }
  }
  return true;
}
