import { useEffect, useState } from "preact/hooks";
import { Icon } from "./icon.tsx";

/** Plain HTTP has no `navigator.clipboard`, but the old command still works there. */
async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const focused = document.activeElement;
    const scrap = Object.assign(document.createElement("textarea"), { value: text });
    scrap.readOnly = true;
    scrap.className = "scrap";
    // While a sheet is open, nothing outside it can be selected.
    (document.querySelector("dialog[open]") ?? document.body).append(scrap);
    scrap.select();
    const copied = document.execCommand("copy");
    scrap.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return copied;
  }
}

interface Props {
  text: string;
  label: string;
  /** What is copied, for a screen reader, where the label leaves that to the eye. */
  what?: string | undefined;
  look: string;
}

export function CopyButton(props: Props) {
  const [outcome, setOutcome] = useState<string | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(null), 2_500);
    return () => clearTimeout(timer);
  }, [outcome]);
  const press = async () => setOutcome((await copy(props.text)) ? "Copied" : "Copying is blocked");
  return (
    <button type="button" class={`button ${props.look}`} onClick={press}>
      <Icon name={outcome === "Copied" ? "check" : "copy"} />
      <span aria-live="polite">{outcome ?? props.label}</span>
      {props.what && <span class="visually-hidden"> {props.what}</span>}
    </button>
  );
}
