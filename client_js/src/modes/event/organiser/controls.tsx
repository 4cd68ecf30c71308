// The panel that moves an event on: what is happening, and what the organiser can do about it.
import type { EventView } from "../../../protocol/index.ts";
import { clockTime, longWait, scoreText } from "../../../text/index.ts";
import { say } from "../../../text/modes/event-organiser.ts";
import { say as standings } from "../../../text/modes/event-standings.ts";
import { Button, Link, useClock, useDelayed, useSecondsTo } from "../../../ui/index.ts";
import { eventPath } from "../address.ts";
import { useEvent } from "../following.ts";
import { Spread, Tally } from "../standings/field.tsx";
import { EntrantName } from "../standings/name.tsx";
import { Podium } from "../standings/podium.tsx";
import { hasEnoughRacers } from "../standings/stage.ts";
import { AskingButton } from "./asking.tsx";
import { ProjectorLink } from "./invite.tsx";

const LEADERS = 3;

type Props = { event: EventView };

export function Controls({ event }: Props) {
  const { phase, round, settings, through, racers } = event;
  const overdue = useDelayed(useEvent().pending.length > 0, 1_500);
  return (
    <section class="panel stack console-controls">
      <div class="panel-top">
        <h2>
          {phase === "entry" || phase === "over"
            ? say.stage[phase]
            : say.stage[phase]({ round, rounds: settings.rounds })}
        </h2>
        {phase === "round" && <RoundClock event={event} />}
      </div>
      {phase === "round" && <Round event={event} />}
      {(phase === "entry" || phase === "break") && <NextRound event={event} />}
      {phase === "over" && <Ending event={event} />}
      {through !== null && racers > 1 && (
        <p class="aside">{standings.goThrough({ through, racers })}</p>
      )}
      {overdue && (
        <p class="fault" role="status">
          {say.unsent}
        </p>
      )}
    </section>
  );
}

/** What the next round is waiting for. `seconds` is how long until it starts by itself. */
export function awaited(event: EventView, seconds: number): string {
  const { racers, round, next_at } = event;
  if (event.dealing) return say.dealing;
  const short = round ? say.allLeft : say.tooFew({ racers });
  const field = hasEnoughRacers(event) ? say.ready({ racers }) : short;
  if (event.paused) return `${say.paused} ${field}`;
  if (next_at === null) return field;
  return `${seconds ? say.startsIn({ round: round + 1, wait: longWait(seconds) }) : say.overdue} ${field}`;
}

function NextRound({ event }: Props) {
  const followed = useEvent();
  const { next_at, paused, dealing } = event;
  const round = event.round + 1;
  const seconds = useSecondsTo(next_at ?? 0, useClock());
  return (
    <>
      <div class="row">
        <Button
          look="primary large wide"
          label={next_at === null || dealing ? say.start({ round }) : say.startNow({ round })}
          disabled={dealing || !hasEnoughRacers(event)}
          aria-describedby="console-awaited"
          onClick={() => followed.organise({ type: "start_event", round })}
        />
        {(paused || next_at !== null) && <Pause event={event} look="large" label={say.pause} />}
      </div>
      <p id="console-awaited">{awaited(event, seconds)}</p>
    </>
  );
}

function Pause({ event: { paused }, look, label }: Props & { look: string; label: string }) {
  const followed = useEvent();
  return (
    <Button
      look={look}
      label={paused ? say.resume : label}
      onClick={() => followed.organise({ type: "pause_event", paused: !paused })}
    />
  );
}

function RoundClock({ event }: Props) {
  const clock = useClock();
  const toCards = useSecondsTo(event.starts_at ?? 0, clock);
  const left = useSecondsTo(event.ends_at ?? 0, clock);
  return (
    <p class="console-clock" role="timer">
      {!toCards && <span class="visually-hidden">{say.timeLeft} </span>}
      {toCards ? say.cardsIn({ seconds: toCards }) : clockTime(left)}
    </p>
  );
}

function Round({ event }: Props) {
  const followed = useEvent();
  const { progress } = followed;
  const { round, settings } = event;
  const timedBreak = settings.break_seconds !== null && round < settings.rounds;
  return (
    <>
      <div class="row console-buttons">
        {(timedBreak || event.paused) && <Pause event={event} look="wide" label={say.pauseAfter} />}
        <AskingButton
          key={round}
          look="wide"
          label={say.endRound}
          words={{ ...say.endingRound, title: say.endingRound.title({ round }) }}
          onConfirm={() => followed.organise({ type: "end_round", round })}
        />
      </div>
      {event.paused && <p>{say.paused}</p>}
      {progress && (
        <div class="console-field stack">
          <Tally progress={progress} racers={event.racers} />
          <Spread progress={progress} />
          <ol class="standings-table" aria-label={say.leaders}>
            {progress.leaders.slice(0, LEADERS).map((leader) => (
              <li key={leader.player}>
                <span class="standings-place">{leader.place}</span>
                <span class="standings-who">
                  <EntrantName row={leader} />
                </span>
                <b class="standings-result">{scoreText(leader)}</b>
              </li>
            ))}
          </ol>
          {progress.delay > 0 && (
            <p class="aside">{standings.late({ seconds: Math.round(progress.delay / 1000) })}</p>
          )}
        </div>
      )}
    </>
  );
}

function Ending({ event: { code, table, settings, you } }: Props) {
  return (
    <>
      <Podium rows={table} format={settings.format} me={you?.player} />
      <Link to={eventPath(code, "standings")} look="button primary" label={say.standings} />
      <ProjectorLink code={code} />
      <Link to="events" look="button" label={say.another} />
    </>
  );
}
