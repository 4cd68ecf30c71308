import { useMemo } from "preact/hooks";
import { namesInRecord, raceReplay, useRecord } from "../../review/index.ts";
import { newRoom, READY } from "../../session/index.ts";
import { isolate, raceTime, t, waitTime } from "../../text/index.ts";
import { say } from "../../text/modes/ghost.ts";
import {
  Avatar,
  Button,
  inBold,
  MessagePage,
  Page,
  useClock,
  useDelayed,
  useReportable,
  useSecondsTo,
  useSession,
  withNames,
} from "../../ui/index.ts";

function Withheld({ until }: { until: number }) {
  const seconds = useSecondsTo(until, useClock());
  const { title, soon, text } = say.withheld;
  const heading = seconds ? title({ wait: waitTime(seconds) }) : soon;
  return <MessagePage title={heading} text={text} />;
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
  useReportable(
    run && record && typeof record === "object"
      ? namesInRecord(record).slice(index, index + 1)
      : [],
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
  const mark = { best: run.best, game: t.games[record.variant], b: inBold };
  const start = () =>
    membership.open(
      newRoom("ghost", { type: "challenge", race: record.race, racer: index }, READY),
    );
  return (
    <Page name="door ghost-page hue-3">
      <Avatar seat={{ name: run.name, bot: false, ghost: true }} />
      <h1>{withNames(say.heading({ name: isolate(run.name) }))}</h1>
      <p class="ghost-page-mark">
        {time === undefined
          ? say.mark.unsolved(mark)
          : say.mark.solved({ ...mark, time: raceTime(time) })}
      </p>
      <p>{say.about}</p>
      <Button look="primary large" label={say.start} aria-busy={membership.busy} onClick={start} />
    </Page>
  );
}
