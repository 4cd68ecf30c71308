import type { Room, ServerMessage } from "../protocol/index.ts";

/**
 * Something of a mode's that the page stays in as it goes from one of its rooms to the next. It has
 * the address, and asks for its own rooms. To the server, `leave` in any of them gives up the whole,
 * so the core never sends that: it hangs up.
 */
export interface Following {
  /** Whether the page comes to it as a passing guest. */
  readonly incognito: boolean;
  /** A caster's key to its rooms, if the page has one. */
  readonly key: string | undefined;
  /** Whether the person may be waiting for it without touching the screen. */
  readonly keepsScreenOn: boolean;
  /** Whether the address still names it, after the person has changed that. */
  isAtAddress(): boolean;
  /** Called as it begins, and on each new connection, once that is free for it. */
  connected(): void;
  disconnected(): void;
  /** Returns true for a message that needs nothing more. */
  receive(message: ServerMessage): boolean;
  /** Whether the page should now be in this room, in place of any other. */
  leadsTo(room: Room): boolean;
  /** The page has taken a `room` that it led to. */
  roomChanged(): void;
  /** The page has gone elsewhere. */
  end(): void;
}
