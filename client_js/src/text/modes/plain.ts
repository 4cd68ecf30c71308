import type { Settings } from "../../protocol/index.ts";
import { counted, t } from "../index.ts";

export const say = {
  loading: { slow: "Loading…", failed: "This page did not load" },
  raceBot: "Race a bot",
  raceFriend: "Race a friend",
  practise: "Practise alone",
  otherGames: "Practise another game",
  orPlay: "Or play",
  sameDeal: "Try this deal again",
  dealAgain: "Deal again",
  newSeries: "New series",
  nextRace: "Next race",
  takeSeat: "Take a seat",
  justWatch: "Just watch",
  reviewLast: "Review the last race",
  ready: "I'm ready",
  notReady: "I'm not ready",
  start: "Start now",
  alone: "Just you and the clock.",
  awaitingRacers: (free: number, more: boolean) =>
    `Waiting for ${counted(free, more ? "more racer" : "racer")}.`,
  awaitingAll: "The race starts when everyone is ready.",
  awaitingYou: "Everyone else is ready.",
  awaiting: (name: string) => `Waiting for ${name}.`,
  host: "Host",
  away: "Away",
  freeSeats: (count: number) => counted(count, "free seat"),
  addBot: "Add a bot",
  levels: {
    casual: ["Casual", "Takes its time and misses things. For your first races."],
    steady: ["Steady", "Plays soundly, at an even pace."],
    expert: ["Expert", "Quick, and plans ahead."],
  },
  aboutBots: "A bot sees only the cards that you would see.",
  inviteWatcher: "Let someone watch",
  invite: "Invite a friend",
  showCode: "Show code",
  hideCode: "Hide code",
  code: "Room code: ",
  concealed: "Hidden for streaming. Copying still works.",
  enlarge: "Enlarge the QR code",
  scan: "Scan to join",
  localLink:
    "This link opens only on this computer. To invite other devices, open the server by its network address.",
  stream: "Stream",
  streamLinks: "Links to watch and stream",
  streamTitle: "Watch and stream",
  copy: "Copy",
  spectatorLink: ["Spectator's link", "Watch without taking a seat."],
  overlay: ["Overlay", "A see-through scoreboard, for a browser source in OBS."],
  casterLink: ["Caster's link", "Secret: it sees every board live. Keep it from racers."],
  casterOverlay: ["Caster's overlay", "Secret too: the overlay, with no delay."],
  settings: "The race",
  howToPlay: "How to play",
  seed: {
    label: "Seed",
    help: "The same seed, of up to 64 characters, always deals the same cards.",
    submit: "Use this seed",
  },
  seedExample: "A word, or an earlier race's seed",
};

const spoiler = "Only “Scores only” stops a racer from watching as another guest.";

/** Each setting's label, and for one of its values, the value's name and what it means. */
export interface SettingText<Value> {
  label: string;
  option(value: Value): [name: string, about: string];
}

const ABOUT = {
  rainbow: "Turn one card at a time, with three passes. The one to start with.",
  "rainbow-fan": "As Rainbow, but piles move only as a whole, and the stock fills spaces.",
  canfield: "Turn three cards at a time, with as many passes as you like. The toughest.",
  easy: "Proven winnable, and kind to sound play.",
  medium: "Proven winnable, but it may take a few tries.",
  tricky: "Proven winnable. A hasty first try usually gets stuck, so look before you move.",
  hard: "Proven winnable, by a line that is hard to find.",
  random: "Nobody has checked it, so it may not be winnable.",
  custom: "Dealt from the host's own seed, so the host may know the cards. It may not be winnable.",
};

const BOARDS: Record<Settings["boards"], [string, string]> = {
  live: ["Live boards", `Every move as it is made. ${spoiler}`],
  delayed: ["30 s behind", `The whole race, half a minute late. ${spoiler}`],
  hidden: ["Scores only", `No cards until the race is over. ${spoiler}`],
};

export type Choices = Omit<Settings, "difficulty"> & { deal: Settings["difficulty"] | "custom" };

export const settingTexts: { [Name in keyof Choices]: SettingText<Choices[Name]> } = {
  variant: { label: "Game", option: (game) => [t.games[game], ABOUT[game]] },
  deal: {
    label: "Deal",
    option: (it) => [it === "custom" ? t.customDeal : t.deals[it], ABOUT[it]],
  },
  seats: {
    label: "Seats",
    option: (n) => [n === 1 ? "Practice" : counted(n, "racer"), "Everyone gets the same deal."],
  },
  series: {
    label: "Series",
    option: (wins) =>
      wins > 1
        ? [t.firstTo(wins), "The score starts again if someone new races."]
        : ["Single races", "No score is kept."],
  },
  seconds: {
    label: "Time limit",
    option: (seconds) => [t.duration(seconds), "If nobody finishes, the most cards home wins."],
  },
  undo: {
    label: "Undo and restart",
    option: (on) =>
      on ? ["Allowed", "Going back costs only time."] : ["Not allowed", "Every move is final."],
  },
  boards: { label: "Spectators see", option: (boards) => BOARDS[boards] },
  public: {
    label: "Who can join",
    option: (listed) =>
      listed
        ? ["Anyone", "The room is in this server's public list."]
        : ["Invited only", "Only people with the code."],
  },
};
