import { useRef } from "preact/hooks";
import type { Seat } from "../protocol/index.ts";
import { type Race, racerName } from "../session/index.ts";
import { WatchTable } from "../table/index.ts";
import { t } from "../text/index.ts";
import { BareButton, hueOf, Icon, inSpan, SeatName, useSize } from "../ui/index.ts";
import { StoryBadges } from "./badges.tsx";
import { Chance } from "./chances.tsx";
import "./boards.css";

/** About the shape, width over height, in which a board's cards come out largest. */
const BOARD_SHAPE = 1.3;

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
  const rows = Math.ceil(seats.length / columns);
  return (
    <div ref={box} class="boards" style={{ "--columns": columns, "--rows": rows }}>
      {seats.map((seat) => (
        <BoardTile key={seat.player} race={race} seat={seat} onEnlarge={onEnlarge} />
      ))}
    </div>
  );
}

function BoardTile({ race, seat, onEnlarge }: Omit<Props, "seats"> & { seat: Seat }) {
  const leading = seat.player === race.leader;
  const { board = null, n } = race.boards[seat.player] ?? {};
  return (
    <section
      class={`board-tile ${hueOf(seat, race.room)}`}
      aria-label={t.race.boardOf({ name: racerName(seat) })}
      data-leading={leading}
    >
      <div class="board-tile-top">
        {leading && <Icon name="crown" />}
        <SeatName seat={seat} />
        <StoryBadges race={race} seat={seat} />
        <b class="board-tile-score">
          {t.race.boardScore({ cards: seat.score, optional: inSpan("board-tile-word") })}
        </b>
        {seat.best > seat.score && (
          <b class="board-tile-best">{t.race.best({ cards: seat.best })}</b>
        )}
        <Chance race={race} seat={seat} />
        {onEnlarge && (
          <BareButton
            icon="grow"
            aria-label={t.race.enlarge({ name: racerName(seat) })}
            onClick={() => onEnlarge(seat.player)}
          />
        )}
      </div>
      <div class="board-tile-table">
        <WatchTable variant={race.room.settings.variant} board={board} moves={n} />
      </div>
    </section>
  );
}
