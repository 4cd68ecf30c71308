import { useLayoutEffect, useRef } from "preact/hooks";
import type { Mistake } from "./mistakes.ts";
import type { Moment, Run } from "./replay.ts";
import { page } from "./words.ts";

interface Props {
  run: Run;
  played: number;
  mistakes: Mistake[];
  onSeek: (to: Moment) => void;
}

export const withRedSuits = (said: string) =>
  said.split(/(\w+[♦♥]\ufe0e)/).map((part, index) => (index % 2 ? <em>{part}</em> : part));

/** One racer's moves. It is a single tab stop, since the arrow keys already step through it. */
export function MoveList({ run, played, mistakes, onSeek }: Props) {
  const losing = new Set(mistakes.filter((each) => each.run === run).map(({ move }) => move));
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const box = list.current;
    const current = box?.querySelector<HTMLElement>('[aria-current="true"]');
    if (!box || !current) return;
    // Not scrollIntoView, which on a phone would drag the page away from the board.
    box.scrollTop = current.offsetTop - (box.clientHeight - current.offsetHeight) / 2;
    if (box.contains(document.activeElement)) current.focus({ preventScroll: true });
  }, [run, played]);
  return (
    <ol ref={list} class="move-list panel" aria-label={page.moves}>
      {run.frames.map((frame, number) => (
        <li key={frame.step}>
          <button
            type="button"
            tabIndex={number === played ? 0 : -1}
            aria-current={number === played}
            data-losing={losing.has(number)}
            onClick={() => onSeek(frame)}
          >
            <small>{number || ""}</small> {withRedSuits(frame.said)}
            {losing.has(number) && " ?"}
          </button>
        </li>
      ))}
    </ol>
  );
}
