import { currentPath } from "../platform/address.ts";
import type { Session } from "../session/index.ts";

/** Whether the person may be looking at the page for minutes without touching it. */
export function needsScreenOn({ environment, connection, membership, races }: Session): boolean {
  if (environment.hidden.value || connection.status === "replaced") return false;
  if (currentPath.value[0] === "tv") return true;
  if (membership.following) return membership.following.keepsScreenOn;
  const racing = races.current !== null && !races.current.over;
  return racing || (membership.room !== null && !membership.seat);
}
