import { useState } from "preact/hooks";
import { t } from "../text/index.ts";
import { Prompt, useSession } from "../ui/index.ts";

export function PasswordSheet() {
  const { password, membership } = useSession();
  const [typed, setTyped] = useState("");
  const [tried, setTried] = useState<string | null>(null);
  const submit = () => {
    setTried(typed);
    const entry = password.submit(typed);
    if (entry) membership.open(entry);
  };
  return (
    <Prompt
      title={t.session.hasPassword}
      words={t.session.password}
      value={typed}
      fault={password.prompt?.wrong && tried === typed && t.session.wrongPassword}
      input={{ type: "password", autocomplete: "current-password", required: true }}
      onInput={setTyped}
      onSubmit={submit}
      onClose={() => password.dismiss()}
    />
  );
}
