import { recall, remember } from "../platform/storage.ts";
import type { Reaction } from "../protocol/index.ts";

const SHOWN_MS = 4_000;

/** The reactions on show, each for a moment. */
export class Reactions {
  muted = recall("reactions") === "muted";
  private readonly shown = new Map<string, { reaction: Reaction; timer: number }>();

  constructor(private readonly changed: () => void) {}

  of(player: string): Reaction | null {
    return this.shown.get(player)?.reaction ?? null;
  }

  show(player: string, reaction: Reaction): void {
    if (this.muted) return;
    clearTimeout(this.shown.get(player)?.timer);
    const timer = setTimeout(() => {
      this.shown.delete(player);
      this.changed();
    }, SHOWN_MS);
    this.shown.set(player, { reaction, timer });
  }

  mute(muted: boolean): void {
    this.muted = muted;
    remember("reactions", muted ? "muted" : "shown");
    this.shown.clear();
    this.changed();
  }
}
