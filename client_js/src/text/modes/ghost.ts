import { type Markup, raceTime, waitTime } from "../index.ts";

export const say = {
  name: "Ghost race",
  challenge: "Challenge a friend",
  challengeWith: (name: string) => `to race the ghost of ${name}`,
  aboutLink: "Whoever opens this link races your ghost: this run, move for move, on this deal.",
  finding: { title: "Finding the ghost…", text: "One moment." },
  failed: { title: "The ghost didn't load", text: "The server isn't answering." },
  withheld: (seconds: number) => ({
    title: seconds ? `This ghost comes out in ${waitTime(seconds)}` : "This ghost is on its way",
    text: "Until then, others may still be playing its deal or watching its race late. Stay here, and it comes by itself.",
  }),
  missing: {
    title: "There's no ghost here",
    text: "A ghost lasts for 30 days after its race. This one has gone, or its link is mistyped.",
  },
  heading: (name: string) => `Race ${name}'s ghost`,
  mark: (ms: number | undefined, best: number, game: string, bold: Markup) =>
    ms === undefined
      ? [bold(`${best} of 52`), `cards home in this deal of ${game}`]
      : [bold(raceTime(ms)), `to clear this deal of ${game}`],
  about: "You get the same cards, and the ghost repeats that run move for move. It's just for fun.",
  start: "Race the ghost",
  again: "Race the ghost again",
};
