import { useRef } from "preact/hooks";
import type { Seat } from "../protocol/index.ts";
import { type Race, racerName } from "../session/index.ts";
import { WatchTable } from "../table/index.ts";
import { t } from "../text/index.ts";
import { BareButton, hueOf, SeatName, useSize } from "../ui/index.ts";
import "./watching.css";

/** About the shape, width over height, in which a board's cards come out largest. */
const BOARD_SHAPE = 1.2;

function columnsFor(count: number, width: number, height: number): number {
  const fit = (columns: number) =>
    Math.min(width / columns / BOARD_SHAPE, height / Math.ceil(count / columns));
  const choices = Array.from({ length: count }, (_, index) => index + 1);
  return choices.reduce((best, columns) => (fit(columns) > fit(best) ? columns : best), 1);
}

interface Props {
  race: Race;
  seats: Seat[];
  onEnlarge?: ((player: string) => void) | undefined;
}

/** These racers' boards, tiled to fill the parent. */
export function Boards({ race, seats, onEnlarge }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(box);
  const columns = columnsFor(seats.length, width, height);
  return (
    <div ref={box} class="boards" style={{ "--columns": columns }}>
      {seats.map((seat) => (
        <section
          key={seat.player}
          class={`board-tile ${hueOf(seat, race.room)}`}
          aria-label={t.race.boardOf(racerName(seat))}
        >
          <div class="board-tile-top">
            <SeatName seat={seat} />
            <b class="board-tile-score">{seat.score} / 52</b>
            {seat.best > seat.score && <b class="board-tile-best">{t.race.best(seat.best)}</b>}
            {onEnlarge && (
              <BareButton
                icon="grow"
                aria-label={t.race.enlarge(racerName(seat))}
                onClick={() => onEnlarge(seat.player)}
              />
            )}
          </div>
          <div class="board-tile-table">
            <WatchTable
              variant={race.room.settings.variant}
              board={race.boards[seat.player]?.board ?? null}
              moves={race.boards[seat.player]?.n}
            />
          </div>
        </section>
      ))}
    </div>
  );
}
