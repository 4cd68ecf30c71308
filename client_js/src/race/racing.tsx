import { useMemo } from "preact/hooks";
import type { Play } from "../play/play.ts";
import { racerName, winnerOf } from "../session/index.ts";
import { PlayTable } from "../table/index.ts";
import { t } from "../text/index.ts";
import { type RaceProps, useMode, useNotice, useSession, useTicking } from "../ui/index.ts";
import { EndWarning } from "./ending.tsx";
import { RaceLayout } from "./layout.tsx";

export function Racing({ race, play }: RaceProps & { play: Play }) {
  const { races, connection } = useSession();
  const mode = useMode(race.room);
  const racing = race.seat?.status === "racing";
  const first = race.room.part_of ? undefined : winnerOf(race.room);
  const beaten = useMemo(() => {
    const left = Math.round(((race.room.ends_at ?? 0) - connection.clock.now()) / 1000);
    return first && t.race.beatenBy({ name: racerName(first), seconds: Math.max(left, 0) });
  }, [first?.player]);
  useNotice(racing && beaten);
  const hints = mode.allowsHints?.(race.room);
  const { ends_at, clock_ends_at } = race.room;
  const deadline = (mode.ownsDeadline?.(race.room) ? clock_ends_at : ends_at) ?? Infinity;
  const timeUp = useTicking(() => Number(connection.clock.now() >= deadline)) === 1;
  const stop = () => races.stop();
  return (
    <RaceLayout race={race} title={t.table.title}>
      <PlayTable
        key={race.id}
        play={play}
        onStop={stop}
        hints={hints}
        locked={!racing}
        timeUp={racing && timeUp}
      />
      {racing && <EndWarning race={race} />}
      {mode.Racing && <mode.Racing race={race} />}
    </RaceLayout>
  );
}
