/** Moves that cannot spoil a win. Only the cards that lie face up are looked at. */

import { type Card, DECK, isRed, rankOf } from "./cards.ts";
import { carryText } from "./moves.ts";
import {
  type Deal,
  FOUNDATIONS,
  faceOf,
  faceUpSlots,
  foundationOf,
  nextUp,
  type PileName,
  type Position,
  scoreOf,
  TABLEAU,
} from "./position.ts";
import { after } from "./rules.ts";

/** Every order of the face-down cards is tried, and four have 24. More would save few touches. */
const MOST_FACE_DOWN = 4;

/** How many cards lie under this one on a full foundation. */
const heightOf = ({ base }: Deal, card: Card): number => (rankOf(card) - rankOf(base) + 13) % 13;

/** Zero for the card that its foundation needs next, and less for one that is up. */
const turnsToWait = (deal: Deal, { piles }: Position, card: Card): number =>
  heightOf(deal, card) - piles[foundationOf(card)].length;

/** The piles whose top card can go up, with that card. */
function ready(deal: Deal, position: Position): [PileName, Card][] {
  return (["w", "r", ...TABLEAU] as const).flatMap((pile): [PileName, Card][] => {
    const card = faceOf(deal, position.piles[pile].at(-1));
    return card && turnsToWait(deal, position, card) === 0 ? [[pile, card]] : [];
  });
}

const sendUp = (from: PileName): string => carryText({ from, to: "f", cards: 1 });

/** Whatever could be built on the card is up already, or could go up itself and is as useless. */
function isUseless(deal: Deal, position: Position, card: Card): boolean {
  const height = heightOf(deal, card);
  if (height === 0 && !deal.variant.buildsOnBaseRank) return true;
  return FOUNDATIONS.map((_, suit) => nextUp(deal.base, suit, height + 12))
    .filter((lower) => isRed(lower) !== isRed(card))
    .every((lower) => {
      const turns = turnsToWait(deal, position, lower);
      return turns < 0 || (turns === 0 && isUseless(deal, position, lower));
    });
}

/** Whether a pile's top card may be of use just by lying there. */
function holdsPlace({ variant }: Deal, { piles }: Position, pile: PileName): boolean {
  // Where the stock fills spaces, a card can hold one until a better card is next in the stock.
  if (variant.stockFillsSpaces) return pile === "w" || pile === "r" || piles[pile].length === 1;
  // Drawing by threes, a card that leaves the waste changes which of those after it are turned up.
  return pile === "w" && variant.draw > 1 && piles.s.length > 0;
}

/** A move that sends up a card which nothing could need. */
export function safeMove(deal: Deal, position: Position): string | null {
  const safe = ready(deal, position).find(
    ([pile, card]) => !holdsPlace(deal, position, pile) && isUseless(deal, position, card),
  );
  return safe ? sendUp(safe[0]) : null;
}

/** The next move in playing a board out: any card that can go up, or else a draw. */
export function playOutMove(deal: Deal, position: Position): string {
  const [first] = ready(deal, position);
  return first ? sendUp(first[0]) : "d";
}

function playsOut(deal: Deal, start: Position): boolean {
  let position = start;
  for (let redeals = 0; redeals < 2; ) {
    const move = playOutMove(deal, position);
    // Two redeals with no card sent up between them would repeat for ever.
    redeals = move === "d" ? redeals + Number(!position.piles.s.length) : 0;
    const next = after(deal, position, move);
    if (typeof next === "string") break;
    position = next;
  }
  return scoreOf(position) === 52;
}

/** Whether `playOutMove`, again and again, wins in whatever order the face-down cards lie. */
export function isSureWin(deal: Deal, position: Position): boolean {
  const faceDown = [...position.piles.s, ...position.piles.r.slice(0, -1)];
  if (faceDown.length > MOST_FACE_DOWN) return false;
  const showing = faceUpSlots(position).map((slot) => faceOf(deal, slot));
  if (showing.includes(null)) return false;
  const faces = [...deal.faces];
  const winsWith = (cards: readonly Card[]): boolean => {
    const slot = faceDown[cards.length - 1];
    if (slot === undefined) return playsOut({ ...deal, faces }, position);
    return cards.every((card) => {
      faces[slot] = card;
      return winsWith(cards.filter((other) => other !== card));
    });
  };
  return winsWith(DECK.filter((card) => !showing.includes(card)));
}
