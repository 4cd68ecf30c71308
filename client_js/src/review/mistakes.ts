// The solver's verdicts, tied to the replay of the race.

import { advance, type Deal, type Game } from "../rules/index.ts";
import type { Analysis, Foresight, JudgedLine } from "./record.ts";
import { type Frame, type Replay, type Run, say } from "./replay.ts";
import { page } from "./words.ts";

/** How many steps of a winning line are put into words. Draws in a row are one step. */
const STEPS_TOLD = 3;

export interface Mistake {
  run: Run;
  /** The number of the move that lost the game. */
  move: number;
  before: Frame;
  after: Frame;
  /** The better move, and the rest of a win if the solver gave it. */
  better: string[];
  wins: boolean;
  foresight: Foresight | null;
}

/** Each racer's lines. A server of release 0.1 gives only the losing move of the last. */
export function judgedIn({ attempts, losing_moves }: Analysis, { runs }: Replay): JudgedLine[][] {
  return runs.map((run, seat) => {
    const move = losing_moves[seat];
    if (attempts || !move) return attempts?.[seat] ?? [];
    const bounds = { first: move, last: run.frames.length - 1 };
    const proof = { winnable_after: null, lost_after: move };
    const mistake = { move, better: null, line: null, foresight: null };
    return [{ attempt: 0, undone: false, outcome: "lost", ...bounds, ...proof, mistake }];
  });
}

/** In the order in which they were made. */
export function mistakesIn(judged: JudgedLine[][], { runs }: Replay): Mistake[] {
  const found = runs.flatMap((run, seat) =>
    (judged[seat] ?? []).flatMap(({ mistake }) => {
      if (!mistake) return [];
      const { move, line, foresight } = mistake;
      const [before, after] = [run.frames[move - 1], run.frames[move]];
      const better = (line ?? mistake.better)?.split(" ") ?? [];
      return before && after ? { run, move, before, after, better, wins: !!line, foresight } : [];
    }),
  );
  return found.sort((a, b) => a.after.step - b.after.step);
}

export const mistakeAt = (mistakes: Mistake[], run: Run | null, move: number) =>
  mistakes.find((each) => each.run === run && each.move === move);

/** The first steps of the better line, in a few words each. */
export function betterInWords(deal: Deal, { before, better }: Mistake): string[] {
  const steps: (string | number)[] = [];
  let game: Game = { position: before.position, before: null };
  for (const move of better) {
    const next = advance(deal, game, move);
    if (typeof next === "string") break;
    const draws = steps.at(-1);
    if (move !== "d") steps.push(say(deal, game.position, move, next.position));
    else if (typeof draws === "number") steps[steps.length - 1] = draws + 1;
    else steps.push(1);
    if (steps.length > STEPS_TOLD) break;
    game = next;
  }
  return steps
    .slice(0, STEPS_TOLD)
    .map((step) => (typeof step === "number" ? page.mistake.draws({ draws: step }) : step));
}

/** Why the racer could or could not have known. */
export function reasonFor(foresight: Foresight | null): string {
  const words = page.mistake;
  if (!foresight) return words.reasons.undecided;
  const { verdict, unseen, deals, played, better, undecided } = foresight;
  if (deals === 1 && verdict === "knowable") return words.allSeen({ butOne: unseen > 0 });
  if (undecided === deals) return words.reasons.undecided;
  const parts = [words.reasons[verdict], words.tally({ unseen, deals, played, better })];
  return [...parts, ...(undecided ? [words.unsettled({ deals: undecided })] : [])].join(" ");
}
