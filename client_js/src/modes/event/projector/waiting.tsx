// The projector before a round: names arriving, or the standings so far.
import type { EventRow, EventView } from "../../../protocol/index.ts";
import { longWait, scoreText } from "../../../text/index.ts";
import { say } from "../../../text/modes/event-projector.ts";
import { say as standings } from "../../../text/modes/event-standings.ts";
import { inBold, useClock, useSecondsTo } from "../../../ui/index.ts";
import { useRows } from "../api.ts";
import { Climb } from "../standings/name.tsx";
import { resultOf } from "../standings/rows.ts";
import { hasEnoughRacers } from "../standings/stage.ts";
import { Joining } from "./joining.tsx";
import { earlierIndexes, Ladder } from "./ladder.tsx";
import { NameWall } from "./names.tsx";

type Props = { event: EventView };

export function Entry({ event }: Props) {
  const rows = useRows(event).rows ?? event.table;
  const { entrants, through, racers, next_at, paused } = event;
  return (
    <div class="projector-body projector-entry">
      <Joining event={event} />
      <section class="projector-column">
        <div class="projector-heading">
          <h2>{say.entered({ count: entrants })}</h2>
          {(next_at !== null || paused) && <NextStart event={event} />}
        </div>
        <NameWall rows={rows} keep="last" label={standings.entrants({ count: entrants })} />
        {through !== null && racers > 1 && (
          <p class="projector-note">{standings.goThrough({ through, racers })}</p>
        )}
      </section>
    </div>
  );
}

/** When the next round starts, or why it does not. */
function NextStart({ event }: Props) {
  const { round, next_at } = event;
  const seconds = useSecondsTo(next_at ?? 0, useClock());
  if (seconds > 0) {
    return (
      <p class="projector-next" role="timer">
        {say.roundIn({ round: round + 1, wait: longWait(seconds), b: inBold })}
      </p>
    );
  }
  let words = say.upNext({ round: round + 1 });
  if (event.dealing) words = say.dealing;
  else if (event.paused) words = say.paused;
  else if (!round && !hasEnoughRacers(event)) words = say.needsTwo;
  return <p class="projector-next">{words}</p>;
}

export function Break({ event }: Props) {
  const { table, settings, through, racers } = event;
  const league = settings.format === "league";
  const earlier = earlierIndexes(table);
  const most = Math.max(1, table[0]?.points ?? 0);
  const rungs = table.map((row) => ({
    row,
    from: earlier.get(row.player),
    share: league ? row.points / most : Number(!row.out),
    out: row.out,
    note: <Change row={row} league={league} />,
    result: league ? String(row.points) : resultOf(row, "knockout", false),
  }));
  return (
    <div class="projector-body">
      <Ladder rungs={rungs} label={standings.title} />
      <section class="projector-column projector-side">
        <NextStart event={event} />
        {through !== null && (
          <p class="projector-note">{standings.goThrough({ through, racers })}</p>
        )}
        {league ? <Joining event={event} /> : <AlsoThrough event={event} />}
      </section>
    </div>
  );
}

function Change({ row, league }: { row: EventRow; league: boolean }) {
  const run = row.rounds.at(-1);
  return (
    <>
      <Climb row={row} />
      {run && <small>{league ? say.gained({ points: run.points }) : scoreText(run)}</small>}
    </>
  );
}

/** Those who are through, and below the first ten. */
function AlsoThrough({ event }: Props) {
  const rows = useRows(event).rows?.slice(event.table.length) ?? [];
  const through = rows.filter((row) => !row.out);
  if (through.length === 0) return null;
  return (
    <>
      <h2>{say.alsoThrough({ count: through.length })}</h2>
      <NameWall rows={through} keep="first" label={say.alsoThrough({ count: through.length })} />
    </>
  );
}
