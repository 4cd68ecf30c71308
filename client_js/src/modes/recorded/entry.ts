// The way into a recorded match, and to a bot when the server has none to give.
import type { ServerMessage } from "../../protocol/index.ts";
import type { Entry, Session } from "../../session/index.ts";
import { say } from "../../text/modes/recorded.ts";
import { botRace } from "../plain/entries.ts";
import { latestStep } from "../plain/ladder.tsx";

export const RECORDED = "recorded";

export const recordedMatch: Entry = {
  request: { type: "seek", recorded: true, at_once: true },
  holdsPlace: true,
  // Someone whose match is still on is sent back to it.
  leadsTo: ({ kind, phase, seats: [seat] }, me) =>
    kind === RECORDED && phase !== "over" && seat?.player === me && !seat.left,
};

/** Gives up the search for a live opponent. */
export function startRecordedMatch({ membership }: Session): void {
  if (membership.entry === recordedMatch) return;
  membership.exit(true);
  membership.open(recordedMatch);
}

export function takeRecordedRefusal(message: ServerMessage, session: Session): boolean {
  const { membership, notices } = session;
  if (message.type !== "error" || membership.entry !== recordedMatch) return false;
  if (message.reason === "too_many_runs") {
    membership.open(botRace(latestStep()));
    notices.show(say.botInstead.tooManyRuns);
  } else if (message.reason === "no_deal_ready") {
    // A shuffle that nobody has checked is the only deal that takes no time to find.
    membership.open(botRace(latestStep(), { difficulty: "random" }));
    notices.show(say.botInstead.noDeal);
  } else {
    return false;
  }
  return true;
}
