// Whatever draws a name notes it here, and the screen's one "Report a name" button offers them all.
import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Report, Room } from "../protocol/index.ts";
import { t } from "../text/index.ts";
import { Button } from "./button.tsx";
import { useSession } from "./context.tsx";
import { Sheet } from "./sheet.tsx";
import "./reporting.css";

export type ShownName = Omit<Report, "type" | "name"> & { name: string };

/** With more names than this, the sheet has a box to search them. */
const FEW = 8;
/** Bots, ghosts and anonymous racers have ids of other shapes. */
const PERSON = /^[0-9a-f]{16}$/;

const onScreen = new Set<ShownName[]>();
const changes = signal(0);

/** Offers these names for reporting, for as long as the component is drawn. */
export function useReportable(names: ShownName[]): void {
  useEffect(() => {
    onScreen.add(names);
    changes.value++;
    return () => {
      onScreen.delete(names);
      changes.value++;
    };
  }, [JSON.stringify(names)]);
}

export const namesInRoom = ({ seats, code, part_of: event }: Room): ShownName[] =>
  seats.flatMap(({ name, player, level, ghost }) =>
    ghost ? { name, room: code } : level ? [] : { name, player, event },
  );

function useNames(): ShownName[] {
  const { connection, membership, races } = useSession();
  const room = races.shown?.room ?? membership.room;
  const noted = changes.value ? [...onScreen].flat() : [];
  const all = [...(room ? namesInRoom(room) : []), ...noted].filter(
    ({ player, event, name }) =>
      (!player || PERSON.test(player)) &&
      // An event's organiser may have given this person a name that they would report.
      (player !== connection.me.player || (event && name !== connection.me.name)),
  );
  const keyOf = ({ name, player, event, room }: ShownName) =>
    [name, player ?? event ?? room].join();
  return [...new Map(all.map((it) => [keyOf(it), it])).values()];
}

/** It is not there while the screen shows no one else's name. A `brief` one is an icon alone. */
export function ReportButton({ brief = false }: { brief?: boolean }) {
  const names = useNames();
  // The list stays as it was opened, so that nothing moves under a finger.
  const [offered, setOffered] = useState<ShownName[] | null>(null);
  const { open } = t.report;
  const label = brief ? { "aria-label": open, title: open } : { label: open };
  const look = brief ? "quiet square report-brief" : "quiet";
  const button = <Button look={look} icon="warning" {...label} onClick={() => setOffered(names)} />;
  return (
    <>
      {names.length > 0 && (brief ? button : <footer class="report-footer">{button}</footer>)}
      {offered && <ReportSheet names={offered} onClose={() => setOffered(null)} />}
    </>
  );
}

function ReportSheet({ names, onClose }: { names: ShownName[]; onClose: () => void }) {
  const { requests } = useSession();
  const [chosen, setChosen] = useState(names.length === 1 ? names[0] : undefined);
  const [search, setSearch] = useState("");
  const [sent, setSent] = useState(false);
  const sending = requests.awaited.includes("report");
  useEffect(() => {
    if (sent && !sending) onClose();
  }, [sent, sending]);
  const submit = (event: Event) => {
    event.preventDefault();
    if (!chosen || requests.awaited.includes("report")) return;
    requests.send({ type: "report", ...chosen });
    setSent(true);
  };
  const wanted = search.trim().toLowerCase();
  const matching = names.filter((it) => it === chosen || it.name.toLowerCase().includes(wanted));
  return (
    <Sheet title={t.report.open} onClose={onClose}>
      <form class="stack report-form" onSubmit={submit}>
        {names.length > FEW && (
          <input
            class="field"
            type="search"
            dir="auto"
            aria-label={t.report.search}
            placeholder={t.report.search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        )}
        <div class="report-names" role="radiogroup" aria-label={t.report.which}>
          {matching.map((it) => (
            <label key={it}>
              <input
                type="radio"
                name="reported"
                checked={it === chosen}
                onChange={() => setChosen(it)}
              />
              <bdi class="name" translate={false}>
                {it.name}
              </bdi>
            </label>
          ))}
        </div>
        <p class="aside">{t.report.help}</p>
        <Button
          type="submit"
          look="primary"
          disabled={!chosen || sending}
          label={sending ? t.report.sending : t.report.send}
        />
      </form>
    </Sheet>
  );
}
