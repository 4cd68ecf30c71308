// The page at /ghost/<race>/<racer>: whose run it is, and one click to race it.
import { useMemo } from "preact/hooks";
import { Door } from "../../pages/joining.tsx";
import { useRecord } from "../../review/fetch.ts";
import { raceReplay } from "../../review/replay.ts";
import type { Visit } from "../../session/session.ts";
import { GAMES, isolate, raceTime } from "../../text/format.ts";
import { Avatar } from "../../ui/avatar.tsx";
import { useDelayed } from "../../ui/hooks.ts";
import { Page } from "../../ui/page.tsx";
import "../../ui/message-page.css";

const GONE =
  "A ghost lasts for 30 days after its race, and a daily deal's comes out the next day. " +
  "This one has gone, or is not out yet, or its link is mistyped.";

export function Ghost({ visit, race, racer }: { visit: Visit; race: string; racer: string }) {
  const [record, retry] = useRecord(race);
  const slow = useDelayed(record === null, 600);
  const index = /^\d$/.test(racer) ? Number(racer) : -1;
  const run = useMemo(
    () => (record && typeof record !== "string" ? raceReplay(record).runs[index] : undefined),
    [record, index],
  );
  if (record === null) {
    return slow ? <Door visit={visit} title="Finding the ghost…" text="One moment." /> : null;
  }
  if (record === "unreachable") {
    return (
      <Door visit={visit} title="The ghost didn't load" text="The server isn't answering.">
        <button type="button" class="button primary large" onClick={retry}>
          Try again
        </button>
      </Door>
    );
  }
  if (typeof record === "string" || !run || run.frames.length < 2) {
    return <Door visit={visit} title="There's no ghost here" text={GONE} />;
  }
  const finish = run.best === 52 && run.end;
  return (
    <Page visit={visit} name="door ghost-page hue-3">
      <Avatar seat={{ name: run.name, bot: false, ghost: true }} />
      <h1>Race {isolate(run.name)}'s ghost</h1>
      <p class="ghost-page-mark">
        <b>{finish ? raceTime(finish.ms) : `${run.best} of 52`}</b>
        {finish ? "to clear" : "cards home in"} this deal of {GAMES[record.variant].name}
      </p>
      <p>
        You get the same cards, and the ghost repeats that run move for move. It's just for fun.
      </p>
      <button
        type="button"
        class="button primary large"
        aria-busy={visit.entry !== null}
        onClick={() => visit.raceGhost(record.race, index)}
      >
        Race the ghost
      </button>
    </Page>
  );
}
