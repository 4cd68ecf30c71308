import type { RoundPlace } from "../../protocol/index.ts";
import { clockTime, counted, isolate, ordinal, t } from "../index.ts";
import { say as event } from "./event.ts";
import { say as standings } from "./event-standings.ts";

export const say = {
  ...event,

  finding: { title: "Finding the event…", text: "This should only take a moment." },
  refused: "You can't open this event",
  // These go by the refusal's `reason`.
  refusals: {
    unknown_code: "That event isn't here",
    removed: "You are no longer in this event",
    wrong_key: "That private link doesn't work",
    key_changed: "That private link has ended",
  } as Record<string, string>,
  withoutKey: "Go on without it",

  yourName: "Your name",
  enter: "Enter",
  entering: "Entering…",
  keepName: (name: string) => `Everyone sees it. Leave it blank to be ${isolate(name)}.`,
  madeUpNames: "Only the organiser sees it. You'll race under a made-up name.",
  lateEntry: (round: number) => `It has begun, but you can race from round\u00a0${round}.`,
  justWatch: "Just watch",
  watchBoards: "Watch the leading heat",
  watching: "You're watching",
  joinIn: "Enter the event",
  noEntry: {
    over: "This event is over",
    out: "You're out of this knockout",
    knockout: "This knockout has begun",
    lastRound: "The last round has begun",
    closed: "Entry is closed",
  },
  mayWatch: "It's too late to race, but you can follow it here.",
  youLeft: "You left this event",
  pointsStand: "Your results so far stand.",
  comeBack: "Come back in",
  elsewhere: "You entered on another tab or device",

  entered: "You're in!",
  racingAs: (name: string) => `Racing as ${isolate(name)}`,
  madeUpName: (name: string) => `Your made-up name is ${isolate(name)}`,
  stayHere: "Stay on this page. Your cards will come by themselves.",
  fromRound: (round: number) => `You race from round\u00a0${round}. Stay on this page.`,
  noHeat: "You have no heat in this round.",
  seating: "Taking you to your heat…",
  through: "You're through!",
  out: "You're out",
  won: "You won!",
  sharedWin: "You share first place!",
  didNotRace: "You made no move in any round.",
  placed: (place: number, entrants: number) => `You're ${ordinal(place)} of ${entrants}`,
  came: (place: number, entrants: number) => `You came ${ordinal(place)} of ${entrants}`,
  points: (points: number, behind: number | null) =>
    counted(points, "point") + (behind ? `, ${behind} behind the next place up` : ""),
  soFar: (place: string, outlook?: string) => `${place} so far.${outlook ? ` ${outlook}.` : ""}`,
  run: (round: number, run: RoundPlace, scored: boolean) =>
    [`Round ${round}: ${ordinal(run.place)}`, t.score(run)]
      .concat(scored ? `+${counted(run.points, "point")}` : [])
      .join(" · "),
  review: "Review your run",
  sealed: "Your review opens when the round is over.",

  next: {
    paused: "The organiser has paused the event",
    dealing: t.race.dealing,
    organiser: (round: number) => `Round ${round} starts when the organiser is ready`,
    timed: (round: number, seconds: number) =>
      `Round ${round} starts in ${standings.wait(seconds)}`,
    now: (round: number) => `Round ${round} is about to start`,
    tooFew: "It starts once a second person has entered",
  },
  timeLeft: (round: string, seconds: number) => `${round} · ${clockTime(seconds)} left`,

  inSoFar: (count: number) => `${count} in so far`,
  thisRound: "This round",
  nobodyMoved: "Nobody has moved yet.",
  allStandings: "Full standings",
  featured: (round: string, stakes: string) => `${round} · ${stakes}`,

  learn: "How to play",
  practise: "Practise",
  practice: {
    title: "Practice deal",
    back: "Back to the event",
    another: "New deal",
  },

  leaving: "Leaving…",
};
