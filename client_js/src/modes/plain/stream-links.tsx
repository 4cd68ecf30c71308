import { useEffect } from "preact/hooks";
import { linkTo } from "../../platform/address.ts";
import { CopyButton } from "../../ui/copy.tsx";
import type { RoomProps } from "./seats.tsx";

/** The ways to watch a room. The secret ones are the host's alone, and are only ever copied. */
export function StreamLinks({ visit, room }: RoomProps) {
  const { hosting, casterKey, concealed } = visit;
  useEffect(() => {
    if (hosting) visit.ask({ type: "caster" });
  }, [visit, hosting]);
  const open = { code: room.code, role: "spectator" } as const;
  const links = [
    ["Spectator's link", "Watch without taking a seat.", linkTo(open)],
    ["Overlay", "A see-through scoreboard, for a browser source in OBS.", linkTo(open, "overlay")],
  ];
  if (hosting && casterKey) {
    const secret = { ...open, key: casterKey };
    links.push(
      ["Caster's link", "Secret: it sees every board live. Keep it from racers.", linkTo(secret)],
      ["Caster's overlay", "Secret too: the overlay, with no delay.", linkTo(secret, "overlay")],
    );
  }
  return (
    <ul class="stream-links">
      {links.map(([name, about, link = ""]) => (
        <li key={name} class="setting">
          <b>{name}</b>
          <CopyButton text={link} label="Copy" what={name} look="" />
          <p class="aside">
            {about}
            {!concealed && !link.includes("#") && <span class="digits">{link}</span>}
          </p>
        </li>
      ))}
    </ul>
  );
}
