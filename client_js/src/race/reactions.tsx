import { useEffect, useState } from "preact/hooks";
import type { Reaction, Room } from "../protocol/index.ts";
import type { Visit } from "../session/session.ts";
import { called } from "../text/format.ts";
import { Icon } from "../ui/icon.tsx";
import "./reactions.css";

const REACTIONS: Record<Reaction, [face: string, words: string]> = {
  hello: ["👋", "Hello"],
  good_luck: ["🍀", "Good luck"],
  wow: ["😮", "Wow"],
  oops: ["😅", "Oops"],
  well_played: ["👏", "Well played"],
  thanks: ["🙏", "Thanks"],
};

/** The server takes one reaction from a player in this time. */
const GAP_MS = 2_000;

/** Whether there is anyone to react to. Delayed spectators are sent no reactions. */
export function hasCompany({ seats, delay }: Room): boolean {
  return delay === 0 && seats.filter((seat) => !seat.level).length > 1;
}

/** What a player has just said, to stand by their name. */
export function ReactionBubble({ reaction }: { reaction: Reaction | null }) {
  const [face, words] = (reaction && REACTIONS[reaction]) ?? [];
  if (!words) return null;
  return (
    <span key={words} class="said">
      <span aria-hidden="true">{face}</span> {words}
    </span>
  );
}

/** Speaks what `ReactionBubble` shows. It must be on the page before there is anything to say. */
export function ReactionNews({ visit }: { visit: Visit }) {
  return (
    <div class="visually-hidden" aria-live="polite">
      {visit.room?.seats.map((seat) => {
        const reaction = visit.reactions.of(seat.player);
        const words = reaction && REACTIONS[reaction]?.[1];
        return words && <p key={seat.player + words}>{`${called(seat)} says: ${words}`}</p>;
      })}
    </div>
  );
}

/** The six reactions for those with a seat, and the mute for anyone. */
export function ReactionRow({ visit, onSent }: { visit: Visit; onSent?: () => void }) {
  const { reactions, seat } = visit;
  const [resting, setResting] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setResting(false), GAP_MS);
    return () => clearTimeout(timer);
  }, [resting]);
  const idle = resting || reactions.muted;
  const send = (reaction: Reaction) => {
    if (idle) return;
    if (visit.connection.send({ type: "react", reaction })) setResting(true);
    onSent?.();
  };
  return (
    <fieldset class="reactions" aria-label="Reactions">
      {seat &&
        Object.entries(REACTIONS).map(([reaction, [face, words]]) => (
          <button
            key={reaction}
            type="button"
            aria-label={words}
            title={words}
            aria-disabled={idle}
            onClick={() => send(reaction as Reaction)}
          >
            {face}
          </button>
        ))}
      <button
        type="button"
        title="Mute reactions"
        aria-pressed={reactions.muted}
        onClick={() => reactions.mute(!reactions.muted)}
      >
        <Icon name="muted" />
        <span class={seat ? "visually-hidden" : "aside"}>Mute reactions</span>
      </button>
    </fieldset>
  );
}

/** In a race, the reactions fold into one button, and open over the strip, never the cards. */
export function ReactionTray({ visit }: { visit: Visit }) {
  const [open, setOpen] = useState(false);
  return (
    <div class="reaction-tray">
      <button
        type="button"
        class="button quiet"
        aria-label="Reactions"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <Icon name={open ? "close" : "smile"} />
      </button>
      {open && <ReactionRow visit={visit} onSent={() => setOpen(false)} />}
    </div>
  );
}
