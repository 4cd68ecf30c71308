import type { Card, PileName } from "../rules/index.ts";
import { faceArt } from "./art.ts";
import { append, prefersReducedMotion, translation } from "./dom.ts";
import type { Detail, Point } from "./layout.ts";

export interface Spot extends Point {
  pile: PileName;
  index: number;
  /** Null while it lies face down. */
  card: Card | null;
  /** Whether it lies so close under others that its shadow would only blacken theirs. */
  buried: boolean;
  /** Whether only its left edge shows. */
  fanned: boolean;
  /** The size of its rank and suit, where 1 is their full size. */
  indexScale: number;
}

/** The slide's length in felt.css. */
export const FLIGHT_MS = 200;
const FLYING = 100;
const CARRIED = 300;

function sameSpot(a: Spot, b: Spot): boolean {
  return (Object.keys(a) as (keyof Spot)[]).every((key) => a[key] === b[key]);
}

/**
 * One card on the felt. Its element is always styled for where the card really is, and animation
 * only trails behind that, so nothing ever has to wait for one.
 */
export class CardView {
  readonly element: HTMLElement;
  spot: Spot | null = null;
  private readonly body: HTMLElement;
  readonly face: HTMLElement;
  private drawn = "";
  private detail: Detail | null = null;
  private carried = false;
  private flight: Animation | null = null;

  constructor(parent: Element) {
    this.element = append(parent, "div", "card");
    this.body = append(this.element, "div", "card-body");
    this.face = append(this.body, "div", "card-face");
  }

  /** Put the card in its place: after `wait` milliseconds to the eye, or with null, at a stroke. */
  lay(spot: Spot, detail: Detail, wait: number | null): void {
    const from = this.spot;
    if (from && !this.carried && sameSpot(from, spot) && this.detail === detail) return;
    this.detail = detail;
    const { style, dataset, classList } = this.element;
    const travels = this.carried || from?.pile !== spot.pile;
    const turns = Boolean(from?.card) !== Boolean(spot.card);
    this.spot = spot;
    this.carried = false;
    if (spot.card) this.draw(spot.card, detail);
    style.setProperty("--wait", `${wait ?? 0}ms`);
    style.setProperty("--index-scale", String(spot.indexScale));
    style.transform = translation(spot);
    style.zIndex = String(spot.index + 1);
    dataset.pile = spot.pile;
    dataset.index = String(spot.index);
    dataset.card = spot.card ?? "";
    classList.toggle("buried", spot.buried);
    classList.toggle("fanned", spot.fanned);
    classList.remove("carried");
    if (wait === null || !from || prefersReducedMotion()) return;
    if (travels) this.fly(from.index + 1, FLYING + spot.index, wait);
    if (turns) {
      const edgeOn = ["scaleX(1)", "scaleX(0.04)", "scaleX(1)"];
      this.body.animate({ transform: edgeOn }, { duration: FLIGHT_MS, delay: wait });
    }
  }

  carry(offset: Point): void {
    if (!this.spot) return;
    const { style, classList } = this.element;
    this.carried = true;
    this.flight?.cancel();
    classList.add("carried");
    style.zIndex = String(CARRIED + this.spot.index);
    style.transform = translation({ x: this.spot.x + offset.x, y: this.spot.y + offset.y });
  }

  shake(): void {
    if (prefersReducedMotion()) return;
    const sway = [0, -6, 5, -3, 0].map((percent) => `translateX(${percent}%)`);
    this.body.animate({ transform: sway }, 260);
  }

  private draw(card: Card, detail: Detail): void {
    if (this.drawn === card + detail) return;
    this.drawn = card + detail;
    this.face.dataset.suit = card.charAt(1);
    this.face.innerHTML = faceArt(card, detail);
  }

  /** Keep the card in its old pile's order while it waits, and over everything while it moves. */
  private fly(waiting: number, moving: number, wait: number): void {
    const duration = wait + FLIGHT_MS;
    const offset = wait / duration;
    const zIndex = [waiting, waiting, moving, moving];
    this.flight?.cancel();
    this.flight = this.element.animate({ zIndex, offset: [0, offset, offset, 1] }, duration);
  }
}
