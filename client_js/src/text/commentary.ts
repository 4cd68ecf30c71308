// What a spectator is told about a race. It is written for someone who has never played.
import { counted, type Markup, raceTime } from "./format.ts";

const wholePercent = (points: number) => (points < 1 ? "<1%" : points > 99 ? ">99%" : `${points}%`);

export const commentary = {
  goal: (alone: boolean): string =>
    alone ? "The aim is to get 52 cards home" : "First to get 52 cards home wins",
  barTitle: (alone: boolean): string => (alone ? "Chance of finishing" : "Chance of winning"),
  percent: wholePercent,
  chance: (points: number, alone: boolean, optional: Markup) => [
    wholePercent(points),
    optional(alone ? " to finish" : " to win"),
  ],
  share: (name: string, points: number) => `${name} ${wholePercent(points)}`,
  bar: (title: string, shares: string[]) => `${title}: ${shares.join(", ")}`,
  reader: (name: string) => `${name} (you)`,

  headlines: {
    winning: (name: string) => `${name} is winning`,
    favourite: (name: string) => `${name} is the favourite`,
    close: "Too close to call",
    onCards: (name: string) => `${name} leads on cards`,
    level: "Nobody is ahead",
    willFinish: (name: string) => `${name} is likely to finish`,
    mayFinish: (name: string) => `${name} may finish`,
    wontFinish: (name: string) => `${name} is unlikely to finish`,
    alone: (name: string) => `${name} is racing the clock`,
  },

  /** Each follows a racer's name, in one of the `sentences`. */
  facts: {
    stuck: (undo: boolean): string => (undo ? "is stuck and must undo or start again" : "is stuck"),
    doubtful: (undo: boolean): string =>
      undo ? "will probably have to start again" : "is unlikely to finish",
    stopped: (cards: number) => `has stopped on ${counted(cards, "card")}`,
    shortOfTime: "is running out of time",
    idle: "has not moved for a while",
    offline: "is offline",
    restarted: "has started again",
    movesLeft: (moves: number) => `is about ${counted(moves, "move")} from the finish`,
    needsMore: (moves: number) => `needs about ${counted(moves, "move")}`,
    emptiedReserve: "has emptied the reserve, the hardest pile to clear",
    smallerReserve: (cards: number, theirs: number) =>
      `has less of the reserve left to clear, ${counted(cards, "card")} to ${theirs}`,
    betterBoard: "is likelier to finish without getting stuck",
    moreCards: (cards: number, theirs: number) => `has more cards home, ${cards} to ${theirs}`,
    bestScore: (cards: number) =>
      `has the best score so far, ${counted(cards, "card")}, which wins if nobody finishes`,
    faster: "is playing faster",
    playsOutBetter: "does better when the boards are played out from here",
    cardsHome: (cards: number) => `has ${counted(cards, "card")} home`,
    hadCardsHome: (cards: number) => `had ${counted(cards, "card")} home before going back`,
    gotThereFirst: (cards: number) => `was first to get ${counted(cards, "card")} home`,
    aheadOnCards: "has more cards home",
    wasAheadOnCards: "had more cards home earlier",
  },
  sentences: {
    one: (name: string, fact: string) => `${name} ${fact}.`,
    each: (fact: string) => `Each ${fact}.`,
    and: (name: string, fact: string, other: string) => `${name} ${fact}, and ${other}.`,
    but: (name: string, fact: string, other: string) => `${name} ${fact}, but ${other}.`,
    butRival: (name: string, fact: string, rival: string, other: string) =>
      `${name} ${fact}, but ${rival} ${other}.`,
  },

  badges: {
    stuck: "Stuck",
    emptiedReserve: "Reserve emptied",
    lastPass: "Last pass",
    restarted: (times: number) => (times > 1 ? `Restarted ×${times}` : "Restarted"),
    tookLead: "Took the lead",
    finished: (ms: number) => `Finished ${raceTime(ms)}`,
  },

  ticker: "What has happened",
  began: (alone: boolean): string =>
    alone ? "The clock started" : "Everyone starts with the same cards",
  events: {
    emptied_reserve: (name: string) => `${name} emptied the reserve, the hardest pile`,
    last_pass: (name: string) => `${name} began the last pass through the stock`,
    restarted: (name: string) => `${name} started again from the beginning`,
    stuck: (name: string) => `${name} got stuck, with no useful move`,
    took_lead: (name: string) => `${name} took the lead`,
    took_lead_on_cards: (name: string) => `${name} took the lead on cards`,
    finished: (name: string) => `${name} finished, with every card home`,
    stopped: (name: string) => `${name} stopped`,
  },
};
