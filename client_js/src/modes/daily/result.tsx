import { HOME } from "../../platform/address.ts";
import type { Room, Seat } from "../../protocol/index.ts";
import { raceTime, scoreText, t } from "../../text/index.ts";
import { say } from "../../text/modes/daily.ts";
import { Button, CopyButton, Link, ShareButton } from "../../ui/index.ts";
import { type DailyRow, type Day, useDays } from "./api.ts";
import { StreakLine } from "./streak.tsx";

const REFRESH_MS = 15_000;
const BANDS = ["🟥", "🟧", "🟨", "🟩", "🟦", "🟪"];

/** A try as text to pass on. It names no card, and only a finish completes the rainbow. */
export function shareLine({ best, time_ms, place }: DailyRow, day: Day, link: string): string {
  const earned = Math.floor((best * BANDS.length) / 52);
  const rainbow = BANDS.map((band, index) => (index < earned ? band : "⬜")).join("");
  const standing = say.place({ place, players: Math.max(day.players, place) });
  const result = { date: day.date, rainbow, best, place: standing };
  const line =
    time_ms === null
      ? say.share.unsolved(result)
      : say.share.solved({ ...result, time: raceTime(time_ms) });
  return `${line} ${link}`;
}

/** Where a first try stands, and the line that tells a friend. */
export function DailyShare({ day, row }: { day: Day; row: DailyRow }) {
  const text = shareLine(row, day, `${HOME}daily`);
  return (
    <>
      <p class="daily-standing">
        <b>{say.place({ place: row.place, players: Math.max(day.players, row.place) })}</b>{" "}
        {scoreText(row)}
      </p>
      <p class="daily-line" data-testid="share-line">
        {text.split(" ").flatMap((word, index) => [index > 0 && " ", <span>{word}</span>])}
      </p>
      <div class="row daily-share">
        <CopyButton text={text} label={say.copy} look="wide" />
        <ShareButton text={text} />
      </div>
    </>
  );
}

/** Whether a try counts, and if not, why. Its day ends one try's length before it is revealed. */
export function wordsFor({ starts_at, revealed_at, settings }: Room, counts: boolean) {
  if (counts) return say.first;
  const dayEnded = (starts_at ?? 0) + settings.seconds * 1000 >= (revealed_at ?? Infinity);
  return dayEnded ? say.afterMidnight : say.later;
}

export function Standing({ room, seat: { player, first_try } }: { room: Room; seat: Seat }) {
  const { answer, fault, retry } = useDays(player, REFRESH_MS);
  // A try may have run over midnight.
  const day = [answer?.today, answer?.yesterday].find((each) => each?.date === room.date);
  return (
    <section class="daily-result stack" aria-label={say.first.standing}>
      <div class="daily-date">
        <b>{wordsFor(room, first_try).standing}</b>
        <Link to="daily" look="rank-review" label={say.seeTable} />
      </div>
      <StreakLine streak={answer?.streak} />
      {day?.you && <DailyShare day={day} row={day.you} />}
      {!first_try && <p class="aside">{say.forFun}</p>}
      {fault && !answer && (
        <>
          <p class="aside" role="status">
            {say.standingFailed}
          </p>
          <Button label={t.tryAgain} onClick={retry} />
        </>
      )}
    </section>
  );
}
