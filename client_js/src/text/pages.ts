// How careers and the daily deal are put to a person.

import type { DailyRow, Day, PastRace } from "../pages/api.ts";
import { counted, ordinal, raceTime } from "./format.ts";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const BANDS = ["🟥", "🟧", "🟨", "🟩", "🟦", "🟪"];

export function ago(ms: number): string {
  if (ms < MINUTE) return "just now";
  if (ms < HOUR) return `${Math.floor(ms / MINUTE)} min ago`;
  if (ms < DAY) return `${counted(Math.floor(ms / HOUR), "hour")} ago`;
  return `${counted(Math.floor(ms / DAY), "day")} ago`;
}

export function timeLeft(seconds: number): string {
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** A daily deal's date, which is the same day wherever it is read. */
export function dayName(date: string): string {
  const parts = { weekday: "long", day: "numeric", month: "long", timeZone: "UTC" } as const;
  return new Date(date).toLocaleDateString("en-GB", parts);
}

export function score({ best, time_ms }: Pick<DailyRow, "best" | "time_ms">): string {
  return time_ms === null ? counted(best, "card") : raceTime(time_ms);
}

export function placeAmong({ place }: DailyRow, { players }: Pick<Day, "players">): string {
  return `#${place} of ${Math.max(players, place)}`;
}

export function howItWent({ outcome, racers, won, place, time_ms }: PastRace): string {
  if (outcome === "called_off") return "Called off";
  if (racers === 1) return time_ms === null ? "Unfinished" : "Solved";
  if (won) return "Won";
  if (outcome === "draw" && place === 1) return "Drawn";
  return racers > 2 && place ? `${ordinal(place)} of ${racers}` : "Lost";
}

export function occasion({ kind, racers }: PastRace): string {
  if (kind === "plain") return racers === 1 ? "Practice" : "Race";
  return { match: "Quick match", daily: "Daily deal", ghost: "Ghost race" }[kind] ?? "Race";
}

/** A try as text to pass on. It names no card, and only a finish completes the rainbow. */
export function shareLine(row: DailyRow, day: Pick<Day, "date" | "players">, link: string): string {
  const earned = Math.floor((row.best * BANDS.length) / 52);
  const rainbow = BANDS.map((band, index) => (index < earned ? band : "⬜")).join("");
  const feat = row.time_ms === null ? `${row.best}/52 cards` : `Solved in ${score(row)}`;
  return `Rainbow Race daily ${day.date} ${rainbow} ${feat}, ${placeAmong(row, day)} ${link}`;
}
