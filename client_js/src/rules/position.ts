import type { Board, KnownDeal } from "../protocol/index.ts";
import { type Card, cardOf, rankOf, suitOf } from "./cards.ts";
import type { Variant } from "./variants.ts";

export const TABLEAU = ["t1", "t2", "t3", "t4"] as const;
export const FOUNDATIONS = ["fC", "fD", "fH", "fS"] as const;
export const PILES = ["s", "w", "r", ...TABLEAU, ...FOUNDATIONS] as const;
export type PileName = (typeof PILES)[number];

/**
 * One of the 52 pieces of cardboard, known by where it lay in the deal. Positions hold slots and
 * not cards, so that a card can be moved before anyone has seen its face.
 */
export type Slot = number;

export interface Position {
  /** Every pile runs bottom to top, the stock too. */
  readonly piles: Readonly<Record<PileName, readonly Slot[]>>;
  readonly redeals: number | null;
}

/** What stays the same all game, except that more faces become known. */
export interface Deal {
  readonly variant: Variant;
  readonly base: Card;
  readonly faces: readonly (Card | null)[];
}

/** Stands in a predicted board for a card that is face up, but whose face has not arrived. */
export const UNSEEN: Card = "??";

export const isTableau = (pile: string): boolean => pile.startsWith("t");
export const isFoundation = (pile: string): boolean => pile.startsWith("f");
export const foundationOf = (card: Card): PileName => FOUNDATIONS[suitOf(card)] ?? "fC";

export const faceOf = (deal: Deal, slot: Slot | undefined): Card | null =>
  slot === undefined ? null : (deal.faces[slot] ?? null);

export const scoreOf = ({ piles }: Position): number =>
  FOUNDATIONS.reduce((sum, name) => sum + piles[name].length, 0);

export const faceUpSlots = ({ piles }: Position): Slot[] =>
  PILES.flatMap((name) => (name === "s" ? [] : name === "r" ? piles.r.slice(-1) : piles[name]));

/** The card that a foundation holding `count` cards needs next. */
export const nextUp = (base: Card, suit: number, count: number): Card =>
  cardOf(rankOf(base) + count, suit);

export function dealOf(variant: Variant, { base, reserve, tableau, stock }: KnownDeal): Deal {
  return { variant, base, faces: [...reserve, ...tableau, ...[...stock].reverse(), base] };
}

export function opening({ variant, base }: Pick<Deal, "variant" | "base">): Position {
  const slots = (first: Slot, count: number) => Array.from({ length: count }, (_, i) => first + i);
  const tableau = { t1: [13], t2: [14], t3: [15], t4: [16] };
  const foundations = { fC: [], fD: [], fH: [], fS: [], [foundationOf(base)]: [51] };
  return {
    piles: { r: slots(0, 13), s: slots(17, 34), w: [], ...tableau, ...foundations },
    redeals: variant.redeals,
  };
}

export function boardOf(deal: Deal, { piles, redeals }: Position): Board {
  const cards = (pile: readonly Slot[]) => pile.map((slot) => faceOf(deal, slot) ?? UNSEEN);
  return {
    base: deal.base,
    foundations: FOUNDATIONS.map((name) => piles[name].length),
    tableau: TABLEAU.map((name) => cards(piles[name])),
    reserve: piles.r.length,
    reserve_top: cards(piles.r).at(-1) ?? null,
    stock: piles.s.length,
    waste: cards(piles.w),
    redeals,
  };
}

/** Each pile of a board, bottom to top, with null for a face-down card. */
export function pilesOf(board: Board): [PileName, (Card | null)[]][] {
  const cards = (length: number, at: (index: number) => Card | null) =>
    Array.from({ length }, (_, index) => at(index));
  return PILES.map((name, order) => {
    if (name === "s") return [name, cards(board.stock, () => null)];
    if (name === "w") return [name, board.waste];
    if (name === "r") {
      return [
        name,
        cards(board.reserve, (i) => (i + 1 < board.reserve ? null : board.reserve_top)),
      ];
    }
    if (isTableau(name)) return [name, board.tableau[order - PILES.indexOf("t1")] ?? []];
    const suit = order - PILES.indexOf("fC");
    return [name, cards(board.foundations[suit] ?? 0, (i) => nextUp(board.base, suit, i))];
  });
}

/** The deal with the faces that `board` shows; null if it is no picture of `position`. */
export function learn(deal: Deal, position: Position, board: Board): Deal | null {
  const faces = [...deal.faces];
  for (const [name, cards] of pilesOf(board)) {
    const pile = position.piles[name];
    if (pile.length !== cards.length) return null;
    for (const [index, slot] of pile.entries()) {
      const card = cards[index];
      if (!card) continue;
      if ((faces[slot] ?? card) !== card) return null;
      faces[slot] = card;
    }
  }
  return { ...deal, faces };
}
