import { useMemo } from "preact/hooks";
import { raceReplay, useRecord } from "../../review/index.ts";
import { newRoom, READY } from "../../session/index.ts";
import { isolate, t } from "../../text/index.ts";
import { say } from "../../text/modes/ghost.ts";
import {
  Avatar,
  Button,
  inBold,
  MessagePage,
  Page,
  useClock,
  useDelayed,
  useSecondsTo,
  useSession,
  withNames,
} from "../../ui/index.ts";

function Withheld({ until }: { until: number }) {
  return <MessagePage {...say.withheld(useSecondsTo(until, useClock()))} />;
}

/** The page at /ghost/<race>/<racer>: whose run it is, and one click to race it. */
export function GhostPage({ race, racer }: { race: string; racer: string }) {
  const { membership } = useSession();
  const [record, retry] = useRecord(race);
  const slow = useDelayed(record === null, 600);
  const index = /^\d$/.test(racer) ? Number(racer) : -1;
  const run = useMemo(
    () => (record && typeof record === "object" ? raceReplay(record).runs[index] : undefined),
    [record, index],
  );
  if (record === null) return slow ? <MessagePage {...say.finding} /> : null;
  if (typeof record === "number") return <Withheld until={record} />;
  if (record === "unreachable") {
    return (
      <MessagePage {...say.failed}>
        <Button look="primary large" label={t.tryAgain} onClick={retry} />
      </MessagePage>
    );
  }
  if (typeof record === "string" || !run?.frames[1]) return <MessagePage {...say.missing} />;
  const time = run.best === 52 ? run.end?.ms : undefined;
  const start = () =>
    membership.open(
      newRoom("ghost", { type: "challenge", race: record.race, racer: index }, READY),
    );
  return (
    <Page name="door ghost-page hue-3">
      <Avatar seat={{ name: run.name, bot: false, ghost: true }} />
      <h1>{withNames(say.heading(isolate(run.name)))}</h1>
      <p class="ghost-page-mark">{say.mark(time, run.best, t.games[record.variant], inBold)}</p>
      <p>{say.about}</p>
      <Button look="primary large" label={say.start} aria-busy={membership.busy} onClick={start} />
    </Page>
  );
}
