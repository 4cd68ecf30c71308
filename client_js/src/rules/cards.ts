import { lookUp, t } from "../text/index.ts";

/** Two characters, rank then suit: `TH` is the ten of hearts. */
export type Card = string;

const RANKS = "A23456789TJQK";
const SUITS = "CDHS";

export const DECK: readonly Card[] = [...SUITS].flatMap((suit) =>
  [...RANKS].map((rank) => rank + suit),
);

/** From 0 for the Ace. */
export const rankOf = (card: Card): number => RANKS.indexOf(card.charAt(0));
export const suitOf = (card: Card): number => SUITS.indexOf(card.charAt(1));
export const isRed = (card: Card): boolean => "DH".includes(card.charAt(1));

/** Ranks wrap past the King. */
export const cardOf = (rank: number, suit: number): Card =>
  RANKS.charAt(rank % 13) + SUITS.charAt(suit);

export const rankName = (rank: number): string =>
  lookUp(t.rules.ranks, rankIndex(rank)) ?? rankIndex(rank);

/** The rank as it is printed on a card. */
export const rankIndex = (rank: number): string => RANKS.charAt(rank % 13).replace("T", "10");

export const cardName = (card: Card): string =>
  lookUp(t.rules.card, card.charAt(1))?.({ rank: rankName(rankOf(card)) }) ?? card;

export const buildsOn = (card: Card, under: Card): boolean =>
  (rankOf(card) + 1) % 13 === rankOf(under) && isRed(card) !== isRed(under);
