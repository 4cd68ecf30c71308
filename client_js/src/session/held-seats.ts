// The seats that this browser holds, in any tab: to lead back to a race, and to guard a seat.

import { recall, remember } from "../platform/storage.ts";
import type { Room, Seat } from "../protocol/index.ts";

const MOST_KEPT = 12;

/** Newest first. `endsAt` is 0 unless the seat is in the middle of a race. */
function held(): { code: string; endsAt: number }[] {
  return (recall("seats") ?? "").split(" ").flatMap((note) => {
    const [code, endsAt] = note.split(":");
    return code ? [{ code, endsAt: Number(endsAt) }] : [];
  });
}

export function noteSeat(room: Room, seat: Seat | undefined): void {
  const seats = held().filter(({ code }) => code !== room.code);
  const racing = room.phase === "racing" && seat?.status === "racing";
  if (seat) seats.unshift({ code: room.code, endsAt: (racing && room.ends_at) || 0 });
  const notes = seats.slice(0, MOST_KEPT).map(({ code, endsAt }) => `${code}:${endsAt}`);
  remember("seats", notes.join(" "));
}

export function holdsSeat(room: string): boolean {
  return held().some(({ code }) => code === room);
}

export function unfinishedRoom(now: number): string | null {
  return held().find(({ endsAt }) => endsAt > now)?.code ?? null;
}
