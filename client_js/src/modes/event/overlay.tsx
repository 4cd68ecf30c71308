import { Scoreboard } from "../../pages/overlay.tsx";
import type { EventView } from "../../protocol/index.ts";
import { refusalText, t } from "../../text/index.ts";
import { say } from "../../text/modes/event.ts";
import { useDelayed, useSession } from "../../ui/index.ts";
import { Field } from "./field.tsx";
import { useEvent } from "./following.ts";
import { isKnockout, stakesOf } from "./place.ts";
import { useTiming } from "./timing.tsx";
import "./overlay.css";

const ROWS_BESIDE_A_HEAT = 5;
const ROWS = 8;

/** The featured heat with the field's leaders, and between rounds the standings. No code is shown. */
export function EventOverlay() {
  const { event, refusal, progress, playsOut } = useEvent();
  const race = useSession().races.shown;
  if (!event) return <Scoreboard caption={refusal ? refusalText(refusal) : undefined} />;
  if (!race) return <Between event={event} />;
  const round = say.round({ round: playsOut ?? event.round, rounds: event.settings.rounds });
  const caption = say.featured({ round, stakes: playsOut ? say.closing : stakesOf(event) });
  return (
    <>
      <div class="event-overlay" data-beside="true">
        {progress && !playsOut && <Field event={event} most={ROWS_BESIDE_A_HEAT} />}
      </div>
      <Scoreboard caption={caption} />
    </>
  );
}

function Between({ event }: { event: EventView }) {
  const down = useDelayed(useSession().connection.status !== "online", 3_000);
  const timing = useTiming(event);
  const over = event.phase === "over";
  return (
    <div class="event-overlay">
      <header class="panel">
        <bdi translate={false}>{event.settings.name}</bdi>
        {!over && <p>{down ? t.session.reconnecting : timing}</p>}
        {!over && isKnockout(event) && event.racers > 1 && <p>{stakesOf(event)}</p>}
      </header>
      <Field event={event} most={over ? ROWS_BESIDE_A_HEAT : ROWS} />
    </div>
  );
}
