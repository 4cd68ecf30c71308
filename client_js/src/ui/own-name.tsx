import { useState } from "preact/hooks";
import type { Visit } from "../session/session.ts";
import { Icon } from "./icon.tsx";
import { Sheet } from "./sheet.tsx";

const LONGEST = 32;

export function OwnName({ visit }: { visit: Visit }) {
  const [draft, setDraft] = useState<string | null>(null);
  const { name } = visit.me;
  if (!name) return null;
  const wanted = (draft ?? "").trim();
  const tooLong = [...wanted].length > LONGEST;
  const save = (event: Event) => {
    event.preventDefault();
    if (tooLong) return;
    visit.ask({ type: "rename", name: wanted });
    setDraft(null);
  };
  return (
    <>
      <button type="button" class="button quiet own-name" onClick={() => setDraft(name)}>
        <span class="visually-hidden">Change your name: </span>
        <bdi class="name">{name}</bdi>
        <Icon name="pencil" />
      </button>
      {draft !== null && (
        <Sheet title="What should we call you?" onClose={() => setDraft(null)}>
          <form class="stack" onSubmit={save}>
            <input
              class="field"
              aria-label="Your name"
              aria-describedby="name-help"
              aria-invalid={tooLong}
              dir="auto"
              autocomplete="nickname"
              autofocus
              value={draft}
              onFocus={(event) => event.currentTarget.select()}
              onInput={(event) => setDraft(event.currentTarget.value)}
            />
            <p id="name-help" class={tooLong ? "fault" : "aside"} aria-live="polite">
              {tooLong
                ? `A name can have at most ${LONGEST} characters.`
                : "Everyone in your room sees it. Leave it blank, and we'll pick one."}
            </p>
            <button type="submit" class="button primary" disabled={tooLong}>
              Save
            </button>
          </form>
        </Sheet>
      )}
    </>
  );
}
