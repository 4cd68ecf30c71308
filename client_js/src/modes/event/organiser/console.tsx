import { useEffect } from "preact/hooks";
import { termsOf } from "../../../text/modes/event-standings.ts";
import { Page, useClock, useSession } from "../../../ui/index.ts";
import { useEvent } from "../following.ts";
import { Controls } from "./controls.tsx";
import { Entrants } from "./entrants.tsx";
import { Invite } from "./invite.tsx";
import { LinksAndSettings } from "./links.tsx";
import { keepOwnEvent } from "./own-events.ts";
import "./console.css";

/** An event's page, as its organisers see it. */
export function Console() {
  const { event } = useEvent();
  const { storage } = useSession().environment;
  const clock = useClock();
  useEffect(() => {
    if (event) keepOwnEvent(storage, event, clock.now());
  }, [event?.code, event?.settings.name, event?.settings.starts_at]);
  if (!event?.keys) return null;
  return (
    <Page name="console">
      <header>
        <h1>
          <bdi translate={false}>{event.settings.name}</bdi>
        </h1>
        <p class="aside">{termsOf(event.settings, event.custom)}</p>
      </header>
      <div class="console-main stack">
        <Controls event={event} />
        {event.phase !== "over" && <Invite event={event} />}
      </div>
      <Entrants event={event} exportKey={event.keys.export} />
      <LinksAndSettings event={event} keys={event.keys} />
    </Page>
  );
}
