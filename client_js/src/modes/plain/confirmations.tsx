// The question that comes before what a host or an organiser cannot undo.

import type { ComponentChildren } from "preact";
import { t } from "../../text/index.ts";
import { Button, Question } from "../../ui/index.ts";

export interface ConfirmationProps {
  words: { title: string; text: string; answer: string; refusal?: string };
  onConfirm: () => void;
  onClose: () => void;
  /** A milder answer, which comes first. */
  children?: ComponentChildren;
}

export function Confirmation({
  words: { answer, refusal, ...question },
  onConfirm,
  onClose,
  children,
}: ConfirmationProps) {
  return (
    <Question {...question} onClose={onClose}>
      {children}
      <Button look="wide" label={refusal ?? t.cancel} onClick={onClose} />
      <Button look="primary grave wide" label={answer} onClick={onConfirm} />
    </Question>
  );
}
