import type { EventProgress, EventView } from "../../protocol/index.ts";
import { scoreText, t } from "../../text/index.ts";
import { say } from "../../text/modes/event.ts";
import { say as standings } from "../../text/modes/event-standings.ts";
import { Icon } from "../../ui/index.ts";
import { useEvent } from "./following.ts";
import { useReportableEvent } from "./reportable.ts";
import { EntrantName } from "./standings/name.tsx";
import { Podium } from "./standings/podium.tsx";
import { StandingsTable } from "./standings/table.tsx";

type Props = { event: EventView; most?: number };

/** Everyone else: who is in, who leads the round that is on, or the standings. */
export function Field({ event, most }: Props) {
  const { progress } = useEvent();
  const { phase, table, you, entrants } = event;
  const { format } = event.settings;
  useReportableEvent(
    event,
    phase === "round" && progress ? progress.leaders : [...table, ...(you ? [you] : [])],
  );
  if (phase === "round" && progress)
    return <Leaders event={event} progress={progress} most={most} />;
  const top = table.slice(0, most);
  const rows = !you || top.some((row) => row.player === you.player) ? top : [...top, you];
  const over = phase === "over";
  return (
    <section class="panel stack event-field">
      <h2>{phase === "entry" ? say.inSoFar({ count: entrants }) : standings.title}</h2>
      {over && <Podium rows={table} format={format} me={you?.player} />}
      {rows.length > 0 && <StandingsTable {...{ rows, format, over }} me={you?.player} />}
      {entrants > rows.length && (
        <p class="aside">{standings.andMore({ count: entrants - rows.length })}</p>
      )}
    </section>
  );
}

function Leaders({ event, progress, most }: Props & { progress: EventProgress }) {
  const { leaders, delay } = progress;
  const me = event.you?.player;
  return (
    <section class="panel stack event-field">
      <h2>{say.thisRound}</h2>
      {leaders.length > 0 && (
        <ol class="standings-table" aria-label={say.thisRound}>
          {leaders.slice(0, most).map((leader, index) => (
            <li
              key={leader.player}
              data-own={leader.player === me}
              data-cut={index === event.through}
            >
              <span class="standings-place" data-place={leader.place}>
                {leader.place}
              </span>
              <span class="standings-who">
                <EntrantName row={leader} />
                {leader.player === me && <span class="tag">{t.you}</span>}
                {leader.status === "stopped" && <span class="aside">{t.race.stopped}</span>}
              </span>
              <b class="standings-result">
                {leader.status === "finished" && <Icon name="check" />} {scoreText(leader)}
              </b>
            </li>
          ))}
        </ol>
      )}
      <p class="aside">
        {leaders.length
          ? say.tally({
              finished: progress.finished,
              racing: Math.max(0, event.racers - progress.done),
            })
          : say.nobodyMoved}{" "}
        {delay > 0 && (
          <span class="tag">{standings.late({ seconds: Math.round(delay / 1000) })}</span>
        )}
      </p>
    </section>
  );
}
