import { useState } from "preact/hooks";
import { chooseLanguage, language, languages } from "../platform/language.ts";
import { t } from "../text/index.ts";
import { useSession } from "./context.tsx";
import { Icon } from "./icon.tsx";
import "./language-switch.css";

/** The browser's own menu, with each language under its own name. `brief`: only a globe shows. */
export function LanguageSwitch({ brief = false }: { brief?: boolean }) {
  const { notices } = useSession();
  const [coming, setComing] = useState<string | null>(null);
  const offered = Object.entries(languages());
  if (offered.length < 2) return null;

  async function choose(code: string): Promise<void> {
    setComing(code);
    await chooseLanguage(code).catch(() => notices.show(t.session.languageFailed));
    setComing((latest) => (latest === code ? null : latest));
  }

  return (
    <label class="language-switch" data-brief={brief}>
      <Icon name="globe" />
      {!brief && t.session.language}
      <select
        class="field"
        aria-label={t.session.language}
        translate={false}
        value={coming ?? language.value}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        {offered.map(([code, { name }]) => (
          <option key={code} value={code} lang={code}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
