import { useEffect, useState } from "preact/hooks";
import { HOME } from "../../platform/address.ts";
import type { EventView } from "../../protocol/index.ts";
import { say } from "../../text/modes/event.ts";
import { termsOf } from "../../text/modes/event-standings.ts";
import { Button, Page, useClock, useSession } from "../../ui/index.ts";
import { eventPath } from "./address.ts";
import { Door } from "./door.tsx";
import { Field } from "./field.tsx";
import { useEvent } from "./following.ts";
import { LeaveQuestion } from "./leave.tsx";
import { OwnCard } from "./own-card.tsx";
import { isEntered, sitsOut } from "./place.ts";
import { PracticeDeal } from "./practice.tsx";
import { Timing } from "./timing.tsx";
import "./entrant-page.css";

type Props = { event: EventView };

/** The event away from any cards, for an entrant or a watcher. */
export function EntrantPage({ event }: Props) {
  const followed = useEvent();
  const { lesson } = useSession();
  const clock = useClock();
  const [practising, setPractising] = useState(false);
  const { phase, settings, you, code } = event;
  const main = followed.address?.view === "main";
  const over = phase === "over";
  const entered = main && isEntered(event) && followed.races;
  const waiting =
    entered && !over && !you?.out && (phase !== "round" || sitsOut(event, clock.now()));
  const teach = () => lesson.show(settings.variant);
  const newcomer = waiting && !you?.rounds.some(Boolean);
  useEffect(() => {
    if (newcomer && !lesson.taught) teach();
  }, [newcomer]);
  if (practising && entered && !over) {
    return <PracticeDeal event={event} onBack={() => setPractising(false)} />;
  }
  const watch = () => followed.watch(true);
  const offersBoards = main && phase === "round" && followed.mayWatch && !followed.watches;
  return (
    <Page name="event-page">
      <header class="event-title">
        <h1>
          <bdi translate={false}>{settings.name}</bdi>
        </h1>
        <p class="aside">{termsOf(settings, event.custom)}</p>
      </header>
      <div class="stack">
        {main && (entered || (over && you) ? <OwnCard event={event} /> : <Door event={event} />)}
        {!over && <Timing event={event} />}
        {waiting && (
          <div class="row">
            <Button look="wide" icon="help" label={say.learn} onClick={teach} />
            <Button
              look="wide"
              icon="card"
              label={say.practise}
              onClick={() => setPractising(true)}
            />
          </div>
        )}
        {offersBoards && <Button icon="eye" label={say.watchBoards} onClick={watch} />}
      </div>
      <div class="stack">
        <Field event={event} />
        <div class="event-links">
          {event.round > Number(phase === "round") && (
            // Until the end it opens in its own tab, so that reading it costs nobody a heat.
            <a
              class={over ? "button" : "button quiet"}
              href={HOME + eventPath(code, "standings")}
              target={over ? undefined : "_blank"}
            >
              {say.allStandings}
            </a>
          )}
          {entered && !over && !you?.out && <LeaveButton />}
        </div>
      </div>
    </Page>
  );
}

function LeaveButton() {
  const [asking, setAsking] = useState(false);
  const leaving = useEvent().asked === "leave";
  const label = leaving ? say.leaving : say.leave;
  return (
    <>
      <Button look="quiet" label={label} disabled={leaving} onClick={() => setAsking(true)} />
      {asking && <LeaveQuestion onClose={() => setAsking(false)} />}
    </>
  );
}
