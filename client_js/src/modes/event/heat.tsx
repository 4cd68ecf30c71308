// What an event adds to the screens of a heat.
import { useState } from "preact/hooks";
import { Summary } from "../../race/index.ts";
import { isolate, scoreText, t } from "../../text/index.ts";
import { say } from "../../text/modes/event.ts";
import { Button, type RaceProps, useSession, withNames } from "../../ui/index.ts";
import { useEvent } from "./following.ts";
import { LeaveQuestion } from "./leave.tsx";
import { fieldPlace, isDuel, runOver, type Words } from "./place.ts";

/** A racer's place in the whole field and what they need; for a spectator, what the round is for. */
export function FieldLine({ race: { seat } }: RaceProps) {
  const { event, progress, playsOut } = useEvent();
  if (!event) return null;
  const ending: Words = {
    headline: say.round({ round: playsOut ?? 0, rounds: event.settings.rounds }),
    detail: say.closing,
  };
  const { headline, detail, tone } = playsOut
    ? ending
    : fieldPlace(event, seat ? progress : null, seat?.status !== "racing");
  return (
    <p class="event-line" data-tone={tone}>
      {seat && <span class="visually-hidden">{say.fieldPlace}</span>} <b>{headline}</b>{" "}
      <span>{detail}</span>
    </p>
  );
}

/** Over the boards: how the viewer's own run ended, or who leads the field. */
export function FieldSummary({ race }: RaceProps) {
  const { event, progress, playsOut } = useEvent();
  const { seat, room } = race;
  if (!seat && isDuel(room) && !race.decided) return <Summary race={race} />;
  const live = playsOut ? null : progress;
  const [leader] = live?.leaders ?? [];
  const leads = leader && say.leads({ name: isolate(leader.name), score: scoreText(leader) });
  return (
    <div class="summary">
      <p class="summary-words">
        <b class="summary-headline" role={seat && "status"}>
          {seat ? runOver(seat) : withNames(leads)}
        </b>{" "}
        <span>
          {event &&
            live &&
            say.tally({ finished: live.finished, racing: Math.max(0, event.racers - live.done) })}
        </span>
      </p>
    </div>
  );
}

/** To a racer it is the way out of the whole event, so it asks first. */
export function LeaveHeat({ race: { seat } }: RaceProps) {
  const followed = useEvent();
  const session = useSession();
  const [asking, setAsking] = useState(false);
  const button = (label: string, act: () => void) => (
    <Button look="quiet square" icon="back" aria-label={label} onClick={act} />
  );
  if (followed.address?.view !== "main") return button(t.race.leave, session.leave);
  if (!seat) return button(say.stopWatching, () => followed.watch(false));
  return (
    <>
      {button(t.race.leave, () => setAsking(true))}
      {asking && <LeaveQuestion onClose={() => setAsking(false)} />}
    </>
  );
}
