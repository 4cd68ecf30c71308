import { useState } from "preact/hooks";
import { HOME } from "../platform/address.ts";
import { onChange } from "../platform/observable.ts";
import { section } from "../text/index.ts";
import { Button, CopyButton, inBold, OwnName, QrCode, Sheet, useSession } from "../ui/index.ts";

const say = section("pages/profile");

export const usePrivateLink = (): string => `${HOME}me#${useSession().connection.token}`;

/** What only its owner can do with a profile. */
export function Identity() {
  const [open, setOpen] = useState<"link" | "deletion" | null>(null);
  const close = () => setOpen(null);
  return (
    <section class="panel stack profile-identity" aria-label={say.identity}>
      <h2>{say.identity}</h2>
      <p class="aside">{say.aboutIdentity}</p>
      <OwnName />
      <Button label={say.otherDevice} onClick={() => setOpen("link")} />
      <Button look="quiet forget" label={say.delete} onClick={() => setOpen("deletion")} />
      {open === "link" && <PrivateLink onClose={close} />}
      {open === "deletion" && <Deletion onClose={close} />}
    </section>
  );
}

function PrivateLink({ onClose }: { onClose: () => void }) {
  const [shown, setShown] = useState(false);
  const link = usePrivateLink();
  const toggle = () => setShown(!shown);
  return (
    <Sheet title={say.otherDevice} onClose={onClose}>
      <div class="stack private-link">
        <p class="warning">{say.linkWarning({ b: inBold })}</p>
        {shown && (
          <>
            <QrCode link={link} />
            <p class="digits aside" translate={false} data-testid="private-link">
              {link}
            </p>
          </>
        )}
        <p class="aside">{say.aboutLink}</p>
        <div class="row">
          <CopyButton text={link} look="wide" />
          <Button
            look="primary wide"
            label={shown ? say.hideLink : say.showLink}
            onClick={toggle}
          />
        </div>
      </div>
    </Sheet>
  );
}

function Deletion({ onClose }: { onClose: () => void }) {
  const { connection, notices, requests } = useSession();
  const [asked, setAsked] = useState(false);
  const forget = () => {
    const { player } = connection.me;
    const outcome = () => (connection.me.player === player ? notices.latest : "gone");
    // This sheet goes with the profile, so it cannot be what tells of the outcome.
    const stop = onChange(outcome, () => {
      stop();
      // Any notice is the server's refusal.
      if (outcome() === "gone") notices.show(say.deleted);
      else setAsked(false);
    });
    setAsked(true);
    requests.send({ type: "forget" });
  };
  const waiting = notices.storeAway || connection.status !== "online";
  const label = asked ? say.deleting : say.deleteForGood;
  return (
    <Sheet title={say.deleteQuestion} onClose={onClose}>
      <div class="stack">
        <p>{say.deleteWarning}</p>
        <div class="row">
          <Button look="wide" label={say.keep} autofocus disabled={asked} onClick={onClose} />
          <Button look="grave wide" label={label} disabled={asked} onClick={forget} />
        </div>
        <p class="aside" role="status">
          {asked && waiting && say.deleteWaits}
        </p>
      </div>
    </Sheet>
  );
}
