import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Board, VariantName } from "../protocol/index.ts";
import { type PileName, variantNamed } from "../rules/index.ts";
import { t } from "../text/index.ts";
import { Button, Sheet } from "../ui/index.ts";
import { Felt } from "./felt.ts";
import { lessonSteps } from "./lesson-steps.ts";
import { follow } from "./next-scene.ts";
import "./lesson-sheet.css";

/** A made-up game, a few moves in, with a King on an Ace. */
const EXAMPLE: Omit<Board, "redeals"> = {
  base: "7S",
  foundations: [0, 0, 1, 3],
  tableau: [["2H", "AC", "KD"], ["JC", "TH"], ["4S"], ["6D", "5C"]],
  reserve: 9,
  reserve_top: "7D",
  stock: 28,
  waste: ["3C", "QH", "9C"],
};

function ExampleTable({ variant, piles }: { variant: string; piles: readonly PileName[] }) {
  const element = useRef<HTMLDivElement>(null);
  const felt = useRef<Felt | null>(null);
  useLayoutEffect(() => {
    if (!element.current) return;
    const game = variantNamed(variant);
    felt.current = new Felt(element.current);
    felt.current.show(follow(game, null, { ...EXAMPLE, redeals: game.redeals }));
    return () => felt.current?.close();
  }, [variant]);
  useLayoutEffect(() => felt.current?.ring(piles));
  return <div ref={element} class="felt watch-table" role="img" aria-label={t.table.example} />;
}

/** The lesson before a first race, on an example table. Closing it is skipping it. */
export function LessonSheet({ variant, onClose }: { variant: VariantName; onClose: () => void }) {
  const [index, setIndex] = useState(0);
  const steps = lessonSteps(variantNamed(variant), EXAMPLE.base);
  const [step, following] = steps.slice(index);
  if (!step) return null;
  const next = following ? () => setIndex(index + 1) : onClose;
  const label = following ? t.table.next : t.table.gotIt;
  return (
    <Sheet title={t.rules.title({ game: t.games[variant] })} onClose={onClose}>
      <div class="lesson">
        <ExampleTable variant={variant} piles={step.piles} />
        <div class="lesson-words" aria-live="polite">
          <p class="aside">{t.table.lessonStep({ step: index + 1, steps: steps.length })}</p>
          <h3>{step.title}</h3>
          <p>{step.words}</p>
        </div>
        <div class="row">
          <Button label={t.table.skip} onClick={onClose} />
          <Button look="primary wide" label={label} onClick={next} autofocus />
        </div>
      </div>
    </Sheet>
  );
}
