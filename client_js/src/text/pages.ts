import { counted, type Markup, ordinal, waitTime } from "./format.ts";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

export const pages = {
  pitch: (together: Markup) => ["Solitaire, ", together("head to head.")],
  about: "Everyone gets the same winnable deal, and the first to clear it wins. No sign-up.",
  backToRace: "Back to your race",
  more: "More",
  joinByCode: "Join by code",
  codeOrLink: "Code or link",
  unreadableCode: "Type the code of a room or an event, or paste its link.",
  unknownCode: "No room has that code, and no event. Check it, or ask for a new link.",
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
  refused: "You can't join that room",
  // These two go by the refusal's `reason`.
  refusals: {
    unknown_code: "That room isn't here",
    too_many_spectators: "That room has all the spectators it can hold",
    wrong_key: "That caster's link doesn't work",
  } as Record<string, string>,
  noSeat: {
    no_seat_free: {
      title: "No seat is free just now",
      text: "You can watch the race, and take a seat when one comes free.",
    },
    race_begun: {
      title: "The race has begun",
      text: "You can watch it, and take a free seat when it's over.",
    },
  } as Record<string, { title: string; text: string }>,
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
  listingRule: (races: number, opponents: number) =>
    `To be listed, play ${counted(races, "rated race")}, against at least ${opponents} different people who aren't new here.`,
  loadLeaderboard: { slow: "Fetching the leaderboard…", failed: "The leaderboard didn't load" },
  topPlayers: "Top players",
  noLeaders: { title: "The top spot is open", text: "Be the first to be listed, and it's yours." },
  races: (count: number) => counted(count, "race"),
  yourRating: (rating: number | null) => `Your rating is ${rating}.`,
  needOpponents: (rating: number | null) =>
    `You're rated ${rating}. To be listed, race more people who aren't new here.`,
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
  figures: { rating: "Rating", wins: "Wins", races: "Races", practice: "Practice won" },
  wonOf: (wins: number, games: number) => `${wins}/${games}`,
  afterChange: " rating",
  bestTimes: "Best times",
  recent: "Recent races",
  empty: { title: "Nothing here yet", text: "Races are listed for 30 days after they are played." },
  reviewOpens: (seconds: number) => `review opens in ${waitTime(seconds)}`,
  reviewExpired: "review expired",
  whyNoGain:
    "A win gains nothing at over 5 moves a second, and less each time over the same opponent or over new players.",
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
