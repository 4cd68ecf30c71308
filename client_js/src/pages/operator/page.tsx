import { useEffect, useMemo, useState } from "preact/hooks";
import { BrowserStorage } from "../../platform/storage.ts";
import { numeral, t } from "../../text/index.ts";
import { Button, Page, useSession } from "../../ui/index.ts";
import { EmptyState } from "../community.tsx";
import { Fault, Operator, say, textOf, type ViewProps } from "./acting.tsx";
import { OperatorConnection, type SecretStore } from "./connection.ts";
import { Bans, Reports, Rooms } from "./people.tsx";
import { openSheet, showing } from "./sheets.tsx";
import { Health, Log } from "./status.tsx";
import { Words } from "./words.tsx";
import "./operator.css";

const TABS = { reports: Reports, rooms: Rooms, bans: Bans, words: Words, health: Health, log: Log };
type Tab = keyof typeof TABS;

const thisTab = () => sessionStorage;
const storage = new BrowserStorage(thisTab, thisTab);
const kept: SecretStore = {
  read: () => storage.get("operator"),
  write: (secret) => (secret ? storage.set("operator", secret) : storage.remove("operator")),
};

export function OperatorPage() {
  const { transport } = useSession().environment;
  const operator = useMemo(() => new OperatorConnection(transport, kept), []);
  useEffect(() => () => operator.close(), []);
  const { view, trouble } = operator;
  const signOut = () => operator.signOut();
  return (
    <Page name="operator stack">
      <div class="panel-top">
        <h1>{t.pages.operator}</h1>
        {operator.secret && <Button look="quiet" label={say.signOut} onClick={signOut} />}
      </div>
      {trouble && <Fault text={trouble === "lost" ? say.stale : textOf(trouble)} />}
      <Operator value={operator}>
        {view ? <Sections view={view} /> : <SignIn operator={operator} />}
      </Operator>
    </Page>
  );
}

function SignIn({ operator }: { operator: OperatorConnection }) {
  const [typed, setTyped] = useState("");
  const { secret, refusal } = operator;
  if (refusal?.reason === "operator_off") return <EmptyState {...say.off} />;
  const submit = (event: Event) => {
    event.preventDefault();
    if (!operator.secret) operator.signIn(typed);
  };
  // The field has no name, so that no submission of the form could put the secret in an address.
  return (
    <form class="panel stack operator-form" onSubmit={submit}>
      <label>
        {say.secret}
        <input
          class="field"
          type="password"
          autocomplete="current-password"
          required
          maxLength={500}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      <p class="aside">{say.aboutSecret}</p>
      <Fault text={refusal ? textOf(refusal) : false} />
      <Button type="submit" look="primary" label={secret ? say.connecting : say.signIn} />
    </form>
  );
}

function Sections({ view }: ViewProps) {
  const [tab, setTab] = useState<Tab>("reports");
  useEffect(() => showing(null), []);
  const Section = TABS[tab];
  const { reports, rooms, bans } = view;
  const lists: Partial<Record<Tab, unknown[]>> = { reports, rooms, bans };
  return (
    <>
      <nav class="operator-tabs" aria-label={say.sections}>
        {(Object.keys(TABS) as Tab[]).map((it) => {
          const count = lists[it]?.length;
          return (
            <button key={it} type="button" aria-pressed={it === tab} onClick={() => setTab(it)}>
              {say.tabs[it]} {count ? <span class="tag">{numeral(count)}</span> : null}
            </button>
          );
        })}
      </nav>
      <Section view={view} />
      {openSheet.value}
    </>
  );
}
