import { type Position, type Slot, scoreOf } from "../rules/index.ts";
import type { Scene } from "./captions.ts";
import { describeAutomatic, describeMove } from "./speech.ts";

/** Gathers a move and the automatic ones after it, so that a screen reader gets them as one. */
export class Narrator {
  private own: { before: Scene; move: string; after: Position } | null = null;
  /** The cards that have gone up by themselves, and are still to be named. */
  sentUp: Slot[] = [];

  get hasNews(): boolean {
    return this.own !== null;
  }

  ownMove(before: Scene, move: string, after: Position): void {
    this.own = { before, move, after };
    if (scoreOf(after) < scoreOf(before.position)) this.sentUp = [];
  }

  /** All that has happened since the last telling. */
  tell(now: Scene): string {
    const { own, sentUp } = this;
    this.own = null;
    this.sentUp = [];
    if (!own) return "";
    if (!sentUp.length || scoreOf(now.position) === 52) {
      return describeMove(own.before, own.move, now);
    }
    const between = { deal: now.deal, position: own.after };
    const move = describeMove(own.before, own.move, between);
    return `${move} ${describeAutomatic(between, sentUp, now)}`;
  }
}
