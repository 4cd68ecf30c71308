// How the whole field stands in a round. Both parts are sized in `em`.
import type { EventProgress } from "../../../protocol/index.ts";
import { say } from "../../../text/modes/event-standings.ts";
import { Icon } from "../../../ui/index.ts";
import "./field.css";

const CARDS_TO_A_BAR = 4;
const FINISHED = 13;
/** The bars that are labelled, with the lowest score that they count. */
const LABELLED = [0, 3, 6, 9];

/** The bar that counts this score. */
export const barOf = (best: number): number =>
  best === 52 ? FINISHED : Math.floor((best - 1) / CARDS_TO_A_BAR);

export function Tally({ progress, racers }: { progress: EventProgress; racers: number }) {
  const { finished, done } = progress;
  const counts = { racing: Math.max(0, racers - done), finished, stopped: done - finished };
  return (
    <dl class="field-tally">
      {(["racing", "finished", "stopped"] as const).map((name) => (
        <div key={name}>
          <dt>{say.tally[name]}</dt>
          <dd>{counts[name]}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A bar for each four cards, and one for the finishers. Those below a knockout's line are dim. */
export function Spread({ progress: { spread, line } }: { progress: EventProgress }) {
  const tallest = Math.max(1, ...spread);
  const lineBar = line === null ? -1 : barOf(line);
  return (
    <figure class="field-spread">
      <ol aria-label={say.spread}>
        {spread.map((racers, bar) => {
          const from = Math.min(52, bar * CARDS_TO_A_BAR + 1);
          const to = bar === FINISHED ? 52 : Math.min(51, from + CARDS_TO_A_BAR - 1);
          return (
            <li key={bar} data-below={bar < lineBar} data-line={bar === lineBar}>
              <i style={{ "--share": racers / tallest }} data-empty={racers === 0} />
              <span class="visually-hidden">
                {say.spreadBar({ finished: from === to, from, to, racers })}
              </span>
              <small aria-hidden="true">
                {bar === FINISHED ? <Icon name="check" /> : LABELLED.includes(bar) && from}
              </small>
            </li>
          );
        })}
      </ol>
      <figcaption>{line === null ? say.spread : say.line({ best: line })}</figcaption>
    </figure>
  );
}
