// The servers' health, and the log of actions.
import type { LogRow } from "../../protocol/index.ts";
import { dateAndTime, listOf, numeral, timeAgo } from "../../text/index.ts";
import { withNames } from "../../ui/index.ts";
import { nameOf, say, type ViewProps } from "./acting.tsx";

export function Health({ view: { health, now } }: ViewProps) {
  const { processes } = health;
  const figures = [
    [say.health.connections, numeral(processes.reduce((sum, it) => sum + it.connections, 0))],
    [say.health.rooms, numeral(health.rooms)],
    [say.health.overdue, numeral(health.overdue)],
    [say.health.store, say.health.ms({ ms: health.store_ms })],
  ];
  return (
    <>
      <dl class="panel operator-figures">
        {figures.map(([term, figure]) => (
          <div key={term}>
            <dt class="aside">{term}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      <h2>{say.health.processes}</h2>
      <ul class="panel">
        {processes.map(({ id, connections, lag_ms, started_at, release }) => (
          <li key={id} class="operator-row">
            <div>
              <b translate={false}>{id}</b>
              <p>{say.health.process({ connections, ms: lag_ms })}</p>
              <p class="aside">{say.health.started({ ago: timeAgo(now - started_at), release })}</p>
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}

export function Log({ view: { log, names } }: ViewProps) {
  if (log.length === 0) return <p class="panel">{say.log.none}</p>;
  return (
    <ol class="panel">
      {log.map((row) => (
        <li key={JSON.stringify(row)} class="operator-row">
          <p>{withNames(describe(row, names))}</p>
          <p class="aside">{dateAndTime(row.at)}</p>
        </li>
      ))}
    </ol>
  );
}

function describe({ action, player, code, until, words }: LogRow, names: Record<string, string>) {
  const who = player ? [nameOf({ player, name: names[player] ?? null })] : [];
  const subject = listOf(code ? [...who, code] : who);
  return say.log[action]({ subject, until: dateAndTime(until ?? 0), words: words ?? 0 });
}
