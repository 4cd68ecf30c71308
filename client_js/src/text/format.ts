// How times, places and results are put to a person.
import type { Kind, Room, Seat, Settings, VariantName } from "../protocol/index.ts";

export const GAMES: Record<VariantName, { name: string; about: string }> = {
  rainbow: {
    name: "Rainbow",
    about: "Turn one card at a time, with three passes. The one to start with.",
  },
  "rainbow-fan": {
    name: "Rainbow Fan",
    about: "As Rainbow, but piles move only as a whole, and the stock fills spaces.",
  },
  canfield: {
    name: "Canfield",
    about: "Turn three cards at a time, with as many passes as you like. The toughest.",
  },
};

export const DEALS: Record<Settings["difficulty"], { name: string; about: string }> = {
  easy: { name: "Easy deal", about: "Proven winnable, and kind to sound play." },
  medium: { name: "Medium deal", about: "Proven winnable, but it may take a few tries." },
  hard: { name: "Hard deal", about: "Proven winnable, by a line that is hard to find." },
  random: { name: "Any shuffle", about: "Nobody has checked it, so it may not be winnable." },
};

const OCCASIONS: Record<Kind, string> = {
  plain: "",
  match: "Quick match",
  daily: "Daily deal",
  ghost: "Ghost race",
};

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function ordinal(place: number): string {
  const teen = Math.floor(place / 10) % 10 === 1;
  return place + ((teen ? null : ["st", "nd", "rd"][(place % 10) - 1]) ?? "th");
}

export function clockTime(seconds: number): string {
  const whole = Math.max(0, Math.floor(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** A finishing time, to the tenth that can part two racers. */
export function raceTime(ms: number): string {
  return `${clockTime(ms / 1000)}.${Math.floor(ms / 100) % 10}`;
}

export function duration(seconds: number): string {
  return seconds % 60 === 0 ? counted(seconds / 60, "minute") : counted(seconds, "second");
}

export function terms(settings: Settings, custom: boolean, kind: Kind = "plain"): string {
  const { variant, difficulty, seconds, undo, series } = settings;
  const parts = [
    OCCASIONS[kind],
    series > 1 && `First to ${series}`,
    GAMES[variant].name,
    (kind === "plain" || kind === "match") && (custom ? "Custom deal" : DEALS[difficulty].name),
    duration(seconds),
    !undo && "No undo",
  ];
  // A line may break between the terms, but not inside one.
  return parts.flatMap((part) => (part ? part.replaceAll(" ", "\u00a0") : [])).join(" · ");
}

export function termsOfRoom({ settings, custom, kind }: Room): string {
  return terms(settings, custom, kind);
}

/** Fences a name inside a sentence, so that a right-to-left one cannot reorder the words. */
export function isolate(name: string): string {
  return `\u2068${name}\u2069`;
}

/** A racer in a sentence. The server's own bots say what they are in their names. */
export function called({ name, bot, level, ghost }: Seat): string {
  if (ghost) return `${isolate(name)}'s ghost`;
  return bot && !level ? `${isolate(name)} (bot)` : isolate(name);
}

/** What to say of a racer who is not simply playing on. */
export function standing(seat: Seat): string | null {
  if (seat.time_ms !== null) return raceTime(seat.time_ms);
  if (seat.left) return "Left";
  if (seat.status === "stopped") return "Stopped";
  return seat.connected ? null : "Offline";
}

/** The result in a line and a reason, for the viewer `me`. */
export function verdict(room: Room, me: string): { headline: string; reason: string } {
  const winner = room.seats.find((seat) => seat.player === room.winner);
  const [first] = room.seats;
  if (room.outcome === "called_off") {
    return { headline: "Called off", reason: "Someone made no move in time, so it isn't rated." };
  }
  if (winner) {
    const prize = room.series_winner === winner.player ? " the series" : "";
    const headline = winner.player === me ? `You win${prize}!` : `${called(winner)} wins${prize}`;
    return winner.time_ms === null
      ? { headline, reason: `Nobody finished, so it goes on cards: ${winner.best} of 52.` }
      : { headline, reason: `All 52 cards home in ${raceTime(winner.time_ms)}.` };
  }
  if (room.outcome === "draw") {
    return { headline: "It's a draw", reason: "Nobody finished, and first place is shared." };
  }
  return { headline: "Not this time", reason: `${first?.best ?? 1} of 52 cards made it home.` };
}
