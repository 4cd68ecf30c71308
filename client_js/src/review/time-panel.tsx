import { useMemo, useState } from "preact/hooks";
import { isolate, timeSpan } from "../text/index.ts";
import { withNames } from "../ui/index.ts";
import type { RaceRecord } from "./record.ts";
import type { Run } from "./replay.ts";
import { type TimeSpent, timeSpent } from "./time-spent.ts";
import { page } from "./words.ts";
import "./time-panel.css";

export function timeInWords(run: Run, winner: Run | undefined, spent: TimeSpent): string {
  const say = page.time;
  const { ms, parts, winnerMs } = spent;
  const name = isolate(run.name);
  if (run.best === 1) return say.noCard({ name });
  if (!winner || winnerMs === null) {
    return run.best === 52
      ? say.finished({ name, time: timeSpan(ms) })
      : say.reached({ name, best: run.best, time: timeSpan(ms) });
  }
  const gap =
    run.best === 52
      ? say.behind({ name, winner: isolate(winner.name), time: timeSpan(ms) })
      : say.fellShort({
          name,
          winner: isolate(winner.name),
          best: run.best,
          time: timeSpan(winnerMs),
          gap: timeSpan(Math.abs(ms)),
          sooner: ms < 0,
        });
  const [most] = [...parts].sort((a, b) => b.ms - a.ms);
  return most && ms > 0 ? `${gap} ${say.most[most.cause]}` : gap;
}

const difference = (ms: number) => `${ms < 0 ? "−" : "+"}${timeSpan(Math.abs(ms))}`;

function detailOf(
  cause: TimeSpent["parts"][number]["cause"],
  own: number,
  theirs?: number,
): string {
  const { details } = page.time;
  if (cause === "pace") return details.pace({ own: own / 1000, theirs: (theirs ?? 0) / 1000 });
  return details[cause]({ own, theirs: theirs ?? 0, compared: theirs !== undefined });
}

function Figure({ ms: total, parts, winnerMs }: TimeSpent) {
  const say = page.time;
  const inWords = winnerMs === null ? timeSpan : difference;
  const gained = Math.max(0, ...parts.map(({ ms }) => -ms));
  const width = gained + Math.max(0, ...parts.map(({ ms }) => ms));
  const share = (ms: number) => `${(100 * ms) / width}%`;
  return (
    <table class="time-figure">
      <tbody>
        {parts.map(({ cause, ms, own, theirs }) => (
          <tr key={cause}>
            <th scope="row">
              {say.parts[cause]} <small>{detailOf(cause, own, theirs)}</small>
            </th>
            <td class="time-bar">
              <i
                data-gained={ms < 0}
                style={{ marginLeft: share(gained + Math.min(ms, 0)), width: share(Math.abs(ms)) }}
              />
            </td>
            <td>{inWords(ms)}</td>
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row" colSpan={2}>
            {say.total}
          </th>
          <td>{inWords(total)}</td>
        </tr>
      </tfoot>
    </table>
  );
}

interface Props {
  record: RaceRecord;
  runs: Run[];
  /** The racer to begin with. */
  seat: number;
}

/** Where one racer's time went. The reader may choose another. */
export function TimePanel({ record, runs, seat: first }: Props) {
  const [seat, setSeat] = useState(first);
  const run = runs[seat] as Run;
  const winner = runs[record.racers.findIndex(({ player }) => player === record.winner)];
  const spent = useMemo(() => timeSpent(run, winner, record.ended_ms), [run]);
  const { title, whose } = page.time;
  return (
    <section class={`panel stack time-panel ${run.hue}`} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {runs.length > 1 && (
          <select
            aria-label={whose}
            value={seat}
            translate={false}
            onChange={(event) => setSeat(Number(event.currentTarget.value))}
          >
            {runs.map(({ hue, name }, index) => (
              <option key={hue} value={index}>
                {name}
              </option>
            ))}
          </select>
        )}
      </header>
      <p>{withNames(timeInWords(run, winner, spent))}</p>
      {run.best > 1 && spent.parts.length > 0 && <Figure {...spent} />}
    </section>
  );
}
