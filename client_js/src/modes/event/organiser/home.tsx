import { useState } from "preact/hooks";
import { usePolled } from "../../../pages/api.ts";
import { dateAndTime, t } from "../../../text/index.ts";
import { home, say as standings } from "../../../text/modes/event-standings.ts";
import { Button, IconLink, Link } from "../../../ui/index.ts";
import { eventPath } from "../address.ts";
import type { ListedEvent } from "../api.ts";
import { useReportableEvent } from "../reportable.ts";
import { hasRoundToJoin } from "../standings/stage.ts";
import "./home.css";

const REFRESH_MS = 20_000;
const FEW = 3;

export const RunAnEvent = () => <IconLink icon="grid" label={home.run} to="events" />;

/** Public events that are on or to come. With none, it takes no room at all. */
export function EventsOnHome() {
  const events = usePolled<{ events: ListedEvent[] }>("events", REFRESH_MS).answer?.events ?? [];
  const [all, setAll] = useState(false);
  if (events.length === 0) return null;
  const toggle = all ? t.pages.showFewer : t.pages.showAll({ rooms: events.length });
  return (
    <section class="live-now home-events" aria-labelledby="home-events">
      <h2 id="home-events">{home.events}</h2>
      <ul>
        {(all ? events : events.slice(0, FEW)).map((event) => (
          <Listing key={event.code} event={event} />
        ))}
      </ul>
      {events.length > FEW && (
        <Button look="quiet" label={toggle} aria-expanded={all} onClick={() => setAll(!all)} />
      )}
    </section>
  );
}

function Listing({ event }: { event: ListedEvent }) {
  const { code, phase, settings, round, next_at } = event;
  useReportableEvent(event);
  const waiting = next_at === null ? home.entryOpen : home.startsAt({ when: dateAndTime(next_at) });
  const facts = [
    phase === "entry" ? waiting : home.round({ round, rounds: settings.rounds }),
    standings.formats[settings.format],
    standings.entrants({ count: event.entrants }),
  ];
  return (
    <li>
      <Link to={eventPath(code)}>
        <span class="live-now-who">
          <bdi class="name" translate={false}>
            {settings.name}
          </bdi>
        </span>{" "}
        <span class="aside">{facts.join(" · ")}</span>{" "}
        <b>{hasRoundToJoin(event) ? home.enter : home.watch}</b>
      </Link>
    </li>
  );
}
