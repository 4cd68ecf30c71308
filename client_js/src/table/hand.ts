import {
  type Carry,
  faceOf,
  foundationOf,
  isFoundation,
  PILES,
  type PileName,
  type Slot,
} from "../rules/index.ts";
import { describePile, type Scene } from "./captions.ts";
import { append, translation } from "./dom.ts";
import type { Felt } from "./felt.ts";
import { cardBox } from "./layout.ts";

/** The top `cards` cards of a pile. */
export interface Grip {
  from: PileName;
  cards: number;
}

/** Whoever knows the rules. Each call but `say` ends in a new scene, or in a refusal. */
export interface TableActions {
  draw(): void;
  carry(carry: Carry): void;
  /** Send cards to their best place. */
  send(grip: Grip): void;
  /** Tell a screen reader. */
  say(words: string): void;
}

/** The cards a player is holding, by pointer or by keyboard, and the places that will take them. */
export class Hand {
  grip: Grip | null = null;
  /** Whether a pointer is moving the held cards, so that a new scene must not put them down. */
  dragging = false;
  locked = false;
  /** One over each pile's top card: what the keyboard and a screen reader use, and what lights up. */
  readonly buttons = new Map<PileName, HTMLButtonElement>();
  private carries: readonly Carry[] = [];
  private loosely = false;

  constructor(
    readonly felt: Felt,
    readonly actions: TableActions,
  ) {
    for (const pile of PILES) {
      const button = append(felt.element, "button", "pile-button");
      button.type = "button";
      button.dataset.pile = pile;
      this.buttons.set(pile, button);
    }
    // The height alone changes as the score strip wraps, which must not take cards from a finger.
    felt.onResize = (widthChanged) => (widthChanged ? this.release() : this.refresh());
    this.refresh();
  }

  /** Take up a new scene, with the carries that are legal in it. */
  show(scene: Scene | null, carries: readonly Carry[], dealing: boolean): void {
    const held = this.slots(this.grip);
    const stillOnTop = this.grip && scene?.position.piles[this.grip.from].slice(-held.length);
    if (this.locked || String(stillOnTop) !== String(held)) {
      this.grip = null;
      this.dragging = false;
    }
    this.carries = carries;
    this.felt.show(scene, dealing, this.dragging ? held : []);
    this.refresh();
  }

  count(pile: PileName): number {
    return this.felt.scene?.position.piles[pile].length ?? 0;
  }

  slots(grip: Grip | null): readonly Slot[] {
    return (grip && this.felt.scene?.position.piles[grip.from].slice(-grip.cards)) ?? [];
  }

  /** The legal carries from a pile, those nearest in length to `cards` first. */
  options({ from, cards }: Grip): Carry[] {
    const distance = (carry: Carry) => Math.abs(carry.cards - cards);
    return this.carries.filter((c) => c.from === from).sort((a, b) => distance(a) - distance(b));
  }

  /** The pile on which a carry would land. */
  target({ from, to }: Carry): PileName {
    const scene = this.felt.scene;
    const top = scene && faceOf(scene.deal, scene.position.piles[from].at(-1));
    return to === "f" ? foundationOf(top ?? "") : to;
  }

  /** With `loosely`, the player has chosen a pile but not how many of its cards. */
  pickUp(grip: Grip, loosely: boolean): void {
    this.grip = grip;
    this.loosely = loosely;
    this.refresh();
  }

  /** The legal carry, if any, that putting the held cards on `pile` would mean. */
  carryTo(pile: PileName): Carry | undefined {
    return this.reach().find(({ to }) => to === (isFoundation(pile) ? "f" : pile));
  }

  putOn(pile: PileName): void {
    if (!this.grip) return;
    const to = isFoundation(pile) ? "f" : pile;
    const carry = this.carryTo(pile) ?? { ...this.grip, to };
    this.release();
    this.actions.carry(carry);
  }

  sendOff(): void {
    if (!this.grip) return;
    const { from, cards } = this.reach()[0] ?? this.grip;
    this.release();
    this.actions.send({ from, cards });
  }

  /** Let go: the cards slide back to their pile. */
  release(): void {
    const wasDragging = this.dragging;
    this.grip = null;
    this.dragging = false;
    if (wasDragging) this.felt.show(this.felt.scene);
    this.refresh();
  }

  /** Give these piles' buttons, and no others, a class. */
  light(className: string, piles: readonly PileName[]): void {
    for (const [pile, button] of this.buttons) {
      button.classList.toggle(className, piles.includes(pile));
    }
  }

  private reach(): Carry[] {
    const { grip } = this;
    return grip ? this.options(grip).filter((c) => this.loosely || c.cards === grip.cards) : [];
  }

  private refresh(): void {
    const { layout, scene } = this.felt;
    for (const [pile, button] of this.buttons) {
      const count = this.count(pile);
      button.style.transform = translation(cardBox(layout, pile, count - 1, count));
      button.hidden = !scene;
      if (scene) button.setAttribute("aria-label", describePile(scene, pile));
      button.setAttribute("aria-disabled", String(this.locked));
    }
    this.light(
      "lit",
      this.reach().map((carry) => this.target(carry)),
    );
    this.felt.mark("held", this.dragging ? [] : this.slots(this.grip));
  }
}
