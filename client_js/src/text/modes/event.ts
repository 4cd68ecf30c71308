// The words of an event that every page has. Those fetched on demand are in event-entrant.ts.
import type { EventProgress, Seat } from "../../protocol/index.ts";
import { counted, isolate, ordinal, raceTime } from "../index.ts";

export const say = {
  name: "Event heat",
  titles: { event: "Event", create: "Run an event", standings: "Standings" },
  backTo: (name: string) => `Back to ${isolate(name)}`,
  putOut: {
    removed: "The organiser has removed you from this event.",
    key_changed: "The organiser has made new private links. Ask them for one.",
  },
  renamed: (name: string) => `Your name in this event is now ${isolate(name)}.`,

  runOver: ({ time_ms, best, out_of_moves }: Seat) => {
    if (time_ms !== null) return `You finished in ${raceTime(time_ms)}`;
    return `${out_of_moves ? "No move left, on" : "Your run ended on"} ${counted(best, "card")}`;
  },

  round: (round: number, rounds: number) => `Round ${round} of ${rounds}`,
  racers: (count: number) => counted(count, "racer"),
  final: "The final",
  goThrough: (through: number, racers: number) => `Top ${through} of ${racers} go through`,
  inField: (place: number, racers: number) => `${ordinal(place)} of ${racers}`,
  leaderHas: (cards: number) => `The leader has ${counted(cards, "card")}`,
  goingThrough: (through: number) => `In the top ${through}: going through`,
  outsideTop: (through: number) => `Only the top ${through} go through`,
  needToPass: (cards: number) => `Get ${cards} cards to go through`,
  needToLead: (cards: number) => `Get ${cards} cards to lead the final`,
  leadingFinal: "You lead the final",
  trailingFinal: "Behind in the final",
  fieldPlace: "Your place in the field",
  closing: "Standings to follow",

  tally: ({ finished, done }: EventProgress, racers: number) =>
    `${finished} finished · ${Math.max(0, racers - done)} still racing`,
  leads: (name: string, score: string) => `${isolate(name)} leads the field: ${score}`,

  leave: "Leave the event",
  leaveQuestion: "Leave this event?",
  leaveWarnings: {
    entry: "Your name comes off the list. You can enter again while entry is open.",
    racing:
      "Your run stops here, and its best score counts. You get no more heats unless you come back.",
    later: "Your results so far stand. You get no more heats unless you come back.",
  },
  stay: "Stay",
  stopWatching: "Back to the event",
};
