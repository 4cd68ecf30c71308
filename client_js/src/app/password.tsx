import { useState } from "preact/hooks";
import type { Visit } from "../session/session.ts";
import { Sheet } from "../ui/sheet.tsx";

/** Some servers keep the making of rooms for those who know a password. */
export function Password({ visit, wrong }: { visit: Visit; wrong: boolean }) {
  const [typed, setTyped] = useState("");
  const [tried, setTried] = useState<string | null>(null);
  const refused = wrong && tried === typed;
  const submit = (event: Event) => {
    event.preventDefault();
    setTried(typed);
    visit.unlock(typed);
  };
  return (
    <Sheet title="This server has a password" onClose={() => visit.unlock(null)}>
      <form class="stack" onSubmit={submit}>
        <input
          class="field"
          type="password"
          aria-label="Password"
          aria-describedby="password-help"
          aria-invalid={refused}
          autocomplete="current-password"
          autofocus
          required
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <p id="password-help" class={refused ? "fault" : "aside"} aria-live="polite">
          {refused
            ? "That isn't the password. Ask whoever runs this server."
            : "You need it to start a race, but not to join or watch one."}
        </p>
        <button type="submit" class="button primary">
          Continue
        </button>
      </form>
    </Sheet>
  );
}
