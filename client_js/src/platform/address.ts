// The address bar. Every URL grows from the page's base, so the site works under any sub-path.
import { type Invitation, pathOf, readInvitation } from "./invitation.ts";

export const HOME = new URL(".", document.baseURI).href;
export const SOCKET = `${HOME.replace(/^http/, "ws")}ws`;

const ROOM_PAGES = ["r", "watch", "overlay"];

/** The address below the site's base, such as `["ghost", race, "0"]`. Home's page is "". */
export function addressed(): [page: string, subject: string, detail: string] {
  const [page = "", subject = "", detail = ""] = location.pathname
    .slice(new URL(HOME).pathname.length)
    .split("/");
  return [page, subject, detail];
}

/** Opens a path below the site's base, or a whole link to one, without loading the page again. */
export function goTo(path: string): void {
  history.pushState(null, "", new URL(path.replace(/^\//, ""), HOME));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** An overlay stays one for as long as it is open. */
export const OVERLAY = addressed()[0] === "overlay";

export function linkTo({ code, role, key }: Invitation, page = pathOf(role)): string {
  return `${HOME}${page}/${encodeURIComponent(code)}${key ? `#${key}` : ""}`;
}

export function reviewLink(race: string): string {
  return `${HOME}review/${encodeURIComponent(race)}`;
}

export function ghostLink(race: string, racer: number): string {
  return `${HOME}ghost/${encodeURIComponent(race)}/${racer}`;
}

export function addressedRoom(): Invitation | null {
  const [page, subject] = addressed();
  const kept: Invitation | null = history.state?.invitation ?? null;
  if (!page) return kept;
  if (!ROOM_PAGES.includes(page)) return null;
  const role = page === "r" ? "racer" : "spectator";
  const read = readInvitation(`/${pathOf(role)}/${subject}${location.hash}`);
  // A mangled link still goes to the server, whose refusal explains more than the home page would.
  if (!read) return { code: subject.slice(0, 40), role };
  return kept?.key && !read.key ? kept : read;
}

/**
 * A caster's key, and a concealed room, live in the history entry alone: off the screen, yet there
 * after a reload.
 */
export function showAddress(invitation: Invitation | null, concealed = false): void {
  if (OVERLAY) return;
  const url =
    invitation && !concealed ? linkTo({ code: invitation.code, role: invitation.role }) : HOME;
  const shown = addressedRoom();
  const elsewhere = !shown && addressed()[0] !== "";
  if (elsewhere || !shown !== !invitation) {
    history.pushState({ invitation }, "", url);
  } else if (url !== location.href || JSON.stringify(shown) !== JSON.stringify(invitation)) {
    history.replaceState({ invitation }, "", url);
  }
}

/** A search has no address, and going back from one must not return to the room before it. */
export function clearAddress(): void {
  history.replaceState(null, "", HOME);
}
