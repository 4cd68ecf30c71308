import { useMemo } from "preact/hooks";
import { clockTime, t } from "../text/index.ts";
import { ReportButton, useReportable, useTimeout, withNames } from "../ui/index.ts";
import { usePlayback } from "./playback.ts";
import { namesInRecord, type RaceRecord } from "./record.ts";
import { raceReplay } from "./replay.ts";
import { resultOf } from "./summary.ts";
import { Tables } from "./tables.tsx";
import { page } from "./words.ts";

/** The busiest racer moves about this often, unless the replay would then outlast its welcome. */
const MOVE_MS = 300;
const LONGEST_MS = 90_000;
const RESULT_MS = 4_000;

interface Props {
  record: RaceRecord;
  /** Called once, after the result has been up for a few seconds. */
  onEnd: () => void;
}

/** A past race playing by itself, filling its parent. Each showing needs its own `key`. */
export function AutoReplay({ record, onEnd }: Props) {
  const replay = useMemo(() => raceReplay(record), [record]);
  const most = Math.max(...replay.runs.map(({ frames }) => frames.length));
  const speed = Math.max(Math.round(replay.spanMs / Math.min(most * MOVE_MS, LONGEST_MS)), 1);
  const { at, ended } = usePlayback(replay, speed, true);
  useTimeout(onEnd, ended && RESULT_MS);
  useReportable(namesInRecord(record));
  const about = page.atSpeed({ game: t.games[record.variant], speed });
  return (
    <section class="replay" aria-label={page.aboutReplay}>
      <div class="replay-label">
        <b>{page.replay}</b>
        <span class="name" role="status">
          {ended ? withNames(resultOf(record, replay).headline) : about}
        </span>
        {clockTime(at.ms / 1000)}
        <ReportButton brief />
      </div>
      <Tables variant={record.variant} replay={replay} runs={replay.runs} step={at.step} />
    </section>
  );
}
