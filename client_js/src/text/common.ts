import { counted, raceTime } from "./format.ts";

export const common = {
  product: "Rainbow Race",
  title: (screen: string) => `${screen} · Rainbow Race`,
  cancel: "Cancel",
  close: "Close",
  copied: "Copied",
  copyBlocked: "Copying is blocked",
  copyLink: "Copy link",
  goHome: "Go to the home page",
  qrCode: "QR code of the link",
  share: "Share",
  shareFailed: "Can't share",
  tryAgain: "Try again",
  you: "You",
  bot: "Bot",
  ghost: "Ghost",
  botName: (name: string) => `${name} (bot)`,
  ghostName: (name: string) => `${name}'s ghost`,
  outOf52: (cards: number) => `${cards} of 52`,
  score: ({ best, time_ms }: { best: number; time_ms: number | null }) =>
    time_ms === null ? counted(best, "card") : raceTime(time_ms),
  duration: (seconds: number) =>
    seconds % 60 === 0 ? counted(seconds / 60, "minute") : counted(seconds, "second"),
  firstTo: (wins: number) => `First to ${wins}`,
  noUndo: "No undo",
  customDeal: "Custom deal",
  games: { rainbow: "Rainbow", "rainbow-fan": "Rainbow Fan", canfield: "Canfield" },
  deals: {
    easy: "Easy deal",
    medium: "Medium deal",
    tricky: "Tricky deal",
    hard: "Hard deal",
    random: "Any shuffle",
  },
};

export const session = {
  reconnecting: "Reconnecting…",
  storeAway: "Waiting for the server…",
  updated: "Rainbow Race has been updated.",
  reload: "Reload",
  notNow: "Not now",
  noLongerInRoom: "You are no longer in that room.",
  endedWhileAway: "The race ended while you were away.",
  lastRace: (headline: string) => `Last race: ${headline}${headline.endsWith("!") ? "" : "."}`,
  seeReview: "See how it went",
  changeName: "Change your name: ",
  nameQuestion: "What should we call you?",
  name: {
    label: "Your name",
    help: "Everyone in your room sees it. Leave it blank, and we'll pick one.",
    submit: "Save",
  },
  nameTooLong: (most: number) => `A name can have at most ${most} characters.`,

  hasPassword: "This server has a password",
  password: {
    label: "Password",
    help: "You need it to start a race, but not to join or watch one.",
    submit: "Continue",
  },
  wrongPassword: "That isn't the password. Ask whoever runs this server.",
};
