// The questions that come before what a host cannot undo.

import { useEffect, useState } from "preact/hooks";
import { say } from "../../../text/modes/host-tools.ts";
import { Button, useSession } from "../../../ui/index.ts";
import { Confirmation, type ConfirmationProps } from "../confirmations.tsx";

/** `name` is ready to stand in a sentence. */
export type Person = { player: string; name: string; caster?: boolean };

type Closable = { onClose: () => void };

export function HandOver({
  person: { player, name, caster },
  onClose,
}: Closable & { person: Person }) {
  const { hosting } = useSession();
  const confirm = () => {
    hosting.ask({ type: "hand_over", player });
    onClose();
  };
  const words = { ...say.handOver, text: say.handOver.text({ name }) };
  const text = caster ? `${words.text} ${say.passingGuest}` : words.text;
  return <Confirmation words={{ ...words, text }} onConfirm={confirm} onClose={onClose} />;
}

/** Removal bars a player, and anyone can become a new one. So it goes on to offer new links. */
export function Removal({ person: { player, name }, onClose }: Closable & { person: Person }) {
  const { hosting, membership } = useSession();
  const [seated] = useState(membership.room?.seats.some((it) => it.player === player && !it.left));
  const [step, setStep] = useState<"asking" | "removed" | "closed">("asking");
  useEffect(() => {
    if (step === "closed") onClose();
  }, [step]);
  if (step === "closed") return null;
  if (step === "removed")
    return (
      <NewLinks
        words={{ ...say.afterRemoval, text: say.afterRemoval.text({ name }) }}
        onClose={onClose}
      />
    );
  const confirm = () => setStep(hosting.ask({ type: "remove", player }) ? "removed" : "closed");
  const unseat = () => {
    hosting.ask({ type: "unseat", player });
    setStep("closed");
  };
  // The first dialog also reports its closing when the second takes its place.
  const cancel = () => setStep((now) => (now === "asking" ? "closed" : now));
  return (
    <Confirmation
      words={{ ...say.removal, text: say.removal.text({ name }) }}
      onConfirm={confirm}
      onClose={cancel}
    >
      {seated && <Button look="just-unseat" label={say.justUnseat} onClick={unseat} />}
    </Confirmation>
  );
}

export function NewLinks({ words, onClose }: Omit<ConfirmationProps, "onConfirm">) {
  const { hosting, membership } = useSession();
  const text = membership.room?.settings.public ? `${words.text} ${say.stillPublic}` : words.text;
  const confirm = () => {
    hosting.ask({ type: "new_links" });
    onClose();
  };
  return <Confirmation words={{ ...words, text }} onConfirm={confirm} onClose={onClose} />;
}

export function NewKey({ onClose }: Closable) {
  const { hosting } = useSession();
  const confirm = () => {
    hosting.renewKey();
    onClose();
  };
  return <Confirmation words={say.keyEnding} onConfirm={confirm} onClose={onClose} />;
}

export function EndWatchLink({ onClose }: Closable) {
  const { hosting } = useSession();
  const confirm = () => {
    hosting.ask({ type: "watch_link", on: false });
    onClose();
  };
  return <Confirmation words={say.watchLinkEnding} onConfirm={confirm} onClose={onClose} />;
}

export function EndQueue({ onClose }: Closable) {
  const { hosting } = useSession();
  const confirm = () => {
    hosting.ask({ type: "run_queue", on: false });
    onClose();
  };
  return <Confirmation words={say.queueEnding} onConfirm={confirm} onClose={onClose} />;
}
