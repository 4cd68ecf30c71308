import { useLayoutEffect, useRef } from "preact/hooks";
import type { VariantName } from "../protocol/index.ts";
import { t } from "../text/index.ts";
import { Button } from "../ui/index.ts";
import { Rules } from "./rules-sheet.tsx";
import "./help-dialog.css";

const KEYS = [
  ["D", "draw"],
  ["W R 1 2 3 4", "pickUp"],
  ["1 2 3 4 F", "putDown"],
  ["↑ ↓", "hold"],
  ["← → Enter", "choose"],
  ["Esc", "putBack"],
  ["U Z", "undo"],
  ["H", "hint"],
  ["B", "read"],
  ["?", "help"],
] as const;

interface HelpProps {
  variant: VariantName;
  onClose: () => void;
  onLesson: () => void;
}

export function HelpDialog({ variant, onClose, onLesson }: HelpProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  const showLesson = () => {
    close();
    onLesson();
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape already closes a modal dialog.
    <dialog
      ref={dialog}
      class="table-help"
      aria-labelledby="table-help-title"
      onClose={onClose}
      onClick={(event) => event.target === dialog.current && close()}
    >
      <header>
        <h2 id="table-help-title">{t.rules.title({ game: t.games[variant] })}</h2>
        <Button look="primary" label={t.close} onClick={close} />
      </header>
      <div class="table-help-body">
        <Rules variant={variant} />
        <dl class="table-keys" aria-label={t.table.keysTitle}>
          {KEYS.map(([keys, action]) => (
            <div key={keys}>
              <dt>
                {keys.split(" ").map((key) => (
                  <kbd key={key} translate={false}>
                    {key}
                  </kbd>
                ))}
              </dt>
              <dd>{t.table.keys[action]}</dd>
            </div>
          ))}
        </dl>
        <Button label={t.table.showLesson} onClick={showLesson} />
      </div>
    </dialog>
  );
}
