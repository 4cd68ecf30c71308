import { useState } from "preact/hooks";
import type { Visit } from "../session/session.ts";
import { GAMES, isolate } from "../text/format.ts";
import { type ListedRoom, usePolled } from "./api.ts";
import "./live-now.css";

const REFRESH_MS = 10_000;
const FEW = 3;

const isOpen = ({ phase, kind, seats, settings }: ListedRoom): boolean =>
  kind === "plain" && (phase === "lobby" || phase === "over") && seats.length < settings.seats;

const isOn = ({ phase }: ListedRoom): boolean => phase === "countdown" || phase === "racing";

/** Public rooms with a free seat, then races to watch. With neither, it takes no room at all. */
export function LiveNow({ visit }: { visit: Visit }) {
  const { answer, fault, retry } = usePolled<{ rooms: ListedRoom[] }>("rooms", REFRESH_MS);
  const [all, setAll] = useState(false);
  if (fault) {
    return (
      <p class="live-now-fault aside">
        Live rooms didn't load.
        <button type="button" class="button quiet" onClick={retry}>
          Try again
        </button>
      </p>
    );
  }
  const listed = answer?.rooms ?? [];
  const rooms = [...listed.filter(isOpen), ...listed.filter(isOn)];
  if (rooms.length === 0) return null;
  return (
    <section class="live-now" aria-labelledby="live-now">
      <h2 id="live-now">Live now</h2>
      <ul>
        {(all ? rooms : rooms.slice(0, FEW)).map((room) => (
          <Listing key={room.code} visit={visit} room={room} />
        ))}
      </ul>
      {rooms.length > FEW && (
        <button type="button" class="button quiet" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? "Show fewer" : `Show all ${rooms.length}`}
        </button>
      )}
    </section>
  );
}

function Listing({ visit, room }: { visit: Visit; room: ListedRoom }) {
  const { code, kind, seats, settings } = room;
  const open = isOpen(room);
  const names = seats.map(({ name, bot }) => isolate(name) + (bot ? " (bot)" : ""));
  const state = open
    ? `${seats.length} of ${settings.seats} seated`
    : kind === "match"
      ? "Quick match"
      : "Racing";
  return (
    <li>
      <button
        type="button"
        onClick={() => visit.join({ code, role: open ? "racer" : "spectator" })}
      >
        <span class="live-now-who">
          {names.slice(0, 2).map((name, index) => (
            <>
              {index > 0 && <i>vs</i>} <span class="name">{name}</span>{" "}
            </>
          ))}
          {names.length > 2 && <i>+{names.length - 2}</i>}
          {names.length === 0 && "An open table"}
        </span>{" "}
        <span class="aside">
          {GAMES[settings.variant].name} · {state}
        </span>{" "}
        <b>{open ? "Join" : "Watch"}</b>
      </button>
    </li>
  );
}
