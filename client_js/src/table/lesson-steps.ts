import {
  type Card,
  FOUNDATIONS,
  type PileName,
  rankName,
  rankOf,
  TABLEAU,
  type Variant,
} from "../rules/index.ts";
import { t } from "../text/index.ts";

export interface LessonStep {
  title: string;
  words: string;
  /** The piles that it is about, which are ringed. */
  piles: readonly PileName[];
}

/** What a first-timer needs to know of this game, for a deal with this base card. */
export function lessonSteps({ draw, redeals }: Variant, base: Card): LessonStep[] {
  const say = t.table.lesson;
  const ranks = [0, 1, 2].map((up) => rankName(rankOf(base) + up));
  return [
    { ...say.goal, piles: FOUNDATIONS },
    { ...say.foundations(ranks), piles: FOUNDATIONS },
    { ...say.piles, piles: TABLEAU },
    { ...say.reserve, piles: ["r"] },
    { ...say.stock(draw), piles: ["s", "w"] },
    { ...say.passes(redeals === null ? null : redeals + 1), piles: ["s"] },
  ];
}
