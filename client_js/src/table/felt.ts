import {
  faceOf,
  isFoundation,
  isTableau,
  PILES,
  type PileName,
  type Slot,
  scoreOf,
} from "../rules/index.ts";
import type { Scene } from "./captions.ts";
import { CardView, FLIGHT_MS, type Spot } from "./card-view.ts";
import { append, prefersReducedMotion } from "./dom.ts";
import {
  cardBox,
  indexScale,
  isClosedUp,
  type LayOut,
  type Layout,
  layOut,
  type Point,
} from "./layout.ts";
import { PileMarkers } from "./pile-markers.ts";
import { archRainbow } from "./rainbow.ts";
import "./felt.css";

/** The last cards of a win go up one after another, all within this time. */
const CASCADE_MS = 500;
const DEAL_MS = 28;

/** Draws scenes. It knows no rules: animation comes from comparing one scene with the last. */
export class Felt {
  layout: Layout;
  scene: Scene | null = null;
  /** Called when the felt has changed size, before its cards are laid again. */
  onResize = (_widthChanged: boolean): void => {};

  private readonly cloth: HTMLElement;
  private readonly markers: PileMarkers;
  private readonly cards: CardView[];
  private readonly observer = new ResizeObserver(() => this.resize());
  private celebration: Animation[] = [];

  constructor(
    readonly element: HTMLElement,
    private layoutFor: LayOut = layOut,
  ) {
    this.cloth = append(element, "div", "cloth");
    this.cloth.setAttribute("aria-hidden", "true");
    this.markers = new PileMarkers(this.cloth);
    this.cards = Array.from({ length: 52 }, () => new CardView(this.cloth));
    this.layout = this.measure();
    this.show(null);
    this.observer.observe(element);
  }

  close(): void {
    this.observer.disconnect();
    this.element.replaceChildren();
  }

  /** With `dealing`, a first scene is dealt from the stock. `inHand` cards are left where they are. */
  show(scene: Scene | null, dealing = false, inHand: readonly Slot[] = []): void {
    const before = this.scene;
    this.scene = scene;
    this.cloth.classList.toggle("bare", !scene);
    this.markers.print(this.layout, scene);
    if (!scene) return;
    const spots = this.spots(scene);
    const won = scoreOf(scene.position) === 52;
    if (!won) this.stopCelebrating();
    if (!before && dealing && !prefersReducedMotion()) this.deal(spots);
    else if (!before) this.layInstantly(spots);
    else if (won && scoreOf(before.position) < 52) this.win(spots);
    else this.lay(spots.filter(([slot]) => !inHand.includes(slot)));
  }

  /** Shows a scene at a stroke, as if it were the first. */
  cutTo(scene: Scene | null): void {
    this.scene = null;
    this.show(scene);
  }

  /** Prints the captions again, after a change of language. */
  reprint(): void {
    this.markers.print(this.layout, this.scene);
  }

  /** Slides the piles to their places in another layout. */
  rearrange(layoutFor: LayOut): void {
    if (layoutFor === this.layoutFor) return;
    this.layoutFor = layoutFor;
    this.layOutAgain();
  }

  carry(slots: readonly Slot[], offset: Point): void {
    for (const slot of slots) this.cards[slot]?.carry(offset);
  }

  shake(slots: readonly Slot[]): void {
    for (const slot of slots) this.cards[slot]?.shake();
  }

  /** Give these cards, and no others, a class. */
  mark(className: string, slots: readonly Slot[]): void {
    for (const [slot, { element }] of this.cards.entries()) {
      element.classList.toggle(className, slots.includes(slot));
    }
  }

  /** Draw the eye to these piles, and no others. */
  ring(piles: readonly PileName[]): void {
    for (const element of this.cloth.querySelectorAll<HTMLElement>("[data-pile]")) {
      element.classList.toggle("ringed", piles.includes(element.dataset.pile as PileName));
    }
  }

  private measure(): Layout {
    const layout = this.layoutFor(this.element.clientWidth, this.element.clientHeight);
    const { style } = this.element;
    style.setProperty("--card-width", `${layout.card.width}px`);
    style.setProperty("--card-height", `${layout.card.height}px`);
    style.setProperty("--caption-size", `${layout.captionSize}px`);
    return layout;
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.element;
    if (clientWidth !== this.layout.width || clientHeight !== this.layout.height)
      this.layOutAgain();
  }

  private layOutAgain(): void {
    const { clientWidth } = this.element;
    const before = this.layout;
    this.layout = this.measure();
    this.stopCelebrating();
    this.onResize(before.width !== clientWidth);
    this.markers.print(this.layout, this.scene);
    if (!this.scene) return;
    const spots = this.spots(this.scene);
    if (before.width === clientWidth && before.card.width === this.layout.card.width)
      this.lay(spots);
    else this.layInstantly(spots);
  }

  private spots({ deal, position }: Scene): [Slot, Spot][] {
    return PILES.flatMap((pile) =>
      position.piles[pile].map((slot, index, { length }): [Slot, Spot] => {
        const above = length - 1 - index;
        const faceUp = pile !== "s" && (pile !== "r" || above === 0);
        const { x, y } = cardBox(this.layout, pile, index, length);
        const stacked = !isTableau(pile) || isClosedUp(this.layout, length);
        const buried = stacked && index > 0 && above > (pile === "w" ? 2 : 0);
        const fanned = pile === "w" && above > 0 && this.layout.fan.x > 0;
        const showing = {
          buried,
          fanned,
          indexScale: indexScale(this.layout, pile, index, length),
        };
        return [slot, { x, y, pile, index, ...showing, card: faceUp ? faceOf(deal, slot) : null }];
      }),
    );
  }

  private lay(spots: [Slot, Spot][], wait = (_slot: Slot): number | null => 0): void {
    for (const [slot, spot] of spots) this.cards[slot]?.lay(spot, this.layout.detail, wait(slot));
  }

  private layInstantly(spots: [Slot, Spot][]): void {
    this.cloth.classList.add("still");
    this.lay(spots, () => null);
    // Measuring makes the browser take up the new places before transitions come back on.
    this.cloth.getBoundingClientRect();
    this.cloth.classList.remove("still");
  }

  private deal(spots: [Slot, Spot][]): void {
    const inStock = { ...this.layout.anchors.s, pile: "s", card: null, buried: true } as const;
    this.layInstantly(
      spots.map(([slot, spot]) => [slot, spot.pile === "s" ? spot : { ...spot, ...inStock }]),
    );
    const dealt = spots.filter(([, spot]) => spot.pile !== "s");
    // The reserve goes out in a flurry, so that every playable card is down within half a second.
    const waits = new Map(dealt.map(([slot], i) => [slot, (i < 13 ? i / 3 : i - 8) * DEAL_MS]));
    this.lay(dealt, (slot) => waits.get(slot) ?? 0);
  }

  private win(spots: [Slot, Spot][]): void {
    const rising = spots
      .filter(([slot]) => !isFoundation(this.cards[slot]?.spot?.pile ?? ""))
      .sort(([, a], [, b]) => a.index - b.index)
      .map(([slot]) => slot);
    this.lay(spots, (slot) => (Math.max(rising.indexOf(slot), 0) / rising.length) * CASCADE_MS);
    if (prefersReducedMotion()) return;
    this.celebration = archRainbow(this.cards, this.layout, CASCADE_MS + FLIGHT_MS);
  }

  private stopCelebrating(): void {
    for (const animation of this.celebration.splice(0)) animation.cancel();
  }
}
