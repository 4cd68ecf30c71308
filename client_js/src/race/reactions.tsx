import type { RenderableProps } from "preact";
import { useState } from "preact/hooks";
import type { Reaction, Room } from "../protocol/index.ts";
import { racerName } from "../session/index.ts";
import { t } from "../text/index.ts";
import {
  BareButton,
  Button,
  ReportButton,
  useSession,
  useTimeout,
  withNames,
} from "../ui/index.ts";
import "./reactions.css";

const FACES: Record<Reaction, string> = {
  hello: "👋",
  good_luck: "🍀",
  wow: "😮",
  oops: "😅",
  well_played: "👏",
  thanks: "🙏",
};

/** The server takes one reaction from a player in this time. */
const GAP_MS = 2_000;

/** Whether there is anyone to react to. Delayed spectators are sent no reactions. */
export function hasCompany({ seats, delay }: Room): boolean {
  return delay === 0 && seats.filter((seat) => !seat.level).length > 1;
}

/** What a player has just said, to stand by their name. */
export function ReactionBubble({ reaction }: { reaction: Reaction | null }) {
  if (!reaction || !FACES[reaction]) return null;
  return (
    <span key={reaction} class="said">
      <span aria-hidden="true">{FACES[reaction]}</span> {t.race.reaction[reaction]}
    </span>
  );
}

/** Speaks what `ReactionBubble` shows. It must be on the page before there is anything to say. */
export function ReactionNews() {
  const { membership, reactions } = useSession();
  return (
    <div class="visually-hidden" aria-live="polite">
      {membership.room?.seats.map((seat) => {
        const reaction = reactions.of(seat.player);
        const words = reaction && t.race.reaction[reaction];
        return (
          words && (
            <p key={seat.player + words}>
              {withNames(t.race.says({ name: racerName(seat), words }))}
            </p>
          )
        );
      })}
    </div>
  );
}

/** The six reactions for those with a seat, and the mute for anyone. */
export function ReactionRow({ onSent, children }: RenderableProps<{ onSent?: () => void }>) {
  const { reactions, membership, connection } = useSession();
  const { seat } = membership;
  const [resting, setResting] = useState(false);
  useTimeout(() => setResting(false), resting && GAP_MS);
  const idle = resting || reactions.muted;
  const send = (reaction: Reaction) => {
    if (idle) return;
    if (connection.send({ type: "react", reaction })) setResting(true);
    onSent?.();
  };
  return (
    <fieldset class="reactions" aria-label={t.race.reactions}>
      {seat &&
        (Object.keys(FACES) as Reaction[]).map((reaction) => (
          <BareButton
            key={reaction}
            label={FACES[reaction]}
            aria-label={t.race.reaction[reaction]}
            title={t.race.reaction[reaction]}
            aria-disabled={idle}
            onClick={() => send(reaction)}
          />
        ))}
      <BareButton
        icon="muted"
        label={<span class={seat ? "visually-hidden" : "aside"}>{t.race.muteReactions}</span>}
        title={t.race.muteReactions}
        aria-pressed={reactions.muted}
        onClick={() => reactions.mute(!reactions.muted)}
      />
      {children}
    </fieldset>
  );
}

/** In a race, the reactions fold into one button, and open over the strip, never the cards. */
export function ReactionTray() {
  const [open, setOpen] = useState(false);
  return (
    <div class="reaction-tray">
      <Button
        look="quiet"
        icon={open ? "close" : "smile"}
        aria-label={t.race.reactions}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      />
      {open && (
        <ReactionRow onSent={() => setOpen(false)}>
          <ReportButton brief />
        </ReactionRow>
      )}
    </div>
  );
}
