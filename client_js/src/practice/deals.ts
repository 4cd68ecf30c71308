// The deals that a page can give with no server. scripts/practice_deals.py finds and proves them.
import type { Saved } from "../platform/storage.ts";
import type { VariantName } from "../protocol/index.ts";
import STEPS from "./deals.json" with { type: "json" };
import type { PracticeGame } from "./transport.ts";

/** Each seed is `practice-<number>`. The list has the step from each number to the next. */
export function practiceSeeds(variant: VariantName): string[] {
  let number = 0;
  return STEPS[variant].split(" ").map((step) => {
    number += Number(step);
    return `practice-${number}`;
  });
}

/** A game on this browser's next deal. None comes again until it has had them all. */
export function nextDeal(storage: Saved, variant: VariantName): PracticeGame {
  const key = `dealt.${variant}`;
  const dealt = Math.abs(Number.parseInt(storage.get(key) ?? "", 10)) || 0;
  storage.set(key, String(dealt + 1));
  const seeds = practiceSeeds(variant);
  return {
    race: `${variant}/${dealt}`,
    variant,
    seed: seeds[dealt % seeds.length] ?? "",
    moves: [],
  };
}
