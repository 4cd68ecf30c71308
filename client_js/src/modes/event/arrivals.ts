// The ways to an event's page from elsewhere: by making it, and by a code that was taken for a room's.
import { EMBEDDED, goTo, redirect } from "../../platform/address.ts";
import type { ServerMessage } from "../../protocol/index.ts";
import type { Session } from "../../session/index.ts";
import { EVENT, eventPath, takeEventAddress } from "./address.ts";
import { eventOf, FollowedEvent } from "./following.ts";

export function eventAtAddress(session: Session): FollowedEvent | undefined {
  const address = takeEventAddress();
  return address && address.view !== "standings" ? new FollowedEvent(session, address) : undefined;
}

/** Returns true for a message that has ended a way in. */
export function takeArrival(message: ServerMessage, session: Session): boolean {
  if (session.membership.following) return false;
  return eventOf(session).creating ? takeCreation(message, session) : takeCode(message, session);
}

function takeCreation(message: ServerMessage, session: Session): boolean {
  const refused = message.type === "error" && message.about === "create_event";
  const settled = refused && message.code !== "unavailable" && !message.needs_password;
  if (!settled && message.type !== "event") return false;
  session.password.dismiss();
  session.membership.exit(false);
  if (message.type === "event") goTo(eventPath(message.code));
  else eventOf(session).refusal = message;
  return true;
}

/** The event that an answer to `join` points to. A heat is only ever seen from its event's page. */
function eventIn(message: ServerMessage): string | null | undefined {
  if (message.type === "room") return message.kind === EVENT ? message.part_of : null;
  return message.type === "error" ? message.page?.match(/^e\/(\w+)$/)?.[1] : null;
}

function takeCode(message: ServerMessage, session: Session): boolean {
  const { membership, address } = session;
  const { invitation } = membership;
  const code = eventIn(message);
  if (!code || !invitation) return false;
  if (EMBEDDED) {
    membership.exit(false);
    membership.follow(new FollowedEvent(session, { code, view: "watch" }));
    return true;
  }
  const { overlay } = address.bar;
  const view = overlay ? "overlay" : invitation.role === "spectator" ? "watch" : "main";
  const key = invitation.key ? `#${invitation.key}` : "";
  const open = address.bar.invitation() ? redirect : goTo;
  membership.exit(false);
  open(eventPath(code, view) + (overlay ? location.search : "") + key);
  return true;
}
