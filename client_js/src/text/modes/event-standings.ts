import type { EventRow, EventSettings, RoundPlace } from "../../protocol/index.ts";
import { clockTime, counted, ordinal, t } from "../index.ts";

const FORMATS = { league: "League", knockout: "Knockout" };

export const say = {
  title: "Standings",
  podium: "Podium",
  formats: FORMATS,
  terms: (settings: EventSettings, custom: boolean) =>
    [
      FORMATS[settings.format],
      `${counted(settings.rounds, "round")} of ${t.duration(settings.seconds)}`,
      t.games[settings.variant],
      custom ? "Custom deals" : t.deals[settings.difficulty],
      ...(settings.undo ? [] : [t.noUndo]),
    ]
      // A line may break between the terms, but not inside one.
      .map((term) => term.replaceAll(" ", "\u00a0"))
      .join(" · "),
  entrants: (count: number) => counted(count, "entrant"),
  points: (points: number) => counted(points, "point"),
  through: "Through",
  out: "Out",
  left: "Left",
  sharedPlace: (place: number) => `Joint ${ordinal(place)}`,
  andMore: (count: number) => `and ${count} more`,
  moved: (places: number) => `${places > 0 ? "Up" : "Down"} ${counted(Math.abs(places), "place")}`,
  round: (round: number) => `Round ${round}`,
  notRaced: "Did not race",
  run: (run: RoundPlace) => `${ordinal(run.place)} · ${t.score(run)}`,
  reviewOf: (name: string) => `Review of ${name}'s run: `,
  ownPlace: ({ place }: EventRow, entrants: number) => `You are ${ordinal(place)} of ${entrants}.`,
  ownFinalPlace: ({ place }: EventRow, entrants: number) =>
    `You came ${ordinal(place)} of ${entrants}.`,
  findOwn: "Go to your row",
  stage: {
    entry: () => "It has not begun yet.",
    round: (round: number, rounds: number) => `Round ${round} of ${rounds} is on.`,
    break: (round: number, rounds: number) => `After round ${round} of ${rounds}.`,
    over: (round: number, rounds: number) => {
      if (round === 0) return "It ended before its first round.";
      return round < rounds
        ? `Final standings, after ${counted(round, "round")}.`
        : "Final standings.";
    },
  },
  nobody: "Nobody has entered.",
  aboutRuns: "Each result opens that run's review.",
  goToEvent: "Go to the event",
  csv: "Download CSV",
  loading: { slow: "Fetching the standings…", failed: "The standings did not load" },
  stale: "The server is not answering, so these may be out of date.",
  missing: {
    title: "No event has that code",
    text: "Check the link. An event's standings are kept for as long as this server keeps its races.",
  },

  spread: "Cards home, across the field",
  spreadBar: (from: number, to: number, racers: number) =>
    `${from === to ? "Finished" : `${from} to ${to} cards`}: ${racers}`,
  line: (best: number) =>
    best === 52 ? "It takes a finish to go through" : `The line is at ${counted(best, "card")}`,
  tally: { racing: "Racing", finished: "Finished", stopped: "Stopped" },
  late: (ms: number) => `Shown ${Math.round(ms / 1000)} s late`,
  goThrough: (through: number, racers: number) =>
    through === 1 ? "The final: the winner takes the event" : `${through} of ${racers} go through`,
  when: (at: number) =>
    new Date(at).toLocaleString("en-GB", {
      weekday: "short",
      day: "numeric",
      month: "short",
      hour: "2-digit",
      minute: "2-digit",
      timeZoneName: "short",
    }),
  /** A wait of any length, as exactly as is useful. */
  wait(seconds: number) {
    const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
    if (hours >= 48) return counted(Math.floor(hours / 24), "day");
    if (hours >= 1) return `${hours} h ${minutes % 60} min`;
    return clockTime(seconds);
  },
};

export const home = {
  run: "Run an event",
  events: "Events",
  enter: "Enter",
  watch: "Watch",
  entryOpen: "Waiting to start",
  startsAt: (at: number) => `Starts ${say.when(at)}`,
  round: (round: number, rounds: number) => `Round ${round} of ${rounds}`,
};
