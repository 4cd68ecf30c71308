/** The game in sentences, for a screen reader and for hints. */

import {
  FOUNDATIONS,
  type PileName,
  readCarry,
  type Slot,
  scoreOf,
  TABLEAU,
} from "../rules/index.ts";
import { listOf, lookUp, t } from "../text/index.ts";
import { describePile, pileTitle, type Scene, spoken } from "./captions.ts";

const sentences = (parts: string[]): string =>
  parts
    .map((part) => t.speech.sentence({ clause: part.charAt(0).toUpperCase() + part.slice(1) }))
    .join(" ");

const scoreLine = ({ position }: Scene) => t.speech.score({ cards: scoreOf(position) });

export function describeBoard(scene: Scene): string {
  const piles: PileName[] = ["r", "w", ...TABLEAU, ...FOUNDATIONS, "s"];
  return sentences([scoreLine(scene), ...piles.map((pile) => describePile(scene, pile))]);
}

export function describeRun(scene: Scene, pile: PileName, cards: number): string {
  return t.speech.run({
    first: spoken(scene, scene.position.piles[pile].at(-cards)),
    more: cards - 1,
  });
}

/** The piles in play that show another card than they did. */
export function changedPiles(before: Scene, after: Scene): PileName[] {
  const top = ({ position }: Scene, pile: PileName) => position.piles[pile].at(-1);
  return (["w", ...TABLEAU, "r"] as const).filter((pile) => top(before, pile) !== top(after, pile));
}

/** What `move` did, and what it brought to light. */
export function describeMove(before: Scene, move: string, after: Scene): string {
  if (scoreOf(after.position) === 52) return t.speech.won;
  const carry = readCarry(move);
  if (move === "d" && before.position.piles.s.length) {
    const { w, s } = after.position.piles;
    return sentences([spoken(after, w.at(-1)), ...(s.length ? [] : [t.speech.stockEmpty])]);
  }
  const changed = changedPiles(before, after)
    .filter((pile) => pile !== carry?.to)
    .map((pile) => describePile(after, pile));
  const score = scoreOf(before.position) === scoreOf(after.position) ? [] : [scoreLine(after)];
  if (!carry) {
    const said = lookUp(t.speech.commands, move) ?? t.speech.turnedOver;
    return sentences([said, ...score, ...changed, describePile(after, "s")]);
  }
  const run = describeRun({ ...before, deal: after.deal }, carry.from, carry.cards);
  return sentences([
    t.speech.moved({ cards: run, pile: pileTitle(carry.to) }),
    ...score,
    ...changed,
  ]);
}

/** Which cards went up by themselves, and what that brought to light. */
export function describeAutomatic(before: Scene, sentUp: readonly Slot[], after: Scene): string {
  const changed = changedPiles(before, after).map((pile) => describePile(after, pile));
  const cards = sentUp.map((slot) => spoken(after, slot));
  return sentences([
    t.speech.wentUp({ count: cards.length, cards: listOf(cards) }),
    scoreLine(after),
    ...changed,
  ]);
}

export function describeHint(scene: Scene, move: string | null): string {
  if (!move) return t.table.noHint;
  const carry = readCarry(move);
  if (carry) {
    const run = describeRun(scene, carry.from, carry.cards);
    return carry.to === "f"
      ? t.table.tryFoundation({ cards: run })
      : t.table.tryPile({ cards: run, pile: pileTitle(carry.to) });
  }
  if (move !== "d") return t.table.tryCommand({ move });
  return scene.position.piles.s.length ? t.table.tryDrawing : t.table.tryTurning;
}
