// The requests that get a page into a room.
import type { ClientMessage, Kind, Refusal, Room } from "../protocol/index.ts";

export const ENTRIES = ["create", "join", "seek", "daily", "challenge"] as const;

export type Entry = Extract<ClientMessage, { type: (typeof ENTRIES)[number] }>;
/** An entry that leads to a new room, and so may need the server's password. */
export type Opening = Exclude<Entry, { type: "join" }>;

const OPENS: Record<string, Kind> = { create: "plain", daily: "daily", challenge: "ghost" };

/** Whether this is the room asked for. News of another may still be on its way. */
export function leadsTo(entry: Entry, room: Room, me: string, lastLeft: string | null): boolean {
  if (entry.type === "join") return room.code.toUpperCase() === entry.room.toUpperCase();
  return room.kind === OPENS[entry.type] && room.host === me && room.code !== lastLeft;
}

export function wantsPassword(refusal: Refusal): boolean {
  return refusal.needs_password === true;
}
