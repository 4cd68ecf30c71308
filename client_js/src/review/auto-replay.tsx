import { useEffect, useMemo, useRef } from "preact/hooks";
import { clockTime, GAMES } from "../text/format.ts";
import { resultOf } from "./outcome.ts";
import { usePlayback } from "./playback.ts";
import type { RaceRecord } from "./record.ts";
import { raceReplay } from "./replay.ts";
import { Tables } from "./tables.tsx";

/** The busiest racer moves about this often, unless the replay would then outlast its welcome. */
const MOVE_MS = 300;
const LONGEST_MS = 90_000;
const RESULT_MS = 4_000;

interface Props {
  record: RaceRecord;
  /** Called once, after the result has been up for a few seconds. */
  onEnd: () => void;
}

/** A past race playing by itself, filling its parent. */
export const AutoReplay = (props: Props) => <Playing key={props.record.race} {...props} />;

function Playing({ record, onEnd }: Props) {
  const replay = useMemo(() => raceReplay(record), [record]);
  const most = Math.max(...replay.runs.map(({ frames }) => frames.length));
  const speed = Math.max(Math.round(replay.spanMs / Math.min(most * MOVE_MS, LONGEST_MS)), 1);
  const { at, ended } = usePlayback(replay, speed, true);
  const end = useRef(onEnd);
  end.current = onEnd;
  useEffect(() => {
    if (!ended) return;
    const timer = setTimeout(() => end.current(), RESULT_MS);
    return () => clearTimeout(timer);
  }, [ended]);
  const about = `${GAMES[record.variant].name}${speed > 1 ? ` · ${speed}× speed` : ""}`;
  return (
    <section class="replay" aria-label="Replay of an earlier race">
      <p class="replay-label">
        <b>Replay</b>
        <span class="name" role="status">
          {ended ? resultOf(record, replay).headline : about}
        </span>
        {clockTime(at.ms / 1000)}
      </p>
      <Tables variant={record.variant} replay={replay} runs={replay.runs} step={at.step} />
    </section>
  );
}
