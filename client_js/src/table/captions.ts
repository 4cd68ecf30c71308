/** What the felt says about each pile: in print beneath it, and aloud to a screen reader. */

import {
  type Card,
  cardName,
  type Deal,
  FOUNDATIONS,
  faceOf,
  isFoundation,
  isTableau,
  nextUp,
  type PileName,
  type Position,
  rankIndex,
  rankOf,
} from "../rules/index.ts";
import { lookUp, t } from "../text/index.ts";

/** A position, with the faces that may be shown. */
export interface Scene {
  deal: Deal;
  position: Position;
}

/** The card a foundation needs next. Null for a full one, and for any other pile. */
export function needed({ deal, position }: Scene, pile: PileName): Card | null {
  const suit = (FOUNDATIONS as readonly string[]).indexOf(pile);
  const count = position.piles[pile].length;
  return suit < 0 || count === 13 ? null : nextUp(deal.base, suit, count);
}

/** Which pass through the stock this is, and of how many, if they are limited. */
function passOf({ deal, position }: Scene): { pass: number; passes: number } | undefined {
  const { redeals } = deal.variant;
  if (redeals === null || position.redeals === null) return;
  return { pass: redeals - position.redeals + 1, passes: redeals + 1 };
}

/** Lines of a word and a figure. A very small table prints the figures alone. */
export function caption(scene: Scene, pile: PileName, brief: boolean): [string, string][] {
  const count = String(scene.position.piles[pile].length);
  const word = (name: keyof typeof t.table.captions) => (brief ? "" : t.table.captions[name]);
  if (pile === "r") return [[word("reserve"), count]];
  if (pile === "s") {
    const pass = passOf(scene);
    return [
      [word("stock"), count],
      [word("pass"), pass ? (brief ? `${pass.pass}/${pass.passes}` : t.table.pass(pass)) : "∞"],
    ];
  }
  const card = needed(scene, pile);
  return card ? [[word(count === "0" ? "start" : "next") || "→", rankIndex(rankOf(card))]] : [];
}

export function spoken({ deal }: Scene, slot: number | undefined): string {
  const card = faceOf(deal, slot);
  return card ? cardName(card) : t.speech.turning;
}

export function pileTitle(pile: PileName | "f"): string {
  return lookUp(t.speech.piles, pile.charAt(0)) ?? t.speech.pile({ number: pile.charAt(1) });
}

export function describePile(scene: Scene, pile: PileName): string {
  const slots = scene.position.piles[pile];
  const title = pileTitle(pile);
  const top = spoken(scene, slots.at(-1));
  if (pile === "s") {
    const [cards, pass] = [slots.length, passOf(scene)];
    return pass ? t.speech.stockOnPass({ cards, ...pass }) : t.speech.stock({ cards });
  }
  if (isFoundation(pile)) {
    const card = needed(scene, pile);
    return card ? t.speech.needs({ card: cardName(card) }) : t.speech.complete({ top });
  }
  if (!slots.length) return t.speech.empty({ pile: title });
  if (slots.length === 1) return t.speech.single({ pile: title, card: top });
  if (!isTableau(pile)) return t.speech.stacked({ pile: title, cards: slots.length, top });
  return t.speech.spread({ pile: title, cards: slots.length, first: spoken(scene, slots[0]), top });
}
