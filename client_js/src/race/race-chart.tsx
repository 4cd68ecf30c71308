import { useMemo } from "preact/hooks";
import { raceReplay, ScoreChart, useRecord } from "../review/index.ts";
import { t } from "../text/index.ts";
import { hueOf, type RaceProps, useSession, useTicking } from "../ui/index.ts";

/** So that the first few cards are not stretched across the whole width. */
const SHORTEST_SPAN_MS = 30_000;

export function RaceChart({ race }: RaceProps) {
  return (
    <div class="spectate-chart">
      <p>{t.race.cardsHome}</p>
      {race.skipped ? <RecordedChart race={race} /> : <LiveChart race={race} />}
    </div>
  );
}

/** The bots' last moves all came at once, so only the record has their times. */
function RecordedChart({ race }: RaceProps) {
  const [record] = useRecord(race.id, useSession().knownSeeds.of(race.id));
  const replay = useMemo(
    () => (record && typeof record === "object" ? raceReplay(record) : null),
    [record],
  );
  return replay && <ScoreChart lines={replay.runs} spanMs={replay.spanMs} />;
}

function LiveChart({ race }: RaceProps) {
  const { room, scores } = race;
  // The lines grow with the clock, even while nobody scores.
  useTicking(() => (race.over ? 0 : Math.floor(race.elapsed / 1000)));
  const lastScored = Math.max(0, ...Object.values(scores).map((line) => line.at(-1)?.[0] ?? 0));
  const now = race.over ? lastScored : Math.max(lastScored, race.elapsed);
  const lines = room.seats.map((seat) => ({
    name: seat.name,
    hue: hueOf(seat, room),
    scores: scores[seat.player] ?? [],
    endMs: seat.time_ms ?? now,
  }));
  return <ScoreChart lines={lines} spanMs={Math.max(SHORTEST_SPAN_MS, now)} />;
}
