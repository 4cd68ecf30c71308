/** The keyboard, and a screen reader's clicks: choose a pile, then where its cards go. */

import { isFoundation, isTableau, PILES, type PileName } from "../rules/index.ts";
import { listOf, t } from "../text/index.ts";
import { pileTitle } from "./captions.ts";
import type { Hand } from "./hand.ts";
import { shortcutOf } from "./shortcut.ts";
import { describeBoard, describeRun } from "./speech.ts";

const PILE_KEYS: Record<string, PileName> = {
  d: "s",
  " ": "s",
  w: "w",
  r: "r",
  1: "t1",
  2: "t2",
  3: "t3",
  4: "t4",
  f: "fC",
};

/** `commands` are further keys, such as undo, that belong to the table's owner. */
export function followKeyboard(
  hand: Hand,
  commands: Record<string, () => void>,
  signal: AbortSignal,
): void {
  for (const [pile, button] of hand.buttons) {
    // A pointer's own clicks have a count, and were dealt with as the pointer went down and up.
    button.addEventListener("click", ({ detail }) => detail === 0 && choose(hand, pile), {
      signal,
    });
    // Space draws, so its release must not also press the pile that has the focus.
    button.addEventListener("keyup", (event) => event.key === " " && event.preventDefault(), {
      signal,
    });
  }

  function actionFor(key: string): (() => void) | undefined {
    const pile = PILE_KEYS[key];
    const { scene } = hand.felt;
    if (pile) return () => choose(hand, pile);
    if (key === "b" && scene) return () => hand.actions.say(describeBoard(scene));
    if (key === "escape" && hand.grip) return () => putBack(hand);
    if (key === "arrowup" && hand.grip) return () => regrip(hand, 1);
    if (key === "arrowdown" && hand.grip) return () => regrip(hand, -1);
    if (key === "arrowleft") return () => moveFocus(hand, -1);
    if (key === "arrowright") return () => moveFocus(hand, 1);
    return commands[key];
  }

  function onKey(event: KeyboardEvent): void {
    const target = event.target instanceof Element ? event.target : document.body;
    const key = shortcutOf(event);
    if (!key) return;
    if (target.closest("input, textarea, select, dialog, [contenteditable]")) return;
    if (key === " " && target.closest("button:not(.pile-button), a, summary")) return;
    const action = actionFor(key);
    if (!action || (hand.locked && key !== "?")) return;
    event.preventDefault();
    // A key held a moment too long must not spend a pass.
    if (!event.repeat || key.startsWith("arrow")) action();
  }
  document.addEventListener("keydown", onKey, { signal });
}

function choose(hand: Hand, pile: PileName): void {
  if (hand.locked || hand.dragging) return;
  if (pile === "s") {
    hand.release();
    hand.actions.draw();
  } else if (hand.grip?.from === pile) hand.sendOff();
  else if (hand.grip && (isTableau(pile) || isFoundation(pile))) hand.putOn(pile);
  else if (isFoundation(pile)) hand.actions.say(t.speech.cardFirst);
  else if (!hand.count(pile)) hand.actions.say(t.speech.nothingIn({ pile: pileTitle(pile) }));
  else {
    hand.pickUp({ from: pile, cards: 1 }, true);
    announceGrip(hand);
  }
}

function putBack(hand: Hand): void {
  hand.release();
  hand.actions.say(t.speech.putBack);
}

/** Only a space can take more than one length of run, so this is seldom needed. */
function regrip(hand: Hand, more: number): void {
  if (!hand.grip || hand.dragging || !isTableau(hand.grip.from)) return;
  const { from, cards } = hand.grip;
  hand.pickUp({ from, cards: Math.min(Math.max(cards + more, 1), hand.count(from)) }, true);
  announceGrip(hand);
}

function announceGrip(hand: Hand): void {
  const { grip, felt } = hand;
  if (!grip || !felt.scene) return;
  const places = [...new Set(hand.options(grip).map(({ to }) => pileTitle(to)))];
  hand.actions.say(
    t.speech.holding({
      cards: describeRun(felt.scene, grip.from, grip.cards),
      count: places.length,
      places: listOf(places),
    }),
  );
}

/** The arrows keep their directions on a table that has its stock at the right. */
const STOCK_LAST = [...PILES.slice(3), "r", "w", "s"] as const;

function moveFocus({ buttons, felt }: Hand, step: number): void {
  const { s, t1 } = felt.layout.anchors;
  const order = s.x > t1.x ? STOCK_LAST : PILES;
  const at = order.findIndex((pile) => buttons.get(pile) === document.activeElement);
  const next = at < 0 ? "s" : order.at((at + step) % order.length);
  if (next) buttons.get(next)?.focus();
}
