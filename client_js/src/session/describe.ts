// Chooses the words for a racer, a room and a result.
import type { Room, Seat, Settings } from "../protocol/index.ts";
import { duration, isolate, raceTime, t, termsLine } from "../text/index.ts";

/** A racer in a sentence. The server's own bots say what they are in their names. */
export function racerName({ name, bot, level, ghost, recorded }: Seat): string {
  if (recorded) return t.recordingName({ name: isolate(name) });
  if (ghost) return t.ghostName({ name: isolate(name) });
  return bot && !level ? t.botName({ name: isolate(name) }) : isolate(name);
}

/** What to say of a racer who is not simply playing on. */
export function seatStatus(seat: Seat): string | null {
  if (seat.time_ms !== null) return raceTime(seat.time_ms);
  if (seat.out_of_moves) return t.race.outOfMoves;
  if (seat.left) return t.race.left;
  if (seat.status === "stopped") return t.race.stopped;
  return seat.connected ? null : t.race.offline;
}

/** The same, led by the best score whenever that is not the present one: it sets the place. */
export function standingOf(seat: Seat, score: number): string | null {
  const parts = [seat.best > score && t.race.best({ cards: seat.best }), seatStatus(seat)];
  return parts.filter(Boolean).join(" · ") || null;
}

export const winnerOf = (room: Room) => room.seats.find((seat) => seat.player === room.winner);

/** "Ada wins", while the others play on. */
export function winnerSoFar(room: Room): string | undefined {
  const winner = winnerOf(room);
  return winner && t.result.wins({ name: racerName(winner) });
}

/** The result in a line and a reason, for the viewer `me`. */
export function describeResult(room: Room, me = ""): { headline: string; reason: string } {
  const winner = winnerOf(room);
  const say = t.result;
  if (room.outcome === "called_off") return { headline: say.calledOff, reason: say.someoneIdle };
  if (winner) {
    const { player, time_ms, best } = winner;
    const series = room.series_winner === player;
    const [mine, theirs] = series ? [say.youWinSeries, say.winsSeries] : [say.youWin, say.wins];
    const reason =
      time_ms === null ? say.onCards({ cards: best }) : say.finishedIn({ time: raceTime(time_ms) });
    return { headline: player === me ? mine : theirs({ name: racerName(winner) }), reason };
  }
  if (room.outcome === "draw") return { headline: say.draw, reason: say.drawReason };
  return { headline: say.unfinished, reason: say.cardsHome({ cards: room.seats[0]?.best ?? 1 }) };
}

/** What a race is, in one line. */
export function describeTerms(
  { variant, difficulty, seconds, undo, series }: Settings,
  custom: boolean,
  mode: { name?: string; fixedDeal?: boolean } = {},
): string {
  return termsLine([
    mode.name,
    series > 1 && t.firstTo({ wins: series }),
    t.games[variant],
    !mode.fixedDeal && (custom ? t.customDeal : t.deals[difficulty]),
    duration(seconds),
    !undo && t.noUndo,
  ]);
}
