/** Mouse, pen and touch. Cards are found by where they belong, never by where they are in flight. */

import { isFoundation, isTableau, PILES, type PileName } from "../rules/index.ts";
import { keepFocus } from "./dom.ts";
import type { Grip, Hand } from "./hand.ts";
import { cardBox, contains, isClosedUp, overlap, type Point, pileBox } from "./layout.ts";

interface Press {
  pointer: number;
  start: Point;
  time: number;
  grip: Grip;
  /** It is the second half of a double tap: it may drag, but as a tap it does nothing. */
  second: boolean;
}

/** In pixels: less is a tap. */
const DRAG_FROM = 6;
/** A hurried tap smears; within this time and a third of a card's width, it is still a tap. */
const HURRIED_MS = 250;
/** Nobody sees a newly uncovered card and chooses to play it as soon as this. */
const DOUBLE_TAP_MS = 250;

export function followPointer(hand: Hand, signal: AbortSignal): void {
  const { felt } = hand;
  const { element } = felt;
  let press: Press | null = null;
  /** The latest tap, if it was on a card and nothing has been pressed since. */
  let played: { pile: PileName; time: number } | null = null;

  const on = <Name extends keyof HTMLElementEventMap>(
    name: Name,
    listener: (event: HTMLElementEventMap[Name]) => void,
  ) => element.addEventListener(name, listener, { signal, passive: false });

  function pointOf({ clientX, clientY }: PointerEvent): Point {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** Null once something else, such as a resize or a new scene, has taken the cards away. */
  const pressOf = ({ pointerId }: PointerEvent) =>
    press?.pointer === pointerId && press.grip === hand.grip ? press : null;

  function abandon(): void {
    if (press?.grip === hand.grip) hand.release();
    press = null;
  }

  on("pointerdown", (event) => {
    if (event.button !== 0 || hand.locked) return;
    const start = pointOf(event);
    const pile = pileAt(hand, start);
    const second = played?.pile === pile && event.timeStamp - (played?.time ?? 0) < DOUBLE_TAP_MS;
    played = null;
    // Drawing on the way down, and for any finger, lets two thumbs drum through the stock.
    if (pile === "s") return hand.actions.draw();
    if (press?.grip === hand.grip) return;
    if (pile && hand.grip && hand.grip.from !== pile && pile !== "w" && pile !== "r") {
      played = { pile, time: event.timeStamp };
      return hand.putOn(pile);
    }
    const grip = pile && gripAt(hand, pile, start);
    if (!grip) return hand.release();
    press = { pointer: event.pointerId, start, time: event.timeStamp, grip, second };
    element.setPointerCapture(event.pointerId);
    hand.pickUp(grip, isClosedUp(felt.layout, isTableau(pile) ? hand.count(pile) : 0));
  });

  on("pointermove", (event) => {
    const point = pointOf(event);
    const held = pressOf(event);
    if (!held) {
      const pile = hand.locked ? undefined : pileAt(hand, point);
      element.dataset.over =
        pile === "s" ? "stock" : pile && gripAt(hand, pile, point) ? "card" : "";
      return;
    }
    const offset = between(held.start, point);
    if (!hand.dragging && Math.hypot(offset.x, offset.y) < DRAG_FROM) return;
    hand.dragging = true;
    felt.mark("held", []);
    felt.carry(hand.slots(held.grip), offset);
    const pile = landing(hand, held.grip, offset);
    const carry = pile && hand.carryTo(pile);
    hand.light("aimed", carry ? [hand.target(carry)] : []);
  });

  on("pointerup", (event) => {
    const held = pressOf(event);
    if (!held) return;
    press = null;
    const point = pointOf(event);
    const offset = between(held.start, point);
    const smeared =
      event.timeStamp - held.time < HURRIED_MS &&
      Math.hypot(offset.x, offset.y) < felt.layout.card.width / 3;
    if (!hand.dragging || smeared) {
      if (held.second) return hand.release();
      played = { pile: held.grip.from, time: event.timeStamp };
      return hand.sendOff();
    }
    const inWindow = contains({ x: 0, y: 0, width: innerWidth, height: innerHeight }, event);
    const pile = inWindow && landing(hand, held.grip, offset);
    if (pile) hand.putOn(pile);
    else hand.release();
  });

  for (const name of ["pointercancel", "lostpointercapture"] as const) {
    on(name, (event) => pressOf(event) && abandon());
  }
  addEventListener("blur", abandon, { signal });
  on("contextmenu", (event) => event.preventDefault());
  // Safari zooms on a double tap whatever `touch-action` says, unless the touch is claimed.
  on("touchend", (event) => event.cancelable && event.preventDefault());
  on("mousedown", keepFocus);
}

const between = (from: Point, to: Point): Point => ({ x: to.x - from.x, y: to.y - from.y });

const pileAt = ({ felt }: Hand, point: Point): PileName | undefined =>
  PILES.find((pile) => contains(pileBox(felt.layout, pile), point));

function gripAt(hand: Hand, from: PileName, { y }: Point): Grip | null {
  const count = hand.count(from);
  if (!count || isFoundation(from)) return null;
  if (!isTableau(from)) return { from, cards: 1 };
  const top = (index: number) => cardBox(hand.felt.layout, from, index, count).y;
  if (y > top(count - 1) + hand.felt.layout.card.height * 1.1) return null;
  let index = count - 1;
  while (index > 0 && top(index) > y) index--;
  return { from, cards: count - index };
}

/** Where dragged cards would land: any legal pile they touch, else the pile they cover most. */
function landing(hand: Hand, { from, cards }: Grip, offset: Point): PileName | undefined {
  const { layout } = hand.felt;
  const home = cardBox(layout, from, hand.count(from) - cards, hand.count(from));
  const card = { ...home, x: home.x + offset.x, y: home.y + offset.y };
  const cover = (pile: PileName) => overlap(card, pileBox(layout, pile));
  const touched = PILES.filter((pile) => cover(pile) > 0).sort((a, b) => cover(b) - cover(a));
  if (touched[0] === from) return undefined;
  const places = touched.filter((pile) => pile !== from && (isTableau(pile) || isFoundation(pile)));
  return places.find((pile) => hand.carryTo(pile)) ?? places[0];
}
