import { useState } from "preact/hooks";
import type { EventView } from "../../../protocol/index.ts";
import { isolate, refusalText, t } from "../../../text/index.ts";
import { say } from "../../../text/modes/event-organiser.ts";
import { say as standings } from "../../../text/modes/event-standings.ts";
import { Button, Link, Prompt } from "../../../ui/index.ts";
import { Confirmation } from "../../plain/confirmations.tsx";
import { eventPath } from "../address.ts";
import { type Entrant, useRows } from "../api.ts";
import { isEntered, useEvent } from "../following.ts";
import { useReportableEvent } from "../reportable.ts";
import { EntrantName } from "../standings/name.tsx";
import { resultOf } from "../standings/rows.ts";
import { hasRoundToJoin } from "../standings/stage.ts";
import { AskingButton } from "./asking.tsx";

const LONGEST_NAME = 32;
/** So many rows are drawn at a time. The search looks through them all. */
const PAGE = 50;
/** A shorter list is seen at a glance. */
const SEARCH_FROM = 8;

type Props = { event: EventView };

const fold = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

/** Those with the words in either name, whatever the case and accents. */
export function matching(rows: readonly Entrant[], typed: string): readonly Entrant[] {
  const wanted = fold(typed);
  if (!wanted) return rows;
  return rows.filter((row) =>
    [row.name, row.own_name ?? ""].some((it) => fold(it).includes(wanted)),
  );
}

export function Entrants({ event, exportKey }: Props & { exportKey: string }) {
  const followed = useEvent();
  const { rows, failed } = useRows(event, exportKey);
  const [typed, setTyped] = useState("");
  const [most, setMost] = useState(PAGE);
  const [renaming, setRenaming] = useState<Entrant | null>(null);
  const [removing, setRemoving] = useState<Entrant | null>(null);
  const found = matching(rows ?? event.table, typed);
  useReportableEvent(event, rows ?? event.table);
  const remove = ({ player }: Entrant) => {
    followed.organise({ type: "remove_entrant", player });
    setRemoving(null);
  };
  return (
    <section class="panel stack console-entrants">
      <div class="panel-top">
        <h2>{say.entrants({ count: event.entrants })}</h2>
        <RaceToo event={event} />
      </div>
      {followed.refusal && (
        <p class="fault" role="alert">
          {refusalText(followed.refusal)}
        </p>
      )}
      {(event.entrants >= SEARCH_FROM || typed) && (
        <input
          class="field"
          type="search"
          dir="auto"
          autocomplete="off"
          aria-label={say.search}
          placeholder={say.search}
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
      )}
      {failed && <p class="fault">{say.listFailed}</p>}
      {found.length === 0 ? (
        <p class="aside">{typed ? say.noMatch : say.nobody}</p>
      ) : (
        <div class="console-list stack">
          <ol aria-label={say.entrants({ count: event.entrants })}>
            {found.slice(0, most).map((row) => (
              <Row
                key={row.player}
                {...{ event, row }}
                onRename={setRenaming}
                onRemove={setRemoving}
              />
            ))}
          </ol>
          {found.length > most && (
            <Button
              label={say.showMore({ hidden: found.length - most })}
              onClick={() => setMost(most + PAGE)}
            />
          )}
        </div>
      )}
      {(event.phase === "break" || (event.phase === "round" && event.round > 1)) && (
        <p class="aside">
          <Link to={eventPath(event.code, "standings")} label={say.standings} />
        </p>
      )}
      {renaming && <Renaming row={renaming} onClose={() => setRenaming(null)} />}
      {removing && (
        <Confirmation
          words={{ ...say.removal, text: say.removal.text({ name: isolate(removing.name) }) }}
          onConfirm={() => remove(removing)}
          onClose={() => setRemoving(null)}
        />
      )}
    </section>
  );
}

interface RowProps extends Props {
  row: Entrant;
  onRename: (row: Entrant) => void;
  onRemove: (row: Entrant) => void;
}

function Row({ event, row, onRename, onRemove }: RowProps) {
  const name = isolate(row.name);
  const own = row.player === event.you?.player;
  const over = event.phase === "over";
  const result = resultOf(row, event.settings.format, over);
  return (
    <li>
      {row.rounds.length > 0 && <span class="standings-place">{row.place}</span>}
      <div class="console-entrant">
        <p class="standings-who">
          <EntrantName row={row} />
          {own && <span class="tag">{t.you}</span>}
          {row.away && !over && <span class="tag">{standings.left}</span>}
        </p>
        {row.own_name && row.own_name !== row.name && (
          <p class="aside">
            {say.ownName} <EntrantName row={{ name: row.own_name }} />
          </p>
        )}
        {result && <p class="aside">{result}</p>}
      </div>
      <Button
        look="quiet square"
        icon="pencil"
        aria-label={say.rename({ name })}
        title={say.rename({ name })}
        onClick={() => onRename(row)}
      />
      <Button
        look="quiet square"
        icon="close"
        aria-label={say.remove({ name })}
        title={say.remove({ name })}
        disabled={own || row.player === event.organiser}
        onClick={() => onRemove(row)}
      />
    </li>
  );
}

function Renaming({ row, onClose }: { row: Entrant; onClose: () => void }) {
  const followed = useEvent();
  const [draft, setDraft] = useState(row.name);
  const name = draft.trim();
  const save = () => {
    if (name !== row.name) followed.organise({ type: "rename_entrant", player: row.player, name });
    onClose();
  };
  const onFocus = (event: Event) => (event.currentTarget as HTMLInputElement).select();
  return (
    <Prompt
      title={say.renaming.title}
      words={say.renaming}
      value={draft}
      fault={[...name].length > LONGEST_NAME && t.session.nameTooLong({ most: LONGEST_NAME })}
      strict
      input={{ dir: "auto", autocomplete: "off", onFocus }}
      onInput={setDraft}
      onSubmit={save}
      onClose={onClose}
    />
  );
}

function RaceToo({ event }: Props) {
  const followed = useEvent();
  const { phase, you, settings } = event;
  const leave = () => followed.leave();
  if (phase === "over" || you?.out) return null;
  if (!isEntered(event) || !followed.races) {
    const possible = you || hasRoundToJoin(event);
    return possible && <Button look="quiet" label={say.raceToo} onClick={() => followed.enter()} />;
  }
  if (phase === "entry") return <Button look="quiet" label={say.stopRacing} onClick={leave} />;
  const { title, answer, ...texts } = say.withdrawal;
  const words = { title, answer, text: texts[settings.format] };
  return <AskingButton look="quiet" label={say.stopRacing} words={words} onConfirm={leave} />;
}
