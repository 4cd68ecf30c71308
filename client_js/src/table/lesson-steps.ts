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
  const rank = (up: number) => rankName(rankOf(base) + up);
  const foundations = say.foundations.words({ first: rank(0), second: rank(1), third: rank(2) });
  const passes =
    redeals === null ? say.passes.endless : say.passes.limited({ passes: redeals + 1 });
  return [
    { ...say.goal, piles: FOUNDATIONS },
    { ...say.foundations, words: foundations, piles: FOUNDATIONS },
    { ...say.piles, piles: TABLEAU },
    { ...say.reserve, piles: ["r"] },
    { ...say.stock, words: say.stock.words({ cards: draw }), piles: ["s", "w"] },
    { title: say.passes.title, words: passes, piles: ["s"] },
  ];
}
