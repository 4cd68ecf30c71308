import { counted, type Markup, raceTime, waitTime } from "../index.ts";

export const say = {
  name: "Daily deal",
  tab: "Daily",
  about: "One winnable deal a day, the same for everyone.",
  first: {
    play: "Play today's deal",
    stakes: "This try counts for the table, from the moment you see the cards.",
    notice: "This try counts for today.",
    standing: "Your daily standing",
  },
  later: {
    play: "Play again for fun",
    stakes: "You've had today's first try, so this one won't count.",
    notice: "Practice: only your first try counts.",
    standing: "Your first try stands",
  },
  afterMidnight: {
    notice: "Practice: this deal's day has ended.",
    standing: "This deal's day has ended",
  },
  running: {
    play: "Back to your try",
    stakes: "Your counted try is under way, and its clock is running.",
  },
  today: { title: "Today", empty: "No results yet. Set the time to beat." },
  yesterday: { title: "Yesterday", empty: "Nobody played yesterday." },
  load: { slow: "Fetching the daily table…", failed: "The daily table didn't load" },
  nextDeal: (seconds: number) => `Next deal in ${waitTime(seconds)}`,
  /** A daily deal's date is the same day wherever it is read. */
  day(date: string): string {
    const parts = { weekday: "long", day: "numeric", month: "long", timeZone: "UTC" } as const;
    return new Date(date).toLocaleDateString("en-GB", parts);
  },
  review: (place: number, unseen: Markup) => ["Review", unseen(` place ${place}`)],
  players: (count: number) => counted(count, "player"),
  reviewsOpen: (time: string) => `Reviews open at ${time} UTC, when the day's last try has ended.`,
  place: (place: number, players: number) => `#${place} of ${Math.max(players, place)}`,
  share: (date: string, rainbow: string, best: number, ms: number | null, place: string) =>
    ms === null
      ? `Rainbow Race daily ${date} ${rainbow} ${best}/52 cards, ${place}`
      : `Rainbow Race daily ${date} ${rainbow} Solved in ${raceTime(ms)}, ${place}`,
  copy: "Copy result",
  seeTable: "See the table",
  forFun: "This one was for fun, and didn't count.",
  standingFailed: "Your standing didn't load. Your try is safe.",
  again: "Try again, for practice",
  secret: "Today's cards are a secret",
  whySecret: "At the daily deal, only its player sees the cards.",
};
