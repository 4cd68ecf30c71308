/** Which moves a position allows, and where each leads. Refusals are worded as the engine's. */

import { t } from "../text/index.ts";
import { buildsOn, type Card, cardName, isRed, rankName, rankOf, suitOf } from "./cards.ts";
import { type Carry, readCarry } from "./moves.ts";
import {
  type Deal,
  faceOf,
  foundationOf,
  isTableau,
  nextUp,
  type PileName,
  type Position,
  scoreOf,
  TABLEAU,
} from "./position.ts";

/** A sentence that tells the player why a move was not played. */
export type IllegalReason = string;

export function legalCarries(deal: Deal, position: Position): Carry[] {
  const carries: Carry[] = [];
  for (const from of ["r", "w", ...TABLEAU] as const) {
    const most = isTableau(from) ? position.piles[from].length : 1;
    for (let cards = 1; cards <= most; cards++) {
      for (const to of ["f", ...TABLEAU] as const) {
        if (!refuseCarry(deal, position, { from, to, cards })) carries.push({ from, to, cards });
      }
    }
  }
  return carries;
}

export const canDraw = ({ piles, redeals }: Position): boolean =>
  piles.s.length > 0 || (piles.w.length > 0 && redeals !== 0);

export const canFinish = (deal: Deal, position: Position): boolean =>
  scoreOf(position) < 52 && playOut(deal, position) !== null;

/** The position after a carry, a draw or `finish`. */
export function after(deal: Deal, position: Position, move: string): Position | IllegalReason {
  if (move === "d") return draw(deal, position);
  if (move === "finish") return playOut(deal, position) ?? t.rules.cannotFinish;
  const carry = readCarry(move);
  if (!carry) return t.rules.notAMove({ move });
  return refuseCarry(deal, position, carry) ?? fillSpaces(deal, carried(deal, position, carry));
}

function shift(position: Position, from: PileName, to: PileName, cards: number): Position {
  const { piles } = position;
  const moved = {
    [from]: piles[from].slice(0, -cards),
    [to]: [...piles[to], ...piles[from].slice(-cards)],
  };
  return { ...position, piles: { ...piles, ...moved } };
}

function carried(deal: Deal, position: Position, { from, to, cards }: Carry): Position {
  const top = faceOf(deal, position.piles[from].at(-1)) ?? "";
  return shift(position, from, to === "f" ? foundationOf(top) : to, cards);
}

function draw(deal: Deal, position: Position): Position | IllegalReason {
  const { piles, redeals } = position;
  if (!canDraw(position)) return piles.w.length ? t.rules.lastPass : t.rules.stockEmpty;
  if (!piles.s.length) {
    return fillSpaces(deal, {
      piles: { ...piles, s: [...piles.w].reverse(), w: [] },
      redeals: redeals === null ? null : redeals - 1,
    });
  }
  let drawn = position;
  for (let turned = 0; turned < deal.variant.draw; turned++) drawn = shift(drawn, "s", "w", 1);
  return drawn;
}

function fillSpaces({ variant }: Deal, position: Position): Position {
  let filled = position;
  for (const name of TABLEAU) {
    if (filled.piles[name].length) continue;
    if (filled.piles.r.length) filled = shift(filled, "r", name, 1);
    else if (variant.stockFillsSpaces) filled = shift(filled, "s", name, 1);
  }
  return filled;
}

/** The won position, if moves to the foundations alone reach it. */
function playOut(deal: Deal, position: Position): Position | null {
  if (position.piles.r.length || position.piles.s.length) return null;
  const next = (["w", ...TABLEAU] as const)
    .map((from): Carry => ({ from, to: "f", cards: 1 }))
    .find((carry) => !refuseCarry(deal, position, carry));
  if (next) return playOut(deal, carried(deal, position, next));
  return scoreOf(position) === 52 ? position : null;
}

function refuseCarry(deal: Deal, position: Position, carry: Carry): IllegalReason | null {
  const { from, to, cards } = carry;
  const source = position.piles[from];
  if (source.length < cards) return t.rules.noSuchCards;
  if (cards > 1 && (to === "f" || !isTableau(from))) return t.rules.oneAtATime;
  const card = faceOf(deal, source.at(-cards));
  if (!card) return t.rules.stillTurning;
  if (to === "f") return refuseFoundation(deal, position, card);
  if (from === to) return t.rules.samePile;
  if (isTableau(from) && cards < source.length && !deal.variant.splitsPiles) {
    return t.rules.wholePile;
  }
  if (position.piles[to].length) {
    return refuseBuild(deal, card, faceOf(deal, position.piles[to].at(-1)));
  }
  return isTableau(from) && !deal.variant.spaceTakesTableau ? t.rules.wasteOnly : null;
}

function refuseFoundation({ base }: Deal, { piles }: Position, card: Card): IllegalReason | null {
  const count = piles[foundationOf(card)].length;
  const needed = nextUp(base, suitOf(card), count);
  if (card === needed) return null;
  return (count ? t.rules.needs : t.rules.startsWith)({ card: cardName(needed) });
}

function refuseBuild(
  { variant, base }: Deal,
  card: Card,
  under: Card | null,
): IllegalReason | null {
  if (!under) return t.rules.stillTurning;
  if (!buildsOn(card, under)) return whereItGoes(card);
  return !variant.buildsOnBaseRank && rankOf(under) === rankOf(base) ? t.rules.notOnBase : null;
}

function whereItGoes(card: Card): string {
  const say = isRed(card) ? t.rules.redOnBlack : t.rules.blackOnRed;
  return say({ rank: rankName(rankOf(card)), under: rankName(rankOf(card) + 1) });
}

/** Why the top `cards` cards of a pile can go nowhere at all. */
export function whyNowhere(
  deal: Deal,
  position: Position,
  from: PileName,
  cards: number,
): IllegalReason {
  const card = faceOf(deal, position.piles[from].at(-cards));
  if (!card) return t.rules.stillTurning;
  // A pile that looks right but is ruled out is the refusal that most needs explaining.
  const tempting = TABLEAU.find((name) => {
    const pile = position.piles[name];
    const under = faceOf(deal, pile.at(-1));
    return name !== from && (under ? buildsOn(card, under) : !pile.length);
  });
  const reason = tempting && refuseCarry(deal, position, { from, to: tempting, cards });
  return reason ?? t.rules.noPlace({ why: whereItGoes(card) });
}
