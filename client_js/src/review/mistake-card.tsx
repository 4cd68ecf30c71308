import type { Deal } from "../rules/index.ts";
import { listOf, t } from "../text/index.ts";
import { Button } from "../ui/index.ts";
import { betterInWords, type Mistake, reasonFor } from "./mistakes.ts";
import { withRedSuits } from "./move-list.tsx";
import type { Foresight } from "./record.ts";
import { page } from "./words.ts";
import "./mistakes.css";

export function Verdict({ of }: { of: Foresight | null }) {
  const verdict = of?.verdict ?? "undecided";
  return (
    <span class="tag foresight" data-verdict={verdict}>
      {page.mistake.verdicts[verdict]}
    </span>
  );
}

interface Props {
  deal: Deal;
  mistake: Mistake;
  onPractise: () => void;
  onSeeWin: () => void;
  onNext: (() => void) | undefined;
  onClose: () => void;
}

/** A mistake in words, while the board shows the position before it. */
export function MistakeCard({ deal, mistake, onPractise, onSeeWin, onNext, onClose }: Props) {
  const say = page.mistake;
  const [first, ...rest] = betterInWords(deal, mistake);
  const better =
    first && say.better[rest.length ? "several" : "one"]({ first, rest: listOf(rest) });
  return (
    <section class="mistake" aria-label={say.label}>
      <header>
        <h2>{say.title({ move: mistake.move })}</h2>
        <Verdict of={mistake.foresight} />
        <Button look="quiet square" icon="close" aria-label={say.close} onClick={onClose} />
      </header>
      <div class="mistake-words" role="status">
        <p class="mistake-played">{withRedSuits(say.played({ move: mistake.after.said }))}</p>
        {better && <p class="mistake-better">{withRedSuits(better)}</p>}
        <p class="aside">{reasonFor(mistake.foresight)}</p>
      </div>
      <div class="review-actions">
        <Button look="primary" label={t.review.practice.open} onClick={onPractise} />
        {mistake.wins && <Button label={say.seeWin} onClick={onSeeWin} />}
        {onNext && <Button label={say.next} onClick={onNext} />}
      </div>
    </section>
  );
}
