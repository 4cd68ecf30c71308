// The server's part in a game of one, played inside the page. Nothing here uses the network.
import type { Transport } from "../net/transport.ts";
import type {
  ClientMessage,
  Move,
  Refusal,
  Room,
  ServerMessage,
  VariantName,
} from "../protocol/index.ts";
import { t } from "../text/index.ts";
import { StoredGame } from "./stored-game.ts";

export interface PracticeGame {
  /** Its id, and its room's code. Automatic moves are remembered under it, so no two share one. */
  race: string;
  variant: VariantName;
  seed: string;
  moves: readonly string[];
}

const PLAYER = "local";
/** As on the server, the search for a dead end waits until the player pauses. */
export const PAUSE_MS = 600;

/**
 * Holds one room, whose game is under way after `moves`, or as many of them as are legal. Each new
 * move is given to `store`, with all before it, before it is acknowledged.
 */
export function practiceTransport(
  { race, variant, seed, moves }: PracticeGame,
  store: (moves: readonly string[]) => void,
): Transport {
  const game = new StoredGame(variant, seed);
  moves.every((move) => !game.play(move));
  const latest = () => ({ race, n: game.moves.length, board: game.board });

  function ownBoard(): ServerMessage {
    const { moves, seen, known } = game;
    return { type: "board", ...latest(), player: PLAYER, moves: [...moves], seen, deal: known };
  }

  function takeMove({ race: wanted, n, move }: Move): ServerMessage[] {
    const refuse = (code: Refusal["code"], reason: string, message: string): ServerMessage[] => [
      { type: "error", about: "move", race: wanted, n, code, reason, message },
      ownBoard(),
    ];
    if (wanted !== race) return refuse("not_racing", "other_race", t.rules.notOn);
    if (game.moves[n - 1] === move) return [{ type: "ack", ...latest() }];
    if (n !== game.moves.length + 1) return refuse("out_of_order", "wrong_number", t.rules.notOn);
    const illegal = game.play(move);
    if (illegal) return refuse("illegal_move", "against_the_rules", illegal);
    store([...game.moves]);
    const ack = { type: "ack", ...latest() } as const;
    return game.score === 52 ? [ack, roomOf(race, variant, game)] : [ack];
  }

  function answer(request: ClientMessage): ServerMessage[] {
    const now = Date.now();
    switch (request.type) {
      case "hello":
        return [
          {
            type: "welcome",
            player: PLAYER,
            name: t.you,
            rating: null,
            token: "",
            now,
            release: "",
            unseen: [],
          },
        ];
      case "ping":
        return [{ type: "pong", sent: request.sent ?? null, now }];
      case "join":
        return [roomOf(race, variant, game), ownBoard()];
      case "move":
        return takeMove(request);
      default: {
        const why = { code: "not_allowed", reason: "fixed_room" } as const;
        return [{ type: "error", about: request.type, ...why, message: t.offline.needsServer }];
      }
    }
  }

  return (listener) => {
    let open = true;
    let pause: number | undefined;
    // A transport must not answer within a call. This still comes before the next frame.
    const soon = (step: () => void) => queueMicrotask(() => open && step());
    const tellIfStuck = () =>
      game.stuck && listener.receive({ type: "stuck", race, n: game.moves.length });
    soon(() => listener.opened());
    return {
      send(request) {
        if (!open) return;
        for (const message of answer(request)) soon(() => listener.receive(message));
        if (request.type !== "move" && request.type !== "join") return;
        clearTimeout(pause);
        pause = setTimeout(tellIfStuck, PAUSE_MS);
      },
      close() {
        open = false;
        clearTimeout(pause);
      },
    };
  };
}

/** A room of one seat, with no clock and no rating. */
function roomOf(
  race: string,
  variant: VariantName,
  { score, best, board, moves }: StoredGame,
): Room {
  const won = score === 52;
  return {
    ...{ type: "room", code: race, race, kind: "plain", role: "racer", host: null, part_of: null },
    ...{ phase: won ? "over" : "racing", last_race: won ? race : null, dealing: false },
    ...{ winner: won ? PLAYER : null, outcome: won ? "finished" : null, series_winner: null },
    ...{ starts_at: null, ends_at: null, clock_ends_at: null, ends_by: won ? "all_done" : null },
    ...{ custom: true, commitment: null, seed: null, solution: null, date: null },
    ...{ spectators: 0, casters: 0, delay: 0, code_hidden: true, revealed_at: null },
    ...{ made_up_names: false, watch_code: null, watch_only: false, queue: null },
    settings: {
      ...{ variant, seats: 1, seconds: 0, undo: true, difficulty: "random" },
      ...{ boards: "hidden", public: false, series: 1 },
    },
    seats: [
      {
        ...{ player: PLAYER, name: t.you, bot: false, level: null, ghost: false, first_try: false },
        ...{ ready: false, connected: true, left: false, out_of_moves: false, wins: 0 },
        ...{ status: won ? "finished" : "racing", place: won ? 1 : null, time_ms: null },
        ...{ rating: null, rating_change: null, rating_note: null },
        ...{ score, best, reserve: board.reserve, alias: false, recorded: false },
        heights: [...board.foundations].sort((a, b) => b - a),
        restarts: moves.filter((move) => move === "restart").length,
      },
    ],
  };
}
