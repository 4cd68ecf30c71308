import { useState } from "preact/hooks";
import { Button } from "../../../ui/index.ts";
import { Confirmation } from "../../plain/confirmations.tsx";

interface Props {
  label: string;
  look?: string;
  words: { title: string; text: string; answer: string };
  onConfirm: () => void;
}

/** A button for something that cannot be undone, which asks first. */
export function AskingButton({ label, look = "", words, onConfirm }: Props) {
  const [asking, setAsking] = useState(false);
  const confirm = () => {
    setAsking(false);
    onConfirm();
  };
  return (
    <>
      <Button look={look} label={label} onClick={() => setAsking(true)} />
      {asking && (
        <Confirmation words={words} onConfirm={confirm} onClose={() => setAsking(false)} />
      )}
    </>
  );
}
