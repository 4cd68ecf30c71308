// The projector in a round. It is given scores and no cards, since the racers can see it.
import type { EventProgress, EventView } from "../../../protocol/index.ts";
import { clockTime, scoreText } from "../../../text/index.ts";
import { say } from "../../../text/modes/event-projector.ts";
import { say as standings } from "../../../text/modes/event-standings.ts";
import { Icon, useClock, useSecondsTo } from "../../../ui/index.ts";
import { Spread, Tally } from "../standings/field.tsx";
import { Joining } from "./joining.tsx";
import { Ladder } from "./ladder.tsx";

const URGENT_S = 10;

type Props = { event: EventView; progress: EventProgress | null };

export function Round({ event, progress }: Props) {
  const { through, racers } = event;
  const toCards = useSecondsTo(event.starts_at ?? 0, useClock());
  const goal = through !== null && standings.goThrough({ through, racers });
  if (toCards > 0) {
    return (
      <div class="projector-countdown" role="timer">
        <h2>{say.getReady}</h2>
        <b>{toCards}</b>
        <p>{goal || say.sameDeal({ racers })}</p>
      </div>
    );
  }
  return (
    <div class="projector-body">
      <Leaders event={event} progress={progress} />
      <section class="projector-column projector-side">
        <Clock endsAt={event.ends_at ?? 0} />
        {goal && <p class="projector-note">{goal}</p>}
        {progress && <Tally progress={progress} racers={racers} />}
        {progress && <Spread progress={progress} />}
        <Joining event={event} />
      </section>
    </div>
  );
}

function Clock({ endsAt }: { endsAt: number }) {
  const left = useSecondsTo(endsAt, useClock());
  return (
    <p class="projector-clock" role="timer" data-urgent={left <= URGENT_S}>
      <span class="visually-hidden">{say.timeLeft} </span>
      {clockTime(left)}
    </p>
  );
}

function Leaders({ event, progress }: Props) {
  const { through, settings } = event;
  if (!progress?.leaders.length) {
    const late = settings.boards === "delayed";
    return <p class="projector-blank">{late ? say.scoresAreLate : say.noMoves}</p>;
  }
  const rungs = progress.leaders.map((row, index) => ({
    row,
    share: row.best / 52,
    out: through !== null && index >= through,
    note:
      row.status === "finished" ? (
        <Icon name="check" />
      ) : (
        row.status === "stopped" && <small>{standings.tally.stopped}</small>
      ),
    result: row.time_ms === null ? String(row.best) : scoreText(row),
  }));
  return <Ladder rungs={rungs} label={say.leaders} />;
}
