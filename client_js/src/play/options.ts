/** What a game needs of the page around it. */

import type { ClientMessage, RaceMessage, VariantName } from "../protocol/index.ts";

export type PlayRequest = Extract<ClientMessage, { type: "move" | "hint" | "stop" }>;

export type PlayMessage = Extract<
  RaceMessage,
  { type: "board" | "ack" | "error" | "stuck" | "hint" }
>;

/** Where what the server has not confirmed is kept, for a reloaded page or another tab to send. */
export interface Draft {
  read(): { moves: readonly string[]; stop: boolean };
  write(change: { moves?: readonly string[]; stop?: boolean }): void;
}

export interface PlayOptions {
  race: string;
  variant: VariantName;
  undo: boolean;
  draft: Draft;
  send: (request: PlayRequest) => void;
  /** Told how many moves that the racer made will never count. */
  lost: (moves: number) => void;
}
