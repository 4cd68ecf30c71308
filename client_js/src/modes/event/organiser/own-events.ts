// The events that this browser has organised. An unlisted one is otherwise found only by its code.
import type { Saved } from "../../../platform/storage.ts";
import type { EventView } from "../../../protocol/index.ts";

const KEY = "organised";
const MOST = 8;
/** Past an event's start, or the last look at it. */
const KEPT_MS = 7 * 24 * 3_600_000;

interface OwnEvent {
  code: string;
  name: string;
  until: number;
}

/** The latest seen comes first. */
export function ownEvents(storage: Saved, now: number): OwnEvent[] {
  try {
    return (JSON.parse(storage.get(KEY) ?? "[]") as OwnEvent[]).filter(({ until }) => until > now);
  } catch {
    return [];
  }
}

export function keepOwnEvent(storage: Saved, { code, settings }: EventView, now: number): void {
  const until = Math.max(now, settings.starts_at ?? 0) + KEPT_MS;
  const others = ownEvents(storage, now).filter((other) => other.code !== code);
  const events = [{ code, name: settings.name, until }, ...others];
  storage.set(KEY, JSON.stringify(events.slice(0, MOST)));
}
