import { useRef } from "preact/hooks";
import type { Seat } from "../protocol/index.ts";
import type { Race } from "../session/race.ts";
import { WatchTable } from "../table/index.ts";
import { called } from "../text/format.ts";
import { hueOf, SeatName } from "../ui/avatar.tsx";
import { useSize } from "../ui/hooks.ts";
import { Icon } from "../ui/icon.tsx";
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
          aria-label={`${called(seat)}'s board`}
        >
          <div class="board-tile-top">
            <SeatName seat={seat} />
            <b class="board-tile-score">{seat.score} / 52</b>
            {onEnlarge && (
              <button
                type="button"
                aria-label={`Enlarge ${called(seat)}'s board`}
                onClick={() => onEnlarge(seat.player)}
              >
                <Icon name="grow" />
              </button>
            )}
          </div>
          <div class="board-tile-table">
            <WatchTable
              variant={race.room.settings.variant}
              board={race.boards.get(seat.player) ?? null}
              moves={race.moves.get(seat.player)}
            />
          </div>
        </section>
      ))}
    </div>
  );
}
