import { useEffect, useMemo, useState } from "preact/hooks";
import type { EventView } from "../../protocol/index.ts";
import { practicePlay } from "../../review/index.ts";
import { PlayTable } from "../../table/index.ts";
import { t } from "../../text/index.ts";
import { say } from "../../text/modes/event.ts";
import { Button } from "../../ui/index.ts";
import DEALS from "./practice-deals.json" with { type: "json" };
import { useTiming } from "./timing.tsx";
import "../../review/practice.css";

/** Counts this page's practice deals, so that each is another. */
let dealt = 0;

/** An easy deal played in the page alone, since any room on the server would end the following. */
export function PracticeDeal({ event, onBack }: { event: EventView; onBack: () => void }) {
  const { variant } = event.settings;
  const [number, setNumber] = useState(() => dealt++);
  const play = useMemo(() => {
    const seeds = DEALS[variant];
    const seed = seeds[number % seeds.length] ?? "";
    return practicePlay(`${seed}/${Date.now()}`, variant, seed, [], () => {});
  }, [variant, number]);
  useEffect(() => () => play.close(), [play]);
  const won = play.score === 52;
  return (
    <div class="practice" data-won={won}>
      <header>
        <Button look="quiet square" icon="back" aria-label={say.practice.back} onClick={onBack} />
        <div>
          <h1>{won ? t.review.practice.won : say.practice.title}</h1>
          <Wait event={event} />
        </div>
        <Button label={say.practice.another} onClick={() => setNumber(dealt++)} />
      </header>
      <main tabIndex={-1}>
        <PlayTable key={play.race} play={play} onStop={onBack} unscored />
      </main>
    </div>
  );
}

function Wait({ event }: { event: EventView }) {
  return <p class="aside">{useTiming(event)}</p>;
}
