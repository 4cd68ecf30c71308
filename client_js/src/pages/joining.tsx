// What a person sees while they are outside the room that they came for.
import type { ComponentChildren } from "preact";
import type { Room } from "../protocol/index.ts";
import type { Visit } from "../session/session.ts";
import { termsOfRoom } from "../text/format.ts";
import { useDelayed } from "../ui/hooks.ts";
import { Logo } from "../ui/icon.tsx";
import { Page } from "../ui/page.tsx";
import "../ui/message-page.css";

interface Props {
  visit: Visit;
  title: string;
  text: string;
  children?: ComponentChildren;
}

export function Door({ visit, title, text, children }: Props) {
  return (
    <Page visit={visit} name="door">
      <Logo />
      <h1>{title}</h1>
      <p>{text}</p>
      {children}
      <button type="button" class="button" onClick={() => visit.leave()}>
        Go to the home page
      </button>
    </Page>
  );
}

function WayIn({ onClick, children }: { onClick: () => void; children: string }) {
  return (
    <button type="button" class="button primary large" onClick={onClick}>
      {children}
    </button>
  );
}

export function Joining({ visit }: { visit: Visit }) {
  if (!useDelayed(true, 600)) return null;
  return <Door visit={visit} title="Finding your room…" text="This should only take a moment." />;
}

/** The lobby of a daily deal or a ghost race, in which there is nothing to set and nobody to invite. */
export function Anteroom({ visit, room }: { visit: Visit; room: Room }) {
  const { seat } = visit;
  // Its player is made ready as they come in, so it is usually gone in a blink.
  if (!useDelayed(true, 400)) return null;
  const waiting = seat ? "Finding a deal that can be won…" : "Waiting for the racer";
  const unready = seat && !seat.ready;
  return (
    <Door visit={visit} title={unready ? "Ready when you are" : waiting} text={termsOfRoom(room)}>
      {unready && <WayIn onClick={() => visit.ask({ type: "ready", ready: true })}>Deal</WayIn>}
    </Door>
  );
}

export function TurnedAway({ visit }: { visit: Visit }) {
  if (!visit.turnedAway) return null;
  const { code, message, room, role } = visit.turnedAway;
  if (code !== "room_full" || role !== "racer") {
    const title = code === "no_such_room" ? "That room isn't here" : "You can't join that room";
    return <Door visit={visit} title={title} text={message} />;
  }
  const text = "You can watch the race, and take a seat when one comes free.";
  return (
    <Door visit={visit} title="No seat is free just now" text={text}>
      <WayIn onClick={() => visit.join({ code: room, role: "spectator" })}>Watch the race</WayIn>
    </Door>
  );
}

export function SeatAtStake({ visit, code }: { visit: Visit; code: string }) {
  const text = "Watching from this browser gives that seat up.";
  return (
    <Door visit={visit} title="You took a seat in this room" text={text}>
      <WayIn onClick={() => visit.join({ code, role: "racer" })}>Back to your seat</WayIn>
      <button
        type="button"
        class="button"
        onClick={() => visit.join({ code, role: "spectator" }, true)}
      >
        Give it up and watch
      </button>
    </Door>
  );
}

export function Replaced({ visit }: { visit: Visit }) {
  const text = "Your seat has moved to a newer tab or device. Nothing is lost.";
  return (
    <Door visit={visit} title="You're playing somewhere else" text={text}>
      <WayIn onClick={() => visit.connection.reopen()}>Play here</WayIn>
    </Door>
  );
}
