import type { Saved } from "../platform/storage.ts";
import { startsWith } from "../play/move-lists.ts";
import { t } from "../text/index.ts";
import type { PracticeGame } from "./transport.ts";

const KEY = "offline";

/** What one tab keeps through a reload, and shares with no other. */
export interface TabMemory {
  read(): unknown;
  write(kept: unknown): void;
}

function asGame(kept: unknown): PracticeGame | null {
  const { race, variant = "", seed, moves } = (kept ?? {}) as Partial<PracticeGame>;
  const whole =
    Array.isArray(moves) && [race, seed, ...moves].every((it) => typeof it === "string");
  return whole && Object.hasOwn(t.games, variant) ? (kept as PracticeGame) : null;
}

/**
 * Keeps the offline game twice. The tab's copy is what a reload returns to, so two tabs never
 * overwrite each other's game. The browser's is the latest from any tab, for the next visit.
 */
export class SavedGame {
  constructor(
    private readonly storage: Saved,
    private readonly tab: TabMemory,
  ) {}

  read(): PracticeGame | null {
    const [own, latest] = [asGame(this.tab.read()), this.latest()];
    // The same game may have gone further, in another tab or while this one's copy was refused.
    const behind = own && latest?.race === own.race && startsWith(latest.moves, own.moves);
    return !own || behind ? latest : own;
  }

  write(game: PracticeGame): void {
    this.tab.write(game);
    this.storage.set(KEY, JSON.stringify(game));
  }

  private latest(): PracticeGame | null {
    try {
      return asGame(JSON.parse(this.storage.get(KEY) ?? "null"));
    } catch {
      return null;
    }
  }
}
