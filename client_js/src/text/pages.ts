import { counted, type Markup, ordinal } from "./format.ts";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

export const pages = {
  pitch: (together: Markup) => ["Solitaire, ", together("head to head.")],
  about: "Everyone gets the same winnable deal, and the first to clear it wins. No sign-up.",
  backToRace: "Back to your race",
  more: "More",
  joinByCode: "Join by code",
  codeOrLink: "Room code or link",
  unreadableCode: "Type the room's code, or paste its link.",
  join: "Join",
  watch: "Watch",
  liveNow: "Live now",
  liveFailed: "Live rooms didn't load.",
  showAll: (rooms: number) => `Show all ${rooms}`,
  showFewer: "Show fewer",
  seated: (taken: number, seats: number) => `${taken} of ${seats} seated`,
  versus: "vs",
  openTable: "An open table",
  joiningTitle: "Joining",
  joining: { title: "Finding your room…", text: "This should only take a moment." },
  refusedTitle: "Can't join",
  noSuchRoom: "That room isn't here",
  refused: "You can't join that room",
  full: {
    title: "No seat is free just now",
    text: "You can watch the race, and take a seat when one comes free.",
  },
  watchRace: "Watch the race",
  seatHeldTitle: "Your seat",
  seatHeld: {
    title: "You took a seat in this room",
    text: "Watching from this browser gives that seat up.",
  },
  backToSeat: "Back to your seat",
  giveUpSeat: "Give it up and watch",
  replacedTitle: "Open elsewhere",
  replaced: {
    title: "You're playing somewhere else",
    text: "Your seat has moved to a newer tab or device. Nothing is lost.",
  },
  playHere: "Play here",
  scoreboard: "Rainbow Race scoreboard",
  reserve: (cards: number | null) => `Reserve ${cards}`,
  upNext: "Up next",
  community: "Community",
  findRace: "Find a race",
  noAnswer: "The server isn't answering just now.",
  leaderboard: "Leaderboard",
  aboutLeaderboard: "The highest ratings here, won in quick matches.",
  loadLeaderboard: { slow: "Fetching the leaderboard…", failed: "The leaderboard didn't load" },
  topPlayers: "Top players",
  noLeaders: (races: number) => ({
    title: "The top spot is open",
    text: `Be the first to play ${races} quick matches against people, and it's yours.`,
  }),
  races: (count: number) => counted(count, "race"),
  yourRating: (rating: number | null) => `Your rating is ${rating}.`,
  ratedSoFar: (rating: number) => `You're rated ${rating}. `,
  toBeListed: (races: number, played: number) =>
    `Play ${counted(races, played ? "more rated race" : "rated race")} to be listed.`,
  tv: "TV",
  watchTv: "Watch TV",
  tvHeading: "Rainbow Race TV",
  leaveTv: "Leave TV",
  loadTv: { slow: "Fetching the programme…", failed: "The programme didn't load" },
  nothingOn: {
    title: "Nothing's on just yet",
    text: "Leave this open, and the next public race will appear by itself. It could be yours.",
  },
  nextCutsIn: "The next live race will cut in.",
  live: "Live",
  shownLate: (seconds: number, terms: string) => `Shown ${seconds} seconds late · ${terms}`,
};

export const profile = {
  title: "Profile",
  own: "Your profile",
  load: { slow: "Fetching the profile…", failed: "The profile didn't load" },
  missing: {
    title: "There's no such player",
    text: "They may have deleted their data, or the link may be mistyped.",
  },
  unrated: "Unrated until a first quick match",
  ratedRaces: (count: number) => counted(count, "rated race"),
  figures: { rating: "Rating", wins: "Wins", races: "Races" },
  afterChange: " rating",
  bestTimes: "Best times",
  recent: "Recent races",
  empty: { title: "Nothing here yet", text: "Races are listed for 30 days after they are played." },
  expired: "review expired",
  stillSecret: "review opens when the day ends",
  outcomes: {
    solved: "Solved",
    unfinished: "Unfinished",
    won: "Won",
    drawn: "Drawn",
    lost: "Lost",
  },
  practice: "Practice",
  race: "Race",
  placed: (place: number, racers: number) => `${ordinal(place)} of ${racers}`,
  ago(ms: number): string {
    if (ms < MINUTE) return "just now";
    if (ms < HOUR) return `${Math.floor(ms / MINUTE)} min ago`;
    if (ms < DAY) return `${counted(Math.floor(ms / HOUR), "hour")} ago`;
    return `${counted(Math.floor(ms / DAY), "day")} ago`;
  },
  identity: "Your identity",
  aboutIdentity: "There is no password: this browser is what knows you.",
  otherDevice: "Use on another device",
  linkWarning: (bold: Markup) => [
    bold("Whoever has this link is you."),
    " They can play as you and delete your data, so keep it out of chats and off streams.",
  ],
  aboutLink: "Scan or open it there, and your name, rating and races go with you.",
  showLink: "Show it",
  hideLink: "Hide it",
  delete: "Delete my data",
  deleteQuestion: "Delete your data?",
  deleteWarning:
    "Your name, rating, best times and places in the tables go for good, on every device. Your past races will say “Anonymous”, and this browser will forget you.",
  keep: "Keep it",
  deleteForGood: "Delete for good",
  deleting: "Deleting…",
  deleteWaits: "Waiting for the server. Keep this page open until it answers.",
  deleted: "Your data is deleted. You're a new guest now.",
  unknownLink: (name: string) => ({
    title: "That link isn't known here",
    text: `It may be cut short, or its player may have been deleted. Nothing has changed: you're still ${name}.`,
  }),
  uncheckedLink: (name: string) => ({
    title: "No answer yet",
    text: `The server couldn't check your link just now. Nothing has changed: you're still ${name}.`,
  }),
  ok: "OK",
  switchQuestion: "Switch player?",
  switchOffer: (other: string, own: string, races: number, bold: Markup) => [
    ["This link is for ", bold(other), ", but on this device you're ", bold(own)],
    `, with ${counted(races, "race")}.`,
  ],
  switchWarning:
    "The two can't be merged. Once you switch, only your present private link leads back.",
  copyPresentLink: "Copy my present link",
  stay: "Stay as I am",
  switch: "Switch",
  switched: (name: string) => `You're ${name} on this device.`,
};
