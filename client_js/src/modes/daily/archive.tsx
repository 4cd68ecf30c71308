import { useState } from "preact/hooks";
import { usePolled } from "../../pages/api.ts";
import { dayName, t } from "../../text/index.ts";
import { say } from "../../text/modes/daily.ts";
import { Button } from "../../ui/index.ts";
import { practice, useOpener } from "../plain/entries.ts";

const REFRESH_MS = 600_000;
const FEW = 5;

type PastDay = { date: string; seed: string };

/** Past days' deals, to practise. With none, it takes no room at all. */
export function Archive() {
  const days = usePolled<{ days: PastDay[] }>("daily/archive", REFRESH_MS).answer?.days ?? [];
  const [all, setAll] = useState(false);
  if (days.length === 0) return null;
  const toggle = all ? t.pages.showFewer : t.pages.showAll({ rooms: days.length });
  return (
    <section class="panel stack daily-archive" aria-label={say.archive.title}>
      <h2>{say.archive.title}</h2>
      <p class="aside">{say.archive.about}</p>
      <ul>
        {(all ? days : days.slice(0, FEW)).map((day) => (
          <Past key={day.date} {...day} />
        ))}
      </ul>
      {days.length > FEW && (
        <Button look="quiet" label={toggle} aria-expanded={all} onClick={() => setAll(!all)} />
      )}
    </section>
  );
}

function Past({ date, seed }: PastDay) {
  return (
    <li>
      <button type="button" {...useOpener(practice({ variant: "rainbow", seed }))}>
        {dayName(date)} <b>{say.archive.practise}</b>
      </button>
    </li>
  );
}
