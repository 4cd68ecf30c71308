import type { Saved } from "../platform/storage.ts";
import type { Room } from "../protocol/index.ts";

const MOST_KEPT = 4;

/**
 * The seeds of the latest `delayed` races whose end this browser saw. Such a race's record is
 * withheld for a while from anyone without its seed, and a link must never carry that.
 */
export class KnownSeeds {
  constructor(private readonly storage: Saved) {}

  note({ race, seed, settings }: Room): void {
    if (!race || !seed || settings.boards !== "delayed" || this.of(race)) return;
    const seeds = [[race, seed], ...this.read()].slice(0, MOST_KEPT);
    this.storage.set("seeds", new URLSearchParams(seeds).toString());
  }

  of(race: string): string | null {
    return this.read().get(race);
  }

  /** It opens the holder's own profile, which is otherwise as late as that race's spectators. */
  get latest(): string | undefined {
    return [...this.read().values()][0];
  }

  private read(): URLSearchParams {
    return new URLSearchParams(this.storage.get("seeds") ?? "");
  }
}
