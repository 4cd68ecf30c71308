import { effect } from "@preact/signals";
import { isUnreachable, OFFLINE } from "../../pages/offline.tsx";
import { goTo } from "../../platform/address.ts";
import type { Session } from "../../session/index.ts";
import { practice } from "./entries.ts";

/**
 * Starts a game of practice: on the server, with hints and a review, or in the page if the server
 * cannot be reached, or is lost before it has given a room.
 */
export function startPractice(session: Session): void {
  if (isUnreachable(session)) {
    goTo(OFFLINE);
    return;
  }
  // The connection is still telling the session of the loss, so the change of page waits for that.
  const fallBack = () => isUnreachable(session) && queueMicrotask(() => goTo(OFFLINE));
  session.membership.open({ ...practice(), start: () => effect(() => void fallBack()) });
}
