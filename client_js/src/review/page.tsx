import { HOME } from "../platform/address.ts";
import { t, waitTime } from "../text/index.ts";
import {
  Button,
  Logo,
  ReportButton,
  useClock,
  useDelayed,
  useSecondsTo,
  useSession,
} from "../ui/index.ts";
import { type RecordFailure, useRecord } from "./fetch.ts";
import { Download } from "./panels.tsx";
import type { Place } from "./place.ts";
import { Practice } from "./practice.tsx";
import { RecordReview } from "./record-review.tsx";
import { page } from "./words.ts";
import "./review.css";
import "./panels.css";

function LoadFailure(props: { race: string; why: RecordFailure; retry: () => void }) {
  const { race, why } = props;
  const { title, text } = page.failures[why];
  const [label, retry] = why === "newer" ? [page.reload, reload] : [t.tryAgain, props.retry];
  return (
    <main class="door" tabIndex={-1}>
      <Logo />
      <h1>{title}</h1>
      <p>{text}</p>
      <Button look="primary" label={label} onClick={retry} />
      {(why === "newer" || why === "damaged") && <Download race={race} />}
      <a class="button" href={HOME}>
        {t.goHome}
      </a>
    </main>
  );
}

function Withheld({ until }: { until: number }) {
  const seconds = useSecondsTo(until, useClock());
  const { title, soon, text } = page.withheld;
  const heading = seconds ? title({ wait: waitTime(seconds) }) : soon;
  return (
    <main class="door" tabIndex={-1}>
      <Logo />
      <h1>{heading}</h1>
      <p>{text}</p>
      <a class="button" href={HOME}>
        {t.goHome}
      </a>
    </main>
  );
}

const reload = () => location.reload();

/** The whole page at /review/<race>; or, with a place to play on from, the one below that. */
export function Review({ race, practice }: { race: string; practice: Place | null }) {
  const [record, retry] = useRecord(race, useSession().knownSeeds.of(race));
  const slow = useDelayed(record === null, 600);
  if (practice && record && typeof record === "object") {
    return <Practice key={Object.values(practice).join()} record={record} from={practice} />;
  }
  return (
    <div class="page review">
      <header class="masthead">
        <a class="brand" href={HOME} aria-label={t.product}>
          <Logo />
          <span>{t.product}</span>
        </a>
      </header>
      {record === null ? (
        <main class="door">{slow && <h1>{page.fetching}</h1>}</main>
      ) : typeof record === "number" ? (
        <Withheld until={record} />
      ) : typeof record === "string" ? (
        <LoadFailure race={race} why={record} retry={retry} />
      ) : (
        <RecordReview key={record.race} record={record} />
      )}
      <ReportButton />
    </div>
  );
}
