import { useEffect } from "preact/hooks";
import type { StoreClock } from "../../net/clock.ts";
import { type DailyRow, type Day, type Days, dailyPath, usePolled } from "../../pages/api.ts";
import { Frame, Loading, Rank } from "../../pages/community.tsx";
import type { Visit } from "../../session/session.ts";
import { counted } from "../../text/format.ts";
import { dayName, score, timeLeft } from "../../text/pages.ts";
import { useSecondsTo } from "../../ui/hooks.ts";
import { Link } from "../../ui/link.tsx";
import { DailyShare } from "./result.tsx";

const REFRESH_MS = 30_000;

export function Daily({ visit, onPlay }: { visit: Visit; onPlay: () => void }) {
  const { player } = visit.me;
  const { status, clock } = visit.connection;
  // Without a socket there is no own row to wait for, but the tables may still come.
  const path = player || status === "offline" ? dailyPath(player) : null;
  const asked = usePolled<Days>(path, REFRESH_MS);
  const { today, yesterday } = asked.answer ?? {};
  return (
    <Frame visit={visit} tab="daily">
      <div class="community-split">
        <header class="community-lead">
          <h1>Daily deal</h1>
          <p>One winnable deal a day, the same for everyone.</p>
          {today && player && (
            <div class="daily-card stack">
              <div class="daily-date">
                <b>{dayName(today.date)}</b>
                <NextDeal at={today.ends_at} clock={clock} onDealt={asked.retry} />
              </div>
              {today.you && <DailyShare day={today} row={today.you} />}
              <button
                type="button"
                class={today.tried ? "button" : "button primary large"}
                aria-describedby="daily-stakes"
                onClick={() => onPlay()}
              >
                {today.tried ? "Play again for fun" : "Play today's deal"}
              </button>
              <p id="daily-stakes" class="aside">
                {today.tried
                  ? "You've had today's first try, so this one won't count."
                  : "This try counts for the table, from the moment you see the cards."}
              </p>
            </div>
          )}
        </header>
        {today && yesterday ? (
          <div class="stack">
            <Table title="Today" day={today} empty="No results yet. Set the time to beat." />
            <Table title="Yesterday" day={yesterday} empty="Nobody played yesterday." />
          </div>
        ) : (
          <div class="panel">
            <Loading what="daily table" asked={asked} />
          </div>
        )}
      </div>
    </Frame>
  );
}

function NextDeal({ at, clock, onDealt }: { at: number; clock: StoreClock; onDealt: () => void }) {
  // A second late, so that the server is sure to be in the new day when it is asked.
  const seconds = useSecondsTo(at + 1_000, clock);
  const due = seconds === 0;
  useEffect(() => {
    if (due) onDealt();
  }, [due]);
  return <span class="aside">Next deal in {timeLeft(seconds)}</span>;
}

function Table({ title, day, empty }: { title: string; day: Day; empty: string }) {
  const { table, you, players, seed } = day;
  const rows = !you || table.some(({ player }) => player === you.player) ? table : [...table, you];
  const rank = (row: DailyRow) => (
    <Rank key={row.player} {...row} own={row.player === you?.player}>
      <b>{score(row)}</b>
      {seed !== null && row.race && (
        <Link to={`review/${row.race}`} look="rank-review">
          Review<span class="visually-hidden"> place {row.place}</span>
        </Link>
      )}
    </Rank>
  );
  return (
    <section class="panel stack" aria-label={title}>
      <div class="panel-top">
        <h2>{title}</h2>
        {players > 0 && <span class="aside">{counted(players, "player")}</span>}
      </div>
      {rows.length > 0 ? <ol class="ranks">{rows.map(rank)}</ol> : <p class="aside">{empty}</p>}
      {rows.length > 0 && seed === null && (
        <p class="aside">
          Reviews open at {new Date(day.revealed_at).toISOString().slice(11, 16)} UTC, when the
          day's last try has ended.
        </p>
      )}
    </section>
  );
}
