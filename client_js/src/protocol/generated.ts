// The messages of subprotocol rainbow.v1. Times are Unix milliseconds on the store's clock.
import type { Board, KnownDeal } from "./board.ts";

export type VariantName = "rainbow" | "rainbow-fan" | "canfield";
export type Role = "racer" | "spectator";
export type BotLevel = "casual" | "steady" | "expert";
export type Phase = "lobby" | "countdown" | "racing" | "over";
export type Kind = "plain" | "match" | "daily" | "ghost";
export type Reaction = "hello" | "good_luck" | "wow" | "oops" | "well_played" | "thanks";

export interface Settings {
  variant: VariantName;
  seats: number;
  seconds: number;
  undo: boolean;
  difficulty: "easy" | "medium" | "hard" | "random";
  boards: "live" | "delayed" | "hidden";
  public: boolean;
  /** The wins that take a series, or 1 for single races. */
  series: number;
}

/** Settings as the host sends them. A null seed clears a custom deal. */
export type SettingsChange = Partial<Settings> & { seed?: string | null };

export interface Seat {
  player: string;
  name: string;
  bot: boolean;
  /** Set for the server's own bots. */
  level: BotLevel | null;
  ready: boolean;
  connected: boolean;
  left: boolean;
  status: "waiting" | "racing" | "finished" | "stopped";
  score: number;
  best: number;
  reserve: number | null;
  place: number | null;
  time_ms: number | null;
  rating: number | null;
  rating_change: number | null;
  /** Races won in the series. */
  wins: number;
  /** A recorded run, played back. */
  ghost: boolean;
  /** At the daily deal, whether this try counts. Known once the cards are out. */
  first_try: boolean | null;
}

export interface Room {
  type: "room";
  code: string;
  phase: Phase;
  kind: Kind;
  settings: Settings;
  custom: boolean;
  host: string | null;
  seats: Seat[];
  spectators: number;
  /** The start is waiting for a proven deal. */
  dealing: boolean;
  race: string | null;
  last_race: string | null;
  commitment: string | null;
  starts_at: number | null;
  /** The deadline in force, which a finish or a lone idle racer brings forward. */
  ends_at: number | null;
  clock_ends_at: number | null;
  winner: string | null;
  outcome: "finished" | "cards" | "draw" | "none" | "called_off" | null;
  series_winner: string | null;
  /** The daily deal's UTC date, and when its seed and records become public. */
  date: string | null;
  revealed_at: number | null;
  seed: string | null;
  solution: string[] | null;
  /** How many milliseconds this viewer lags behind the race. */
  delay: number;
}

export interface BoardMessage {
  type: "board";
  race: string;
  player: string;
  n: number;
  board: Board;
  move?: string | null;
  moves?: string[];
  seen?: string[];
  deal?: KnownDeal;
}

export interface Ack {
  type: "ack";
  race: string;
  n: number;
  board: Board;
}

export interface Progress {
  type: "progress";
  race: string;
  player: string;
  score: number;
  best: number;
  reserve: number;
}

/** A racer's score at each change, as [ms since the start, score]. */
export type ScoreLine = [ms: number, score: number][];

export type ErrorCode =
  | "bad_message"
  | "no_such_room"
  | "room_full"
  | "not_allowed"
  | "not_racing"
  | "illegal_move"
  | "out_of_order"
  | "too_fast"
  | "unavailable";

export interface Refusal {
  type: "error";
  code: ErrorCode;
  message: string;
  /** The type of the refused request. A refused move has `race` and `n` instead. */
  about?: string | null;
  race?: string | null;
  n?: number | null;
  needs_password?: boolean;
  wait_ms?: number;
}

export interface Welcome {
  type: "welcome";
  player: string;
  name: string;
  rating: number | null;
  token: string;
  now: number;
}

/** What belongs to one race. */
export type RaceMessage =
  | BoardMessage
  | Ack
  | Progress
  | Refusal
  | { type: "history"; race: string; scores: Record<string, ScoreLine> }
  | { type: "stuck"; race: string; n: number }
  | { type: "hint"; race: string; n: number; move: string | null };

export type ServerMessage =
  | RaceMessage
  | Welcome
  | Room
  | { type: "caster"; room: string; key: string }
  | { type: "seeking"; since: number }
  | { type: "reaction"; player: string; reaction: Reaction }
  | { type: "forgotten" }
  | { type: "left"; reason?: string | null }
  | { type: "pong"; sent: number; now: number };

export type ClientMessage =
  | { type: "hello"; name?: string; token?: string }
  | { type: "rename"; name: string }
  | { type: "create"; settings?: SettingsChange; role?: Role; password?: string }
  | { type: "configure"; settings: SettingsChange }
  | { type: "join"; room: string; role: Role; key?: string }
  | { type: "seek"; password?: string }
  | { type: "daily"; password?: string }
  | { type: "challenge"; race: string; racer: number; password?: string }
  | { type: "react"; reaction: Reaction }
  | { type: "forget" }
  | { type: "ready"; ready: boolean }
  | { type: "start" }
  | { type: "add_bot"; level: BotLevel }
  | { type: "remove"; player: string }
  | { type: "caster" }
  | { type: "move"; race: string; n: number; move: string }
  | { type: "hint"; race: string }
  | { type: "stop"; race: string }
  | { type: "rematch" }
  | { type: "leave" }
  | { type: "ping"; sent: number };
