// An event's messages, as an entrant gets them.
import { room, seat } from "./fakes.ts";

export const CODE = "EFH347";
const LEAGUE = { name: "Cup", format: "league", rounds: 3, seconds: 300, boards: "live" };
export const KNOCKOUT = { ...LEAGUE, format: "knockout" };

export function entrant(change = {}) {
  const standing = { place: 1, points: 0, rounds: [], out: false, away: false };
  return { player: "me", name: "Ada", ...standing, ...change };
}

export function eventView(change = {}) {
  return {
    ...{ type: "event", code: CODE, settings: LEAGUE, phase: "entry", round: 0, table: [] },
    ...{ entrants: 8, racers: 8, through: null, closed: false, paused: false, dealing: false },
    ...{ next_at: null, starts_at: null, you: null, behind: null, heat: null, keys: null },
    ...change,
  };
}

export function progress(change = {}) {
  const own = { place: null, going_through: null };
  return { type: "event_progress", round: 1, leaders: [], line: null, ...own, ...change };
}

export function heat(code: string, change = {}) {
  const seats = [seat("me", { status: "racing" }), seat("Bo", { status: "racing" })];
  const race = { phase: "racing", race: `race-${code}`, starts_at: 0, ends_at: 300_000 };
  return room({ code, kind: "event", part_of: CODE, role: "racer", seats, ...race, ...change });
}
