import { useEffect, useState } from "preact/hooks";
import type { Play } from "../play/play.ts";
import { t } from "../text/index.ts";
import { lessonSteps } from "./lesson-steps.ts";
import type { Note } from "./note.tsx";
import { usePreference } from "./preferences.ts";

/** Someone this far into a game has no more use for the lesson. */
const SELF_TAUGHT_SCORE = 8;

/**
 * The lesson as a note under the cards, and the way to start it again. It is for those who ask,
 * and for a first-timer whose race was started for them.
 */
export function useLessonNote({ deal, score }: Play) {
  const [taught, setTaught] = usePreference("taught");
  const [index, setIndex] = useState(taught ? null : 0);
  const end = () => {
    setTaught(true);
    setIndex(null);
  };
  const selfTaught = score >= SELF_TAUGHT_SCORE;
  useEffect(() => {
    if (selfTaught && !taught) end();
  }, [selfTaught]);

  const begin = () => setIndex(0);
  const steps = deal && index !== null ? lessonSteps(deal.variant, deal.base).slice(index) : [];
  const [step, following] = steps;
  if (!step) return { note: null, piles: [], begin };
  const onward: Note["answers"] = [
    [t.table.skip, end],
    [t.table.next, () => setIndex((index ?? 0) + 1)],
  ];
  const answers: Note["answers"] = following ? onward : [[t.table.gotIt, end]];
  const note: Note = { kind: "lesson", words: step.words, answers };
  return { note, piles: step.piles, begin };
}
