// The questions asked before a rename, a ban or a closing. They outlast the row that opened them.
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { BanRow, ClientMessage, Person } from "../../protocol/index.ts";
import { isolate, t } from "../../text/index.ts";
import { Button, Prompt, Sheet } from "../../ui/index.ts";
import { Fault, nameOf, say, useAction } from "./acting.tsx";

const HOURS = [1, 24, 7 * 24, 30 * 24, 365 * 24];
const NEWCOMERS = ["refused", "unnamed", "allowed"] as const;

export const openSheet = signal<VNode | null>(null);

export const showing = (sheet: VNode | null) => () => {
  openSheet.value = sheet;
};

const close = showing(null);

type Named = { name: string; player?: string | null; event?: string | null };

export const RenameButton = (props: Named) => (
  <Button label={say.rename.open} onClick={showing(<RenameSheet {...props} />)} />
);

function RenameSheet({ name, ...subject }: Named) {
  const [typed, setTyped] = useState("");
  const { send, fault } = useAction(close);
  return (
    <Prompt
      title={say.rename.title({ name: isolate(name) })}
      words={say.rename}
      value={typed}
      fault={fault}
      input={{ dir: "auto", autocomplete: "off", maxLength: 200 }}
      onInput={setTyped}
      onSubmit={() => send({ type: "operator_rename", ...subject, name: typed })}
      onClose={close}
    />
  );
}

/** `offends`: whether it is their own name that was reported. */
type BanProps = { who: Person; offends?: boolean; earlier?: BanRow };

export const BanButton = (props: BanProps) => (
  <Button
    label={props.earlier ? say.ban.change : say.ban.open}
    onClick={showing(<BanSheet {...props} />)}
  />
);

function BanSheet({ who, offends = false, earlier }: BanProps) {
  const [hours, setHours] = useState(24);
  const [newcomers, setNewcomers] = useState(earlier?.newcomers ?? null);
  const [renaming, setRenaming] = useState(offends);
  const { send, fault } = useAction(close);
  const { player } = who;
  const submit = (event: Event) => {
    event.preventDefault();
    const rename: ClientMessage[] = renaming ? [{ type: "operator_rename", player }] : [];
    send({ type: "operator_ban", player, minutes: hours * 60, newcomers }, ...rename);
  };
  return (
    <Sheet title={say.ban.title({ name: nameOf(who) })} onClose={close}>
      <form class="stack operator-form" onSubmit={submit}>
        <label>
          {say.ban.length}
          <select class="field" value={hours} onChange={(e) => setHours(+e.currentTarget.value)}>
            {HOURS.map((it) => (
              <option key={it} value={it}>
                {it > 24 ? say.ban.days({ days: it / 24 }) : say.ban.hours({ hours: it })}
              </option>
            ))}
          </select>
        </label>
        <label>
          {say.ban.newcomers}
          <select
            class="field"
            value={newcomers ?? ""}
            onChange={(e) => setNewcomers(NEWCOMERS[e.currentTarget.selectedIndex - 1] ?? null)}
          >
            <option value="">{say.ban.automatic}</option>
            {NEWCOMERS.map((it) => (
              <option key={it} value={it}>
                {say.ban.choices[it]}
              </option>
            ))}
          </select>
        </label>
        <p class="aside">{say.ban.help}</p>
        {who.name && (
          <label class="operator-check">
            <input type="checkbox" checked={renaming} onChange={() => setRenaming(!renaming)} />
            {say.ban.renameToo}
          </label>
        )}
        <Fault text={fault} />
        <Button type="submit" look="primary" label={say.ban.open} />
      </form>
    </Sheet>
  );
}

type Closing = { code: string; kind: "room" | "event" };

export const CloseButton = (props: Closing) => (
  <Button
    look="grave"
    label={say.close[props.kind].open}
    onClick={showing(<CloseSheet {...props} />)}
  />
);

function CloseSheet({ code, kind }: Closing) {
  const { send, fault } = useAction(close);
  const confirm = () => send({ type: "operator_close", code });
  return (
    <Sheet title={say.close[kind].title({ code })} onClose={close}>
      <div class="stack">
        <p>{say.close[kind].text}</p>
        <Fault text={fault} />
        <div class="row">
          <Button look="wide" label={t.cancel} onClick={close} />
          <Button look="grave wide" label={say.close[kind].open} onClick={confirm} />
        </div>
      </div>
    </Sheet>
  );
}
