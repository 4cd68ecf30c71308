import type { Saved } from "../platform/storage.ts";
import type { Room } from "../protocol/index.ts";

/** What a player has done in one room that the server has not confirmed. */
export interface Unsent {
  code: string;
  player: string;
  race: string | null;
  /** Every move of the race, from the first. Empty once the server has them all. */
  moves: readonly string[];
  stop: boolean;
  leave: boolean;
  /** When the race's full time runs out, on the store's clock. Between races, when this was made. */
  endsAt: number;
}

export type UnsentChange = Partial<Pick<Unsent, "moves" | "stop" | "leave">>;

/** A host can change a room's code in mid-race, so its race identifies it too. */
function isAbout(record: Unsent, { code, race, player }: Pick<Unsent, "code" | "race" | "player">) {
  return (
    record.player === player && (record.code === code || (race !== null && record.race === race))
  );
}

/** Keeps those in storage, where a reloaded page or another tab finds them. */
export class UnsentStore {
  constructor(
    private readonly storage: Saved,
    private readonly me: () => string,
    private readonly now: () => number,
  ) {}

  all(): Unsent[] {
    try {
      return JSON.parse(this.storage.get("unsent") ?? "[]").filter((it: Unsent) => it.moves.join);
    } catch {
      return [];
    }
  }

  /** This player's, in that room. */
  find(code: string, race: string | null = null): Unsent | undefined {
    return this.all().find((it) => isAbout(it, { code, race, player: this.me() }));
  }

  /** The same for the room's present race, and blank if there is none. */
  of({ code, race, clock_ends_at }: Room): Unsent {
    const kept = this.find(code, race);
    if (kept && kept.race === race) return { ...kept, code };
    const endsAt = Math.max(clock_ends_at ?? 0, this.now());
    return { code, player: this.me(), race, moves: [], stop: false, leave: false, endsAt };
  }

  /** A record that is left with nothing to send is removed. */
  update(record: Unsent, change: UnsentChange): void {
    const next = { ...record, ...change };
    const others = this.all().filter((it) => !isAbout(it, next));
    const all = next.moves.length || next.stop || next.leave ? [...others, next] : others;
    if (all.length) this.storage.set("unsent", JSON.stringify(all));
    else this.storage.remove("unsent");
  }

  /** Follows a room to its new code. */
  move(from: string, to: string): void {
    const record = this.find(from);
    if (!record) return;
    this.remove(record);
    this.update({ ...record, code: to }, {});
  }

  remove(record: Unsent): void {
    this.update(record, { moves: [], stop: false, leave: false });
  }
}
