import type { ComponentChildren } from "preact";
import type { Play } from "../play/play.ts";
import { PlayTable } from "../table/index.ts";
import { Button } from "../ui/index.ts";
import "./frame.css";

type Action = [label: string, act: () => void];

interface Props {
  play: Play;
  back: Action;
  again: Action;
  /** What "I'm done" does, if not going back. */
  onStop?: () => void;
  /** The heading, and a line under it. */
  header: ComponentChildren;
  /** Shown over the felt. */
  children?: ComponentChildren;
}

/** The screen of a game that is played in the page alone. */
export function PracticeFrame({ play, back, again, onStop = back[1], header, children }: Props) {
  return (
    <div class="practice" data-won={play.score === 52}>
      <header>
        <Button look="quiet square" icon="back" aria-label={back[0]} onClick={back[1]} />
        <div>{header}</div>
        <Button label={again[0]} onClick={again[1]} />
      </header>
      <main tabIndex={-1}>
        <PlayTable key={play} play={play} onStop={onStop} unscored />
        {children}
      </main>
    </div>
  );
}
