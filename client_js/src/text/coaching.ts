// What a review teaches: mistakes, practice, the time spent, and chances.
import { counted, raceTime } from "./format.ts";

/** A length of time, short ones in seconds. */
const span = (ms: number) => (ms < 60_000 ? `${(ms / 1000).toFixed(1)} s` : raceTime(ms));
const against = (own: string, theirs: string | number | undefined) =>
  theirs === undefined ? own : `${own}, against ${theirs}`;

export const coaching = {
  attempts: {
    label: (name: string) => `Tries by ${name}`,
    numbered: (attempt: number, said: string) => `Try ${attempt}: ${said}`,
    won: "Won",
    restarted: "Restarted while a win was still possible",
    ended: "A win was still possible at the end",
    lostAfter: (move: number) => `No way to win after move ${move}`,
    undone: (move: number) => `No way to win after move ${move}, until it was undone`,
    lostBetween: (from: number, to: number) =>
      `Lost on one of moves ${from} to ${to}; the search could not tell which`,
    lostBy: (move: number) => `No way to win by move ${move}, and perhaps none from the deal`,
    lostAtDeal: "No way to win from the deal",
    undecided: "The search could not tell whether a win was still possible",
    showAll: (lines: number) => `Show all ${lines}`,
    showFewer: "Show fewer",
    notJudged: (tries: number) =>
      `${tries} shorter ${tries === 1 ? "try was" : "tries were"} not judged: there were too many.`,
  },
  mistake: {
    label: "Mistake",
    title: (move: number) => `Move ${move}`,
    why: "Why?",
    played: (move: string) => `Played: ${move}. No way to win after it.`,
    better: ([first, ...rest]: string[]) =>
      rest.length
        ? `Better: ${first}. Then ${rest.join(", ")}, and on to a win.`
        : `Better: ${first}, which keeps a win possible.`,
    draws: (draws: number) => (draws > 1 ? `Draw ${draws} times` : "Draw"),
    verdicts: {
      knowable: "Could have known",
      unlucky: "Unlucky",
      unclear: "Hard to say",
      undecided: "Not decided",
    },
    reasons: {
      knowable: "The cards seen by then favoured the better line.",
      unlucky: "On the cards seen by then, it was about as good as any move.",
      unclear: "The cards seen by then did not clearly favour the better line.",
      undecided: "The search could not tell whether the cards seen by then gave this away.",
    },
    allSeen: (unseen: number) =>
      `Every card ${unseen ? "but one " : ""}had been seen by then, so it could be worked out.`,
    tally: (unseen: number, deals: number, played: number, better: number) =>
      `In ${deals} orders of the ${unseen} unseen cards, a win was found in ${played} after this move and ${better} after the better line.`,
    unsettled: (deals: number) => `${deals} ${deals === 1 ? "was" : "were"} not settled.`,
    seeWin: "See it win",
    next: "Next mistake",
    close: "Back to the charts",
  },
  practice: {
    title: "Practice",
    open: "Play from here",
    from: (name: string, played: number) =>
      played ? `${name}'s board after move ${played}` : "From the deal",
    score: (score: number) => `${score} of 52 · counts for nothing`,
    won: "You won it from here",
    again: "Start over",
    back: "Back to the review",
    noPlace: "That race has no such position to play from",
  },
  time: {
    title: "Where the time went",
    whose: "Racer",
    finished: (name: string, ms: number) => `${name} finished in ${span(ms)}.`,
    reached: (name: string, best: number, ms: number) =>
      `${name} raced for ${span(ms)}, and reached ${best} of 52.`,
    noCard: (name: string) => `${name} got no card home.`,
    behind: (name: string, winner: string, ms: number) =>
      `${name} finished ${span(ms)} behind ${winner}.`,
    fellShort: (name: string, winner: string, best: number, winnerMs: number, ms: number) =>
      `${winner} had ${best} cards home after ${span(winnerMs)}. ${name} ended with no more than that, ${span(Math.abs(ms))} ${ms < 0 ? "sooner" : "later"}.`,
    most: {
      restarts: "Tries that were thrown away cost the most.",
      undone: "Moves that were undone cost the most.",
      pauses: "Long pauses cost the most.",
      moves: "Extra moves cost the most.",
      pace: "A slower pace cost the most.",
      after: "The time that brought no further card cost the most.",
    },
    parts: {
      restarts: "Tries thrown away",
      undone: "Moves undone",
      pauses: "Long pauses",
      moves: "Moves that stood",
      pace: "Pace",
      after: "No further card",
    },
    details: {
      restarts: (own: number, theirs?: number) => against(counted(own, "restart"), theirs),
      undone: (own: number, theirs?: number) => against(counted(own, "move"), theirs),
      pauses: (own: number, theirs?: number) => against(counted(own, "pause"), theirs),
      moves: (own: number, theirs?: number) => against(counted(own, "move"), theirs),
      pace: (own: number, theirs = 0) =>
        against(`${(own / 1000).toFixed(2)} s a move`, (theirs / 1000).toFixed(2)),
      after: (best: number) => `after reaching ${best}`,
    },
    total: "In all",
    span,
    difference: (ms: number) => `${ms < 0 ? "−" : "+"}${span(Math.abs(ms))}`,
  },
  chances: {
    title: (alone: boolean): string => (alone ? "Chance of finishing" : "Chance of winning"),
    waiting: "Working out the chances…",
    percent: (chance: number) => `${Math.round(chance * 100)}%`,
  },
};
