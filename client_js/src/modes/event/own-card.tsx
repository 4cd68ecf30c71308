import { HOME } from "../../platform/address.ts";
import type { EventRow, EventView } from "../../protocol/index.ts";
import { reviewPath } from "../../review/index.ts";
import { isolate, scoreText } from "../../text/index.ts";
import { say } from "../../text/modes/event.ts";
import { Logo, useClock, useSession, withNames } from "../../ui/index.ts";
import { useEvent } from "./following.ts";
import { isKnockout } from "./place.ts";
import { Climb } from "./standings/name.tsx";
import { standingOf } from "./waiting.ts";

/** Who an entrant is here, where they stand, and how their last run went. */
export function OwnCard({ event }: { event: EventView }) {
  const { progress } = useEvent();
  const race = useSession().races.current;
  const { you, phase, settings } = event;
  const seat = race?.room.code === event.heat ? race.seat : undefined;
  const { headline, detail, tone } = standingOf(event, progress, seat, useClock().now());
  if (!you) return null;
  const name = (settings.made_up_names ? say.madeUpName : say.racingAs)({
    name: isolate(you.name),
  });
  return (
    <section class="panel event-card" data-tone={tone}>
      {phase === "over" && tone === "good" && <Logo />}
      <div role="status">
        <h2>
          {headline} {phase === "break" && !isKnockout(event) && <Climb row={you} />}
        </h2>
      </div>
      {detail && <p>{detail}</p>}
      <p class="event-own-name">{withNames(name)}</p>
      {seat ? <p class="aside">{say.sealed}</p> : <LastRun row={you} scored={!isKnockout(event)} />}
    </section>
  );
}

function LastRun({ row, scored }: { row: EventRow; scored: boolean }) {
  const index = row.rounds.findLastIndex(Boolean);
  const run = row.rounds[index];
  if (!run) return null;
  // The review opens in its own tab, so that reading it costs nobody a heat.
  const link = HOME + reviewPath(run.race, { seat: run.racer, played: 0 });
  return (
    <p class="event-run aside">
      <span>{say.run({ ...run, round: index + 1, score: scoreText(run), scored })}</span>
      <a href={link} target="_blank" rel="noopener">
        {say.review}
      </a>
    </p>
  );
}
