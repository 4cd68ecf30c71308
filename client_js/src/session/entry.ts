import type { ClientMessage, Room } from "../protocol/index.ts";

/** A way into a room whose code is not known yet. Modes make these. */
export interface Entry {
  /** Sent again on every new connection until the room is there, with the server's password. */
  readonly request: ClientMessage;
  /** What to ask as soon as the room is there. */
  readonly followUps?: ClientMessage[];
  /** The server keeps a place for this entry, so one that is given up must say `leave`. */
  readonly holdsPlace?: boolean;
  /** Whether this is the room asked for. News of another may still be on its way. */
  leadsTo(room: Room, me: string, lastLeft: string | null): boolean;
  /** While this is false, the request waits. */
  canSend?(): boolean;
  /** Called as the entry begins, with a way to resend it. Returns what to call as it ends. */
  start?(askAgain: () => void): () => void;
}

export const READY = { type: "ready", ready: true } as const;

/** The entry to a new room of this kind, which the person will host. */
export function newRoom(
  kind: string,
  request: ClientMessage,
  ...followUps: ClientMessage[]
): Entry {
  const leadsTo: Entry["leadsTo"] = (room, me, lastLeft) =>
    room.kind === kind && room.host === me && room.code !== lastLeft;
  return { request, followUps, leadsTo };
}
