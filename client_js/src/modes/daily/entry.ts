// The way into a day's deal, and back from a refusal.

import { currentPath, goTo } from "../../platform/address.ts";
import type { ServerMessage } from "../../protocol/index.ts";
import { type Entry, READY, type Session } from "../../session/index.ts";
import { refusalText } from "../../text/index.ts";

export const DAILY = "daily";

/** To that day's deal and no other, or back to a counted try that is still running. */
export function dealOf(date: string): Entry {
  return {
    request: { type: "daily", date },
    followUps: [READY],
    leadsTo: ({ kind, code, phase, seats: [seat] }, me, lastLeft) =>
      kind === DAILY &&
      seat?.player === me &&
      (code !== lastLeft || (phase === "racing" && seat.first_try)),
  };
}

/** A room that can deal no more gives way to the daily page, which shows what can be played. */
export function takeDailyRefusal(message: ServerMessage, session: Session): boolean {
  if (message.type !== "error" || !["try_running", "day_over"].includes(message.reason))
    return false;
  if (!session.membership.room && currentPath.value[0] === DAILY) return false;
  goTo(DAILY);
  session.notices.show(refusalText(message));
  return true;
}
