import { observable } from "../platform/observable.ts";
import type { Saved } from "../platform/storage.ts";
import type { Reaction } from "../protocol/index.ts";

const SHOWN_MS = 4_000;

/** The reactions on show, each for a moment. */
export class Reactions {
  @observable accessor muted = false;
  @observable private accessor shown: Record<string, Reaction | null> = {};
  private readonly timers = new Map<string, number>();

  constructor(private readonly storage: Saved) {
    this.muted = storage.get("reactions") === "muted";
  }

  of(player: string): Reaction | null {
    return this.shown[player] ?? null;
  }

  show(player: string, reaction: Reaction | null): void {
    if (this.muted) return;
    clearTimeout(this.timers.get(player));
    this.shown = { ...this.shown, [player]: reaction };
    const hide = () => this.show(player, null);
    if (reaction) this.timers.set(player, setTimeout(hide, SHOWN_MS));
  }

  mute(muted: boolean): void {
    this.muted = muted;
    this.storage.set("reactions", muted ? "muted" : "shown");
    this.shown = {};
  }
}
