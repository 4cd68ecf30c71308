import { useState } from "preact/hooks";
import { t } from "../text/index.ts";
import { useTimeout } from "./hooks.ts";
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
  label?: string;
  /** What is copied, for a screen reader, where the label leaves that to the eye. */
  what?: string | undefined;
  look?: string;
}

/** What a button's press came to, which it shows for a moment in place of its label. */
function useOutcome(): [string | null, (outcome: string) => void] {
  const [outcome, setOutcome] = useState<string | null>(null);
  useTimeout(() => setOutcome(null), outcome !== null && 2_500, [outcome]);
  return [outcome, setOutcome];
}

export function CopyButton({ text, label = t.copyLink, what, look = "" }: Props) {
  const [outcome, setOutcome] = useOutcome();
  const press = async () => setOutcome((await copy(text)) ? t.copied : t.copyBlocked);
  return (
    <button type="button" class={`button ${look}`} onClick={press}>
      <Icon name={outcome === t.copied ? "check" : "copy"} />
      <span aria-live="polite">{outcome ?? label}</span>
      {what && <span class="visually-hidden"> {what}</span>}
    </button>
  );
}

/** The person closed the share sheet without choosing, or tapped again while it was opening. */
const NO_FAULT = ["AbortError", "InvalidStateError"];

/** The device's own share sheet, where it has one. If that fails, the text is copied instead. */
export function ShareButton(data: ShareData) {
  const [outcome, setOutcome] = useOutcome();
  if (!navigator.share) return null;
  const press = () =>
    navigator.share(data).catch(async ({ name }: Error) => {
      if (NO_FAULT.includes(name)) return;
      setOutcome((await copy(data.url ?? data.text ?? "")) ? t.copied : t.shareFailed);
    });
  return (
    <button type="button" class="button wide" onClick={press}>
      <Icon name={outcome === t.copied ? "check" : "share"} />
      <span aria-live="polite">{outcome ?? t.share}</span>
    </button>
  );
}
