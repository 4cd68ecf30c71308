import { useEffect } from "preact/hooks";
import { CommunityPage, Loading, Rank } from "../../pages/community.tsx";
import { dayName, scoreText, waitTime } from "../../text/index.ts";
import { say } from "../../text/modes/daily.ts";
import { Button, Link, unseen, useSecondsTo, useSession } from "../../ui/index.ts";
import { type DailyRow, type Day, useDays } from "./api.ts";
import { Archive } from "./archive.tsx";
import { dealOf } from "./entry.ts";
import { DailyShare } from "./result.tsx";
import { StreakLine } from "./streak.tsx";

const REFRESH_MS = 30_000;

export function DailyPage() {
  const { connection, notices } = useSession();
  const { player } = connection.me;
  // Without a socket there is no own row to wait for, but the tables may still come.
  const asked = useDays(player || connection.status === "offline" ? player : null, REFRESH_MS);
  const { today, yesterday, streak } = asked.answer ?? {};
  // A refusal means that the page was out of date.
  useEffect(() => {
    if (notices.latest) asked.retry();
  }, [notices.latest]);
  return (
    <CommunityPage tab="daily">
      <div class="community-split">
        <header class="community-lead">
          <h1>{say.name}</h1>
          <p>{say.about}</p>
          {today && yesterday && player && (
            <div class="daily-card stack">
              <div class="daily-date">
                <b>{dayName(today.date)}</b>
                <NextDeal at={today.ends_at} onDealt={asked.retry} />
              </div>
              <StreakLine streak={streak} />
              {today.you && <DailyShare day={today} row={today.you} />}
              <PlayButton today={today} yesterday={yesterday} />
            </div>
          )}
        </header>
        {today && yesterday ? (
          <div class="stack">
            <Table day={today} {...say.today} />
            <Table day={yesterday} {...say.yesterday} />
            <Archive />
          </div>
        ) : (
          <div class="panel">
            <Loading words={say.load} {...asked} />
          </div>
        )}
      </div>
    </CommunityPage>
  );
}

/** A counted try joins the table as it ends. Yesterday's may still be running just after midnight. */
const isRunning = ({ tried, you, seed }: Day): boolean => tried && !you && seed === null;

function PlayButton({ today, yesterday }: { today: Day; yesterday: Day }) {
  const { membership } = useSession();
  const running = [today, yesterday].find(isRunning);
  const { play, stakes } = running ? say.running : today.tried ? say.later : say.first;
  return (
    <>
      <Button
        look={today.tried && !running ? "" : "primary large"}
        label={play}
        aria-describedby="daily-stakes"
        onClick={() => membership.open(dealOf((running ?? today).date))}
      />
      <p id="daily-stakes" class="aside">
        {stakes}
      </p>
    </>
  );
}

function NextDeal({ at, onDealt }: { at: number; onDealt: () => void }) {
  // A second late, so that the server is sure to be in the new day when it is asked.
  const seconds = useSecondsTo(at + 1_000, useSession().connection.clock);
  const due = seconds === 0;
  useEffect(() => {
    if (due) onDealt();
  }, [due]);
  return <span class="aside">{say.nextDeal({ wait: waitTime(seconds) })}</span>;
}

function Table({ title, day, empty }: { title: string; day: Day; empty: string }) {
  const { table, you, players, seed } = day;
  const rows = !you || table.some(({ player }) => player === you.player) ? table : [...table, you];
  const opensAt = new Date(day.revealed_at).toISOString().slice(11, 16);
  const rank = (row: DailyRow) => (
    <Rank key={row.player} {...row} own={row.player === you?.player}>
      <b>{scoreText(row)}</b>
      {seed !== null && row.race && (
        <Link to={`review/${row.race}`} look="rank-review">
          {say.review({ place: row.place, unseen })}
        </Link>
      )}
    </Rank>
  );
  return (
    <section class="panel stack" aria-label={title}>
      <div class="panel-top">
        <h2>{title}</h2>
        {players > 0 && <span class="aside">{say.players({ count: players })}</span>}
      </div>
      {rows.length > 0 ? <ol class="ranks">{rows.map(rank)}</ol> : <p class="aside">{empty}</p>}
      {rows.length > 0 && seed === null && (
        <p class="aside">{say.reviewsOpen({ time: opensAt })}</p>
      )}
    </section>
  );
}
