// The event that this browser has entered, so that its home page can lead back there.
import type { Saved } from "../../platform/storage.ts";
import type { EventView } from "../../protocol/index.ts";

const KEY = "event";
/** Past an event's start, or the last news of it. */
const KEPT_MS = 3 * 3_600_000;

interface Entered {
  code: string;
  name: string;
  until: number;
}

function read(storage: Saved): Entered | null {
  try {
    return JSON.parse(storage.get(KEY) ?? "null");
  } catch {
    return null;
  }
}

export function rememberEvent(storage: Saved, event: EventView, now: number): void {
  const until = Math.max(now, event.next_at ?? 0) + KEPT_MS;
  storage.set(KEY, JSON.stringify({ code: event.code, name: event.settings.name, until }));
}

export function forgetEvent(storage: Saved, code: string): void {
  if (read(storage)?.code === code) storage.remove(KEY);
}

export function enteredEvent(storage: Saved, now: number): Entered | null {
  const entered = read(storage);
  return entered && entered.until > now ? entered : null;
}
