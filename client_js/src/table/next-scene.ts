import type { Board } from "../protocol/index.ts";
import {
  type Card,
  opening,
  type Position,
  pilesOf,
  type Slot,
  type Variant,
} from "../rules/index.ts";
import type { Scene } from "./captions.ts";

/**
 * Turn a spectator's board into a scene that follows from the last one. A board names only its
 * face-up cards, so this works out which piece each of them most likely was, for it to slide from.
 */
export function follow(variant: Variant, last: Scene | null, board: Board): Scene {
  const before = last?.position ?? opening({ variant, base: board.base });
  const wanted = pilesOf(board);
  const showing = new Set(wanted.flatMap(([, cards]) => cards));
  const kept = new Map<Card, Slot>();
  for (const [slot, face] of last?.deal.faces.entries() ?? []) {
    if (face && showing.has(face)) kept.set(face, slot);
  }
  const taken = new Set(kept.values());
  const take = (candidates: readonly (Slot | undefined)[]): Slot | undefined => {
    const slot = candidates.find((each) => each !== undefined && !taken.has(each));
    if (slot !== undefined) taken.add(slot);
    return slot;
  };

  // Face-down cards, and the reserve's top, stay where they lay. Others take what that leaves.
  const slots = wanted.map(([pile, cards]) =>
    cards.map((card, index) => {
      const staysPut = pile === "s" || pile === "r";
      return kept.get(card ?? "") ?? (staysPut ? take([before.piles[pile][index]]) : undefined);
    }),
  );
  const { s, w, r } = before.piles;
  const fromStock = [...s].reverse();
  const anywhere = Object.values(before.piles).flat().reverse();
  const faces: (Card | null)[] = Array(52).fill(null);
  const piles = wanted.map(([pile, cards], order) => {
    const likely = pile === "w" ? fromStock : pile === "s" ? [...w].reverse() : r;
    const found = cards.map((card, index) => {
      const slot = slots[order]?.[index] ?? take([...likely, ...anywhere]) ?? 0;
      faces[slot] = card;
      return slot;
    });
    return [pile, found];
  });
  const position: Position = { piles: Object.fromEntries(piles), redeals: board.redeals };
  return { deal: { variant, base: board.base, faces }, position };
}
