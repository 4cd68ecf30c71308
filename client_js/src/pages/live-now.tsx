import { useState } from "preact/hooks";
import { isolate, t } from "../text/index.ts";
import { Button, useMode, useModes, useReportable, useSession, withNames } from "../ui/index.ts";
import { type ListedRoom, usePolled } from "./api.ts";
import "./live-now.css";

const REFRESH_MS = 10_000;
const FEW = 3;

const hasFreeSeat = ({ phase, seats, settings }: ListedRoom): boolean =>
  (phase === "lobby" || phase === "over") && seats.length < settings.seats;

const isOn = ({ phase }: ListedRoom): boolean => phase === "countdown" || phase === "racing";

/** Public rooms with a free seat, and races to watch. With neither, it takes no room at all. */
export function LiveNow() {
  const modes = useModes();
  const { answer, fault, retry } = usePolled<{ rooms: ListedRoom[] }>("rooms", REFRESH_MS);
  const [all, setAll] = useState(false);
  if (fault) {
    return (
      <p class="live-now-fault aside">
        {t.pages.liveFailed}
        <Button look="quiet" label={t.tryAgain} onClick={retry} />
      </p>
    );
  }
  const listed = answer?.rooms ?? [];
  const open = listed.filter((room) => modes.of(room).hosted && hasFreeSeat(room));
  // However many seats are free, the best race is among the few that show.
  const rooms = [...open.slice(0, FEW - 1), ...listed.filter(isOn), ...open.slice(FEW - 1)];
  if (rooms.length === 0) return null;
  const toggle = all ? t.pages.showFewer : t.pages.showAll({ rooms: rooms.length });
  return (
    <section class="live-now" aria-labelledby="live-now">
      <h2 id="live-now">{t.pages.liveNow}</h2>
      <ul>
        {(all ? rooms : rooms.slice(0, FEW)).map((room) => (
          <Listing key={room.code} room={room} open={open.includes(room)} />
        ))}
      </ul>
      {rooms.length > FEW && (
        <Button look="quiet" label={toggle} aria-expanded={all} onClick={() => setAll(!all)} />
      )}
    </section>
  );
}

function Listing({ room, open }: { room: ListedRoom; open: boolean }) {
  const { membership } = useSession();
  const { code, seats, settings } = room;
  const names = seats.map(({ name, bot }) =>
    bot ? t.botName({ name: isolate(name) }) : isolate(name),
  );
  const { name: occasion = t.race.titles.racing } = useMode(room);
  const state = open ? t.pages.seated({ taken: seats.length, seats: settings.seats }) : occasion;
  useReportable(seats.flatMap(({ name, bot }) => (bot ? [] : { name, room: code })));
  const join = () => membership.join({ code, role: open ? "racer" : "spectator" });
  return (
    <li>
      <button type="button" onClick={join}>
        <span class="live-now-who">
          {names.slice(0, 2).map((name, index) => (
            <>
              {index > 0 && <i>{t.pages.versus}</i>} <span class="name">
                {withNames(name)}
              </span>{" "}
            </>
          ))}
          {names.length > 2 && <i>+{names.length - 2}</i>}
          {names.length === 0 && t.pages.openTable}
        </span>{" "}
        <span class="aside">
          {t.games[settings.variant]} · {state}
        </span>{" "}
        <b>{open ? t.pages.join : t.pages.watch}</b>
      </button>
    </li>
  );
}
