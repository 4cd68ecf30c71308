import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t } from "../text/index.ts";
import { Button } from "./button.tsx";
import { useSession } from "./context.tsx";
import { Icon, Logo } from "./icon.tsx";
import { LanguageSwitch } from "./language-switch.tsx";
import { Link } from "./link.tsx";
import { ReportButton } from "./reporting.tsx";
import { Prompt } from "./sheet.tsx";
import "./message-page.css";

export const LONGEST_NAME = 32;

/** The frame of every screen away from the card table. */
export function Page({ name, children }: { name: string; children: ComponentChildren }) {
  const { connection, leave } = useSession();
  return (
    <div class="page">
      <header class="masthead">
        <Link to="" look="brand" onFollow={leave}>
          <Logo />
          {t.product}
        </Link>
        {connection.status !== "replaced" && !connection.incognito && <OwnName />}
        <LanguageSwitch brief />
      </header>
      <main class={name} tabIndex={-1}>
        {children}
      </main>
      <ReportButton />
    </div>
  );
}

export type MessageProps = { title: string; text: string; children?: ComponentChildren };

/** A page that says one thing, and leads home. */
export function MessagePage({ title, text, children }: MessageProps) {
  return (
    <Page name="door">
      <Logo />
      <h1>{title}</h1>
      <p>{text}</p>
      {children}
      <Button label={t.goHome} onClick={useSession().leave} />
    </Page>
  );
}

export function OwnName() {
  const { connection, requests } = useSession();
  const [draft, setDraft] = useState<string | null>(null);
  const { name } = connection.me;
  if (!name) return null;
  const wanted = (draft ?? "").trim();
  const save = () => {
    requests.send({ type: "rename", name: wanted });
    setDraft(null);
  };
  const onFocus = (event: Event) => (event.currentTarget as HTMLInputElement).select();
  return (
    <>
      <button type="button" class="button quiet own-name" onClick={() => setDraft(name)}>
        <span class="visually-hidden">{t.session.changeName} </span>
        <bdi class="name" translate={false}>
          {name}
        </bdi>
        <Icon name="pencil" />
      </button>
      {draft !== null && (
        <Prompt
          title={t.session.nameQuestion}
          words={t.session.name}
          value={draft}
          fault={[...wanted].length > LONGEST_NAME && t.session.nameTooLong({ most: LONGEST_NAME })}
          strict
          input={{ dir: "auto", autocomplete: "nickname", onFocus }}
          onInput={setDraft}
          onSubmit={save}
          onClose={() => setDraft(null)}
        />
      )}
    </>
  );
}
