import { type DailyRow, type Day, type Days, dailyPath, usePolled } from "../../pages/api.ts";
import { HOME } from "../../platform/address.ts";
import type { Race } from "../../session/race.ts";
import type { Visit } from "../../session/session.ts";
import { placeAmong, score, shareLine } from "../../text/pages.ts";
import { CopyButton } from "../../ui/copy.tsx";
import { Icon } from "../../ui/icon.tsx";
import { Link } from "../../ui/link.tsx";
import "./daily.css";

const REFRESH_MS = 15_000;

/** Where a first try stands, and the line that tells a friend. */
export function DailyShare({ day, row }: { day: Day; row: DailyRow }) {
  const text = shareLine(row, day, `${HOME}daily`);
  // Closing the share sheet is reported as a failure.
  const share = () => navigator.share({ text }).catch(() => undefined);
  return (
    <>
      <p class="daily-standing">
        <b>{placeAmong(row, day)}</b> {score(row)}
      </p>
      <p class="daily-line" data-testid="share-line">
        {text.split(" ").flatMap((word, index) => [index > 0 && " ", <span>{word}</span>])}
      </p>
      <div class="row daily-share">
        <CopyButton text={text} label="Copy result" look="wide" />
        {"share" in navigator && (
          <button type="button" class="button wide" onClick={share}>
            <Icon name="share" /> Share
          </button>
        )}
      </div>
    </>
  );
}

/** For the result screen of a try at the daily deal. */
export function DailyResult({ visit, race }: { visit: Visit; race: Race }) {
  const path = race.seat ? dailyPath(visit.me.player) : null;
  const { answer, fault, retry } = usePolled<Days>(path, REFRESH_MS);
  if (!race.seat) return null;
  // A try may have run over midnight.
  const day = [answer?.today, answer?.yesterday].find((each) => each?.date === race.room.date);
  return (
    <section class="daily-result stack" aria-label="Your daily standing">
      <div class="daily-date">
        <b>{race.seat.first_try ? "Your daily standing" : "Your first try stands"}</b>
        <Link to="daily" look="rank-review">
          See the table
        </Link>
      </div>
      {day?.you && <DailyShare day={day} row={day.you} />}
      {!race.seat.first_try && <p class="aside">This one was for fun, and didn't count.</p>}
      {fault && !answer && (
        <>
          <p class="aside" role="status">
            Your standing didn't load. Your try is safe.
          </p>
          <button type="button" class="button" onClick={retry}>
            Try again
          </button>
        </>
      )}
    </section>
  );
}
