import type { EventSettings } from "../../protocol/index.ts";
import { counted, t } from "../index.ts";
import { say as standings } from "./event-standings.ts";
import { type SettingText, settingTexts } from "./plain.ts";

export const form = {
  title: "Run an event",
  about: "Up to 1,000 people race the same deals at once. They join with a code, on any device.",
  own: "Your events",
  kind: "Kind of event",
  presets: {
    class: ["Class", "A league of short, easy rounds. Each starts when you say."],
    stream: ["Stream", "A league that runs by itself, with the boards shown 30 s late."],
    cup: ["Cup", "A knockout on tricky deals, down to a final between two."],
  },
  name: "Name",
  nameExample: "Leave blank for a made-up one",
  more: "More",
  create: "Create the event",
  creating: "Creating…",
  save: "Save",
  saving: "Saving…",
  startTime: "Start time",
  aboutStart: "In your own time zone, up to 30 days ahead.",
  startsAt: (at: number) => `${standings.when(at)}. Everyone sees it in their own time zone.`,
  seeds: "Seeds",
  aboutSeeds:
    "One on each line, and one for each round. The same seed always deals the same cards.",
  seedsKept: "Your seeds are kept secret, even from this page. Leave this blank to keep them.",
  faults: {
    longName: (most: number) => `The name can have at most ${most} characters.`,
    shortKnockout: "A knockout needs at least 2 rounds.",
    noStart: "Choose a date and a time for the start.",
    pastStart: "That start time has passed. Choose a later one.",
    farStart: "The start can be at most 30 days ahead.",
    seedCount: (rounds: number, seeds: number) =>
      `Give one seed for each round. You have ${counted(rounds, "round")} and ${counted(seeds, "seed")}.`,
    longSeed: (round: number, most: number) =>
      `The seed for round ${round} is too long. A seed can have at most ${most} characters.`,
  },
};

export type Choices = Omit<EventSettings, "name" | "starts_at" | "difficulty"> & {
  deal: EventSettings["difficulty"] | "custom";
  scheduled: boolean;
};

const FORMATS = {
  league: "Everyone races every round, for points. Latecomers join the next round.",
  knockout: "Fewer go through each round, until two are left. Latecomers watch.",
};

const BOARDS: Record<EventSettings["boards"], [string, string]> = {
  hidden: ["Scores only", "No cards until the round is over. Best when racers share a room."],
  delayed: ["30 s behind", "Spectators see the boards half a minute late."],
  live: ["Live boards", "Spectators see every move, and so could a racer with a second screen."],
};

export const choiceTexts: { [Name in keyof Choices]: SettingText<Choices[Name]> } = {
  format: { label: "Format", option: (format) => [standings.formats[format], FORMATS[format]] },
  rounds: {
    label: "Rounds",
    option: (rounds) => [
      counted(rounds, "round"),
      "Each round is one deal, the same for everyone.",
    ],
  },
  seconds: {
    label: "Time limit",
    option: (seconds) => [t.duration(seconds), "A round ends sooner once everyone is done."],
  },
  break_seconds: {
    label: "Between rounds",
    option: (seconds) =>
      seconds === null
        ? ["Wait for me", "You start each round."]
        : [t.duration(seconds), "The next round starts by itself, unless you pause."],
  },
  scheduled: {
    label: "First round",
    option: (scheduled) =>
      scheduled
        ? ["At a set time", "It starts by itself, once at least two have entered."]
        : ["When I say", "You start it when everyone has entered."],
  },
  variant: settingTexts.variant,
  deal: {
    label: "Deals",
    option: (deal) =>
      deal === "custom"
        ? ["My own seeds", "Shown to all as custom deals. They may not be winnable."]
        : settingTexts.deal.option(deal),
  },
  undo: settingTexts.undo,
  boards: { label: "Spectators see", option: (boards) => BOARDS[boards] },
  made_up_names: {
    label: "Names",
    option: (madeUp) =>
      madeUp
        ? ["Made up", "Everyone is shown under a made-up name. Your list and your CSV have both."]
        : ["Their own", "Everyone is shown under the name they type. You can rename anyone."],
  },
  public: {
    label: "Who can join",
    option: (listed) =>
      listed
        ? ["Anyone", "The event is listed on this server's home page."]
        : ["Invited only", "Only people with the code."],
  },
};

export const say = {
  stage: {
    entry: () => "Before the first round",
    round: (round: number, rounds: number) => `Round ${round} of ${rounds}`,
    break: (round: number, rounds: number) => `After round ${round} of ${rounds}`,
    over: () => "The event is over",
  },
  start: (round: number) => `Start round ${round}`,
  startNow: (round: number) => `Start round ${round} now`,
  tooFew: (racers: number) =>
    `It takes two to start, and ${racers ? "only one has" : "nobody has"} entered.`,
  allLeft: "Everyone who could race has left. It can go on when someone comes back.",
  dealing: "Finding a deal that can be won…",
  ready: (racers: number) => `${counted(racers, "racer")} will get the cards.`,
  startsIn: (round: number, wait: string) => `Round ${round} starts by itself in ${wait}.`,
  overdue: "It starts by itself as soon as it can.",
  paused: "Paused. The next round waits for you.",
  pause: "Pause",
  pauseAfter: "Pause after this round",
  resume: "Resume",
  cardsIn: (seconds: number) => `Cards in ${seconds}`,
  timeLeft: "Time left: ",
  leaders: "Leaders",
  unsent: "Waiting for the server. What you asked for will be done when it answers.",
  endRound: "End the round",
  endingRound: (round: number) => ({
    title: `End round ${round} now?`,
    text: "Everyone still racing is stopped where they are, and the round counts.",
    answer: "Yes, end the round",
  }),
  endEvent: "End the event",
  endingEvent: {
    entry: "It ends without a round, and cannot be opened again.",
    round: "This round is stopped and counts, and the standings are then final.",
    break: "No more rounds are raced, and the standings are final.",
    title: "End the event now?",
    answer: "Yes, end the event",
  },
  standings: "Full standings",
  another: "Run another event",

  invite: "Invite",
  code: "Event code: ",
  projector: "Open the projector",
  closeEntry: "Close entry",
  openEntry: "Reopen entry",
  closed: "Entry is closed. Those who have entered can still come back.",
  watchOnly: "There is no round left to join, so anyone who comes now watches.",

  entrants: (count: number) => `Entrants (${count})`,
  raceToo: "Race too",
  stopRacing: "Stop racing",
  withdrawal: {
    title: "Stop racing?",
    league: "Your points stand, and you can come back for a later round.",
    knockout: "If the next round starts without you, you are out.",
    answer: "Yes, stop racing",
  },
  search: "Find a name",
  nobody: "Names appear here as people enter.",
  noMatch: "Nobody has that name.",
  showMore: (hidden: number) => `Show more (${hidden} to go)`,
  listFailed: "The list could not be fetched. Trying again…",
  ownName: "Own name: ",
  rename: (name: string) => `Rename ${name}`,
  renaming: {
    title: "Rename",
    label: "Name in this event",
    help: "Everyone sees this name, in this event only. Leave it blank to undo a renaming.",
    submit: "Save",
  },
  remove: (name: string) => `Remove ${name}`,
  removal: (name: string) => ({
    title: "Remove this entrant?",
    text: `${name} cannot come back, and the standings are worked out without them. To keep them from entering as someone new, close entry too.`,
    answer: "Remove",
  }),

  more: "Links and settings",
  settings: "Change settings",
  settingsTitle: "Settings",
  csv: ["Results", "For a spreadsheet, with everyone's own name too."],
  download: "CSV",
  copy: "Copy",
  organiserLink: [
    "Organiser's link",
    "Secret: it gives a second device, or a co-organiser, all these controls.",
  ],
  casterLink: [
    "Caster's view",
    "Secret: it sees the best heat's boards live. Keep it from racers.",
  ],
  overlay: ["Overlay", "Secret too: a see-through scoreboard, for a browser source in OBS."],
  newKeys: "New secret links",
  renewal: {
    title: "Make new secret links?",
    text: "The old ones stop working, casters are put out, and you are left as the only organiser. Entrants are not affected.",
    answer: "Make new links",
  },
  renewed: "The secret links are new. Copy them again.",
};
