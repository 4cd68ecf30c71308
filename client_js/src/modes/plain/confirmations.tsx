// The questions that come before what a host cannot undo.

import { useEffect, useState } from "preact/hooks";
import { t } from "../../text/index.ts";
import { Button, Question, useSession } from "../../ui/index.ts";

/** `name` is ready to stand in a sentence. */
export type Person = { player: string; name: string; caster?: boolean };

type Closable = { onClose: () => void };

interface Props extends Closable {
  words: { title: string; text: string; answer: string; refusal?: string };
  onConfirm: () => void;
}

export function Confirmation({
  words: { answer, refusal, ...question },
  onConfirm,
  onClose,
}: Props) {
  return (
    <Question {...question} onClose={onClose}>
      <Button look="wide" label={refusal ?? t.cancel} onClick={onClose} />
      <Button look="primary grave wide" label={answer} onClick={onConfirm} />
    </Question>
  );
}

export function HandOver({
  person: { player, name, caster },
  onClose,
}: Closable & { person: Person }) {
  const { hosting } = useSession();
  const confirm = () => {
    hosting.ask({ type: "hand_over", player });
    onClose();
  };
  const words = { ...t.host.handOver, text: t.host.handOver.text({ name }) };
  const text = caster ? `${words.text} ${t.host.passingGuest}` : words.text;
  return <Confirmation words={{ ...words, text }} onConfirm={confirm} onClose={onClose} />;
}

/** Removal bars a player, and anyone can become a new one. So it goes on to offer new links. */
export function Removal({ person: { player, name }, onClose }: Closable & { person: Person }) {
  const { hosting } = useSession();
  const [step, setStep] = useState<"asking" | "removed" | "closed">("asking");
  useEffect(() => {
    if (step === "closed") onClose();
  }, [step]);
  if (step === "closed") return null;
  if (step === "removed")
    return (
      <NewLinks
        words={{ ...t.host.afterRemoval, text: t.host.afterRemoval.text({ name }) }}
        onClose={onClose}
      />
    );
  const confirm = () => setStep(hosting.ask({ type: "remove", player }) ? "removed" : "closed");
  // The first dialog also reports its closing when the second takes its place.
  const cancel = () => setStep((now) => (now === "asking" ? "closed" : now));
  return (
    <Confirmation
      words={{ ...t.host.removal, text: t.host.removal.text({ name }) }}
      onConfirm={confirm}
      onClose={cancel}
    />
  );
}

export function NewLinks({ words, onClose }: Omit<Props, "onConfirm">) {
  const { hosting, membership } = useSession();
  const text = membership.room?.settings.public
    ? `${words.text} ${t.host.stillPublic}`
    : words.text;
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
  return <Confirmation words={t.host.keyEnding} onConfirm={confirm} onClose={onClose} />;
}
