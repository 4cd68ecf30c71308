import { HOME } from "../platform/address.ts";
import { useDelayed } from "../ui/hooks.ts";
import { Logo } from "../ui/icon.tsx";
import { type RecordFailure, recordLink, useRecord } from "./fetch.ts";
import { RecordReview, type SameDeal } from "./record-review.tsx";
import "./review.css";
import "./panels.css";

const EXCUSES: Record<RecordFailure, [title: string, text: string]> = {
  missing: [
    "There's no review here",
    "A review opens once the race is over and its deal is no longer secret, and lasts 30 days. " +
      "This one is not open yet, or has expired, or its link is mistyped.",
  ],
  unreachable: ["The review didn't load", "The server isn't answering. Try again in a moment."],
  newer: [
    "This record is too new for this page",
    "A newer release of Rainbow Race wrote it. Reloading may bring the page that can show it.",
  ],
  damaged: ["This record is damaged", "Parts of it are missing or make no sense."],
};

function LoadFailure({
  race,
  why,
  retry,
}: {
  race: string;
  why: RecordFailure;
  retry: () => void;
}) {
  const [title, text] = EXCUSES[why];
  return (
    <main class="door" tabIndex={-1}>
      <Logo />
      <h1>{title}</h1>
      <p>{text}</p>
      <button
        type="button"
        class="button primary"
        onClick={why === "newer" ? () => location.reload() : retry}
      >
        {why === "newer" ? "Reload" : "Try again"}
      </button>
      {(why === "newer" || why === "damaged") && (
        <a class="button" href={recordLink(race)} download={`race-${race}.json`}>
          Download the record
        </a>
      )}
      <a class="button" href={HOME}>
        Go to the home page
      </a>
    </main>
  );
}

interface Props {
  race: string;
  onTryAgain: (deal: SameDeal) => void;
}

/** The whole page at /review/<race>. */
export function Review({ race, onTryAgain }: Props) {
  const [record, retry] = useRecord(race);
  const slow = useDelayed(record === null, 600);
  return (
    <div class="page review">
      <header class="masthead">
        <a class="brand" href={HOME} aria-label="Rainbow Race">
          <Logo />
          <span>Rainbow Race</span>
        </a>
      </header>
      {record === null ? (
        <main class="door">{slow && <h1>Fetching the race…</h1>}</main>
      ) : typeof record === "string" ? (
        <LoadFailure race={race} why={record} retry={retry} />
      ) : (
        <RecordReview key={record.race} record={record} onTryAgain={onTryAgain} />
      )}
    </div>
  );
}
