import type { Saved } from "../platform/storage.ts";
import type { Room, Seat } from "../protocol/index.ts";

const MOST_KEPT = 12;

/** The seats that this browser holds, in any tab: to lead back to a race, and to guard a seat. */
export class HeldSeats {
  constructor(private readonly storage: Saved) {}

  note(room: Room, seat: Seat | undefined): void {
    const seats = this.read().filter(({ code }) => code !== room.code);
    const racing = room.phase === "racing" && seat?.status === "racing";
    if (seat) seats.unshift({ code: room.code, endsAt: (racing && room.ends_at) || 0 });
    this.write(seats);
  }

  remove(room: string): void {
    this.write(this.read().filter(({ code }) => code !== room));
  }

  has(room: string): boolean {
    return this.read().some(({ code }) => code === room);
  }

  unfinishedRoom(now: number): string | null {
    return this.read().find(({ endsAt }) => endsAt > now)?.code ?? null;
  }

  clear(): void {
    this.storage.set("seats", "");
  }

  private write(seats: { code: string; endsAt: number }[]): void {
    const notes = seats.slice(0, MOST_KEPT).map(({ code, endsAt }) => `${code}:${endsAt}`);
    this.storage.set("seats", notes.join(" "));
  }

  /** Newest first. `endsAt` is 0 unless the seat is in the middle of a race. */
  private read(): { code: string; endsAt: number }[] {
    return (this.storage.get("seats") ?? "").split(" ").flatMap((note) => {
      const [code, endsAt] = note.split(":");
      return code ? [{ code, endsAt: Number(endsAt) }] : [];
    });
  }
}
