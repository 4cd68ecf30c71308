import { useState } from "preact/hooks";
import { HOME } from "../platform/address.ts";
import type { Visit } from "../session/session.ts";
import { CopyButton } from "../ui/copy.tsx";
import { OwnName } from "../ui/own-name.tsx";
import { QrCode } from "../ui/qr.tsx";
import { Sheet } from "../ui/sheet.tsx";

export const privateLink = ({ connection }: Visit): string => `${HOME}me#${connection.token}`;

/** What only its owner can do with a profile. */
export function Identity({ visit }: { visit: Visit }) {
  const [open, setOpen] = useState<"link" | "deletion" | null>(null);
  const close = () => setOpen(null);
  return (
    <section class="panel stack profile-identity" aria-label="Your identity">
      <h2>Your identity</h2>
      <p class="aside">There is no password: this browser is what knows you.</p>
      <OwnName visit={visit} />
      <button type="button" class="button" onClick={() => setOpen("link")}>
        Use on another device
      </button>
      <button type="button" class="button quiet forget" onClick={() => setOpen("deletion")}>
        Delete my data
      </button>
      {open === "link" && <PrivateLink visit={visit} onClose={close} />}
      {open === "deletion" && <Deletion visit={visit} onClose={close} />}
    </section>
  );
}

interface Props {
  visit: Visit;
  onClose: () => void;
}

function PrivateLink({ visit, onClose }: Props) {
  const [shown, setShown] = useState(false);
  const link = privateLink(visit);
  return (
    <Sheet title="Use on another device" onClose={onClose}>
      <div class="stack private-link">
        <p class="warning">
          <b>Whoever has this link is you.</b> They can play as you and delete your data, so keep it
          out of chats and off streams.
        </p>
        {shown && (
          <>
            <QrCode link={link} />
            <p class="digits aside" data-testid="private-link">
              {link}
            </p>
          </>
        )}
        <p class="aside">Scan or open it there, and your name, rating and races go with you.</p>
        <div class="row">
          <CopyButton text={link} label="Copy link" look="wide" />
          <button type="button" class="button primary wide" onClick={() => setShown(!shown)}>
            {shown ? "Hide it" : "Show it"}
          </button>
        </div>
      </div>
    </Sheet>
  );
}

function Deletion({ visit, onClose }: Props) {
  const [asked, setAsked] = useState(false);
  const forget = () => {
    const { me, notice } = visit;
    // This sheet goes with the profile, so it cannot be what tells of the outcome.
    const stop = visit.subscribe(() => {
      const gone = visit.me.player !== me.player;
      if (!gone && visit.notice === notice) return;
      stop();
      // Any other notice is the server's refusal.
      if (gone) visit.tell("Your data is deleted. You're a new guest now.");
      else setAsked(false);
    });
    setAsked(true);
    visit.ask({ type: "forget" });
  };
  const waiting = visit.storeAway || visit.connection.status !== "online";
  return (
    <Sheet title="Delete your data?" onClose={onClose}>
      <div class="stack">
        <p>
          Your name, rating, best times and places in the tables go for good, on every device. Your
          past races will say “Anonymous”, and this browser will forget you.
        </p>
        <div class="row">
          <button type="button" class="button wide" autofocus disabled={asked} onClick={onClose}>
            Keep it
          </button>
          <button type="button" class="button grave wide" disabled={asked} onClick={forget}>
            {asked ? "Deleting…" : "Delete for good"}
          </button>
        </div>
        <p class="aside" role="status">
          {asked && waiting && "Waiting for the server. Keep this page open until it answers."}
        </p>
      </div>
    </Sheet>
  );
}
