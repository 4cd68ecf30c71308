import { useMemo, useState } from "preact/hooks";
import { nextDeal, PracticeFrame, usePractice } from "../../practice/index.ts";
import type { EventView } from "../../protocol/index.ts";
import { t } from "../../text/index.ts";
import { say } from "../../text/modes/event.ts";
import { useSession } from "../../ui/index.ts";
import { useTiming } from "./timing.tsx";

/** An easy deal played in the page alone, since any room on the server would end the following. */
export function PracticeDeal({ event, onBack }: { event: EventView; onBack: () => void }) {
  const { variant } = event.settings;
  const { storage } = useSession().environment;
  const [deals, setDeals] = useState(1);
  const play = usePractice(useMemo(() => nextDeal(storage, variant), [variant, deals]));
  const header = (
    <>
      <h1>{play.score === 52 ? t.review.practice.won : say.practice.title}</h1>
      <Wait event={event} />
    </>
  );
  return (
    <PracticeFrame
      {...{ play, header }}
      back={[say.practice.back, onBack]}
      again={[say.practice.another, () => setDeals(deals + 1)]}
    />
  );
}

function Wait({ event }: { event: EventView }) {
  return <p class="aside">{useTiming(event)}</p>;
}
