import { useState } from "preact/hooks";
import { ghostLink } from "../../platform/address.ts";
import type { Race } from "../../session/race.ts";
import { CopyButton } from "../../ui/copy.tsx";
import { Icon } from "../../ui/icon.tsx";
import { ShareButton } from "../../ui/share.tsx";
import { Sheet } from "../../ui/sheet.tsx";

/** The link with which a friend races the ghost of this person's run. */
export function Challenge({ race }: { race: Race }) {
  const [open, setOpen] = useState(false);
  if (!race.seat) return null;
  const link = ghostLink(race.id, race.room.seats.indexOf(race.seat));
  return (
    <>
      <button type="button" class="button quiet challenge" onClick={() => setOpen(true)}>
        <Icon name="ghost" /> Challenge a friend
      </button>
      {open && (
        <Sheet title="Challenge a friend" onClose={() => setOpen(false)}>
          <div class="stack">
            <p>Whoever opens this link races your ghost: this run, move for move, on this deal.</p>
            <p class="challenge-link digits" data-testid="ghost-link">
              {link}
            </p>
            <div class="row">
              <CopyButton text={link} label="Copy link" look="primary wide" />
              <ShareButton link={link} />
            </div>
          </div>
        </Sheet>
      )}
    </>
  );
}
