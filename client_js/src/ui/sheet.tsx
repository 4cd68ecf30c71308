import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../text/index.ts";
import { Button } from "./button.tsx";
import { withNames } from "./markup.tsx";

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** An event on the backdrop has the dialog as its target, as does one on the dialog's padding. */
function isOnBackdrop({ target, currentTarget, clientX: x, clientY: y }: MouseEvent): boolean {
  if (target !== currentTarget || !(target instanceof Element)) return false;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return x < left || x > right || y < top || y > bottom;
}

/** A modal dialog, open for as long as it is rendered. */
export function Sheet({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it, rather than just removing it, hands the focus back to where it was.
    return () => element?.close();
  }, []);
  // Safari has no `closedby`. A press that began inside, as in selecting text, closes nothing, and
  // nor does the second half of a double click on what opened the sheet.
  const pressedOutside = useRef(false);
  const press = (event: PointerEvent) => {
    pressedOutside.current = isOnBackdrop(event);
  };
  const click = (event: MouseEvent) => {
    if (pressedOutside.current && isOnBackdrop(event) && event.detail < 2) dialog.current?.close();
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape already closes a modal dialog.
    <dialog
      ref={dialog}
      class="sheet"
      aria-labelledby={heading}
      onClose={onClose}
      onPointerDown={press}
      onClick={click}
    >
      <div class="sheet-top">
        <h2 id={heading}>{title}</h2>
        <Button look="quiet square" icon="close" aria-label={t.close} onClick={onClose} />
      </div>
      {children}
    </dialog>
  );
}

/** A sheet that says one thing, above a row of answers. */
export function Question({ text, children, ...sheet }: Props & { text: string }) {
  return (
    <Sheet {...sheet}>
      <div class="stack">
        <p>{withNames(text)}</p>
        <div class="row">{children}</div>
      </div>
    </Sheet>
  );
}

interface PromptProps extends Omit<Props, "children"> {
  words: { label: string; help: string; submit: string };
  value: string;
  /** What is wrong with the value. It takes the place of the help. */
  fault?: string | false;
  /** Whether a value with a fault cannot be sent at all. */
  strict?: boolean;
  input: Record<string, unknown>;
  onInput: (value: string) => void;
  onSubmit: () => void;
}

/** A sheet that asks for one line of text. */
export function Prompt({ words, value, fault = false, input, ...props }: PromptProps) {
  const help = useId();
  const blocked = props.strict && Boolean(fault);
  const submit = (event: Event) => {
    event.preventDefault();
    if (!blocked) props.onSubmit();
  };
  return (
    <Sheet title={props.title} onClose={props.onClose}>
      <form class="stack" onSubmit={submit}>
        <input
          class="field"
          aria-label={words.label}
          aria-describedby={help}
          aria-invalid={Boolean(fault)}
          autofocus
          value={value}
          onInput={(event) => props.onInput(event.currentTarget.value)}
          {...input}
        />
        <p id={help} class={fault ? "fault" : "aside"} aria-live="polite">
          {fault || words.help}
        </p>
        <Button type="submit" look="primary" disabled={blocked} label={words.submit} />
      </form>
    </Sheet>
  );
}
