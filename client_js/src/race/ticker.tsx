import { eventKey, isLead } from "../session/index.ts";
import { clockTime, section } from "../text/index.ts";
import { hueOf, type RaceProps, withNames } from "../ui/index.ts";
import { nameIn } from "./commentary.ts";
import "./ticker.css";

const say = section("commentary");

/** The latest events, newest first. A narrow ticker shows fewer than `most`. */
export function Ticker({ race, most = 4 }: RaceProps & { most?: number }) {
  const { room, leader, timeline } = race;
  const lines = timeline.events.flatMap((event) => {
    const seat = room.seats.find(({ player }) => player === event.player);
    const overtaken = isLead(event) && leader !== null && leader !== event.player;
    // A newer server may tell of milestones that this page has no words for.
    if (!seat || overtaken || !(event.kind in say.events)) return [];
    const words = say.events[event.kind]({ name: nameIn(race, seat) });
    return { key: eventKey(event), ms: event.ms, hue: hueOf(seat, room), words };
  });
  lines.push({ key: "", ms: 0, hue: "", words: say.began({ alone: room.seats.length === 1 }) });
  return (
    <ol class="ticker" aria-label={say.ticker}>
      {lines.slice(0, most).map(({ key, ms, hue, words }) => (
        <li key={key} class={hue}>
          <b>{clockTime(ms / 1000)}</b> {withNames(words)}
        </li>
      ))}
    </ol>
  );
}
