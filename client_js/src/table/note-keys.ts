import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * Makes the note line behave as a dialog does for the keyboard. A `question` takes the focus,
 * Escape gives the `harmless` answer, and the focus then goes back to where it came from.
 */
export function useNoteKeys(
  line: RefObject<HTMLElement | null>,
  question: string | false,
  harmless: (() => void) | undefined,
): void {
  const origin = useRef<HTMLElement | null>(null);

  useLayoutEffect(() => {
    const onFocus = ({ target, relatedTarget }: FocusEvent) => {
      if (!line.current?.contains(target as Node)) origin.current = null;
      else if (!line.current.contains(relatedTarget as Node)) {
        origin.current = (relatedTarget as HTMLElement | null) ?? line.current.closest("main");
      }
    };
    addEventListener("focusin", onFocus);
    return () => removeEventListener("focusin", onFocus);
  }, []);

  useLayoutEffect(() => {
    const onKey = ({ key, defaultPrevented }: KeyboardEvent) => {
      const taken = defaultPrevented || document.querySelector("dialog[open]");
      if (key === "Escape" && !taken) harmless?.();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [harmless]);

  useLayoutEffect(() => {
    if (question) line.current?.querySelector("button")?.focus();
    else origin.current?.focus({ preventScroll: true });
  }, [question, !harmless]);
}
