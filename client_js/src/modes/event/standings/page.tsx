import { useEffect, useMemo, useState } from "preact/hooks";
import { usePolled } from "../../../pages/api.ts";
import { Loading } from "../../../pages/community.tsx";
import type { EventView } from "../../../protocol/index.ts";
import { say, termsOf } from "../../../text/modes/event-standings.ts";
import { Button, Icon, Link, MessagePage, Page, useSession } from "../../../ui/index.ts";
import { eventPath } from "../address.ts";
import { csvLink, type Standings, standingsPath } from "../api.ts";
import { useReportableEvent } from "../reportable.ts";
import { Podium } from "./podium.tsx";
import { hasRaced } from "./rows.ts";
import { StandingsTable } from "./table.tsx";
import "./page.css";

const REFRESH_MS = 10_000;
/** Nothing more is expected, and each try at an unknown code counts towards a limit. */
const SETTLED_REFRESH_MS = 3_600_000;
/** A row further down than this may be off the screen. */
const IN_VIEW = 5;

/** An event's permanent page. It needs no socket, but to know which row is the reader's. */
export function StandingsPage({ code }: { code: string }) {
  const [settled, setSettled] = useState(false);
  const refreshMs = settled ? SETTLED_REFRESH_MS : REFRESH_MS;
  const { answer, fault, retry } = usePolled<Standings>(standingsPath(code), refreshMs);
  useEffect(() => setSettled(fault === "missing" || answer?.phase === "over"), [answer, fault]);
  if (fault === "missing") return <MessagePage {...say.missing} />;
  return (
    <Page name="event-standings stack">
      {answer ? <Results event={answer} /> : <Loading words={say.loading} {...{ fault, retry }} />}
      {answer && fault && (
        <p class="fault" role="status">
          {say.stale}
        </p>
      )}
    </Page>
  );
}

function Results({ event }: { event: Standings }) {
  const { code, phase, settings, standings: rows } = event;
  const me = useSession().connection.me.player;
  useReportableEvent(event, rows);
  const over = phase === "over";
  const own = rows.find((row) => row.player === me && hasRaced(row));
  const table = useMemo(
    () => <StandingsTable rows={rows} format={settings.format} over={over} me={me} withRuns />,
    [event.revision, settings.format, over, me],
  );
  const findOwn = () =>
    document.querySelector(".standings-table [data-own=true]")?.scrollIntoView({ block: "center" });
  return (
    <>
      <header>
        <h1>
          <bdi translate={false}>{settings.name}</bdi>
        </h1>
        <p class="aside">{termsOf(settings, event.custom)}</p>
        <p>{stageOf(phase, event.round, settings.rounds)}</p>
      </header>
      {over && <Podium rows={rows} format={settings.format} me={me} />}
      <div class="event-standings-actions">
        {own && (
          <b>
            {(over ? say.ownFinalPlace : say.ownPlace)({ place: own.place, entrants: rows.length })}
          </b>
        )}
        {own && rows.indexOf(own) >= IN_VIEW && <Button label={say.findOwn} onClick={findOwn} />}
        {!over && <Link to={eventPath(code)} look="button primary" label={say.goToEvent} />}
        <a class="button" href={csvLink(code)} download>
          <Icon name="download" /> {say.csv}
        </a>
      </div>
      <section class="panel">
        <h2>{say.entrants({ count: rows.length })}</h2>
        {rows.some(hasRaced) && <p class="aside">{say.aboutRuns}</p>}
        {rows.length > 0 ? table : <p class="aside">{say.nobody}</p>}
      </section>
    </>
  );
}

function stageOf(phase: EventView["phase"], round: number, rounds: number): string {
  if (phase === "entry") return say.stage.entry;
  if (phase !== "over") return say.stage[phase]({ round, rounds });
  return round < rounds ? say.stage.cutShort({ round }) : say.stage.over;
}
