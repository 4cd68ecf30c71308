import { useEffect } from "preact/hooks";
import { FirstMove } from "../modes/quick-match/first-move.tsx";
import type { Play } from "../play/play.ts";
import { PlayTable } from "../table/index.ts";
import { called } from "../text/format.ts";
import { RaceLayout, type RaceProps } from "./layout.tsx";

export function Racing({ visit, race, play }: RaceProps & { play: Play }) {
  const { seats, settings, winner, kind } = race.room;
  const racing = race.seat?.status === "racing";
  const first = seats.find((seat) => seat.player === winner);
  const beatenBy = racing && first && called(first);
  useEffect(() => {
    if (beatenBy) visit.tell(`${beatenBy} finished first. Play on!`);
  }, [visit, beatenBy]);
  const counts = kind === "daily" ? race.seat?.first_try : null;
  useEffect(() => {
    if (typeof counts !== "boolean") return;
    visit.tell(counts ? "This try counts for today." : "Practice: only your first try counts.");
  }, [visit, counts]);
  return (
    <RaceLayout visit={visit} race={race} title="Your table">
      <PlayTable
        key={race.id}
        play={play}
        onStop={() => visit.stop()}
        hints={settings.seats === 1 && kind === "plain"}
        locked={!racing}
      />
      {kind === "match" && <FirstMove visit={visit} race={race} />}
    </RaceLayout>
  );
}
