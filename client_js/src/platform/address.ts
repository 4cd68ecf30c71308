// The address bar. Every URL grows from the page's base, so the site works under any sub-path.

import { signal } from "@preact/signals";
import { type AddressBar, type Invitation, pathOf, readInvitation } from "./invitation.ts";

export const HOME = new URL(".", document.baseURI).href;

const ROOM_PAGES = ["r", "watch", "overlay"];
/** Stands in an overlay's address for a code that is not to be shown. */
const HIDDEN = "hidden";

/** The address below the site's base, such as `["review", race]`. Home's page is "". */
function readPath(): string[] {
  return location.pathname.slice(new URL(HOME).pathname.length).split("/");
}

/** The same, set anew at every change of the history entry. */
export const currentPath = signal(readPath());

/** Opens a path below the site's base, or a whole link to one, without loading the page again. */
export function goTo(path: string): void {
  history.pushState(null, "", new URL(path.replace(/^\//, ""), HOME));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** The same, in place of this history entry, which Back then skips. */
export function redirect(path: string): void {
  history.replaceState(null, "", new URL(path, HOME));
  dispatchEvent(new PopStateEvent("popstate"));
}

export function linkTo({ code, role, key }: Invitation, page = pathOf(role)): string {
  return `${HOME}${page}/${encodeURIComponent(code)}${key ? `#${key}` : ""}`;
}

export const reviewLink = (race: string): string => `${HOME}review/${encodeURIComponent(race)}`;

/** What a page has kept with its history entry. It outlasts a reload, and no other tab shares it. */
export const keptInEntry = (): unknown => history.state?.kept;

export function keepInEntry(kept: unknown): void {
  try {
    history.replaceState({ ...history.state, kept }, "");
  } catch {
    // Safari refuses past 100 changes in a few seconds. The next one makes up for it.
  }
}

/** Changes the address of this history entry, so that Back and a reload lead there. */
export const readdress = (path: string): void => write("replaceState", history.state, HOME + path);

function write(how: "pushState" | "replaceState", state: object | null, url: string): void {
  history[how](state, "", url);
  currentPath.value = readPath();
}

/** An overlay keeps its key and its options, so that its address can be copied to a stream. */
function showOverlay(invitation: Invitation, concealed = false): void {
  const url = new URL(
    linkTo(concealed ? { code: HIDDEN, role: "spectator" } : invitation, "overlay"),
  );
  url.search = location.search;
  if (url.href !== location.href) write("replaceState", { invitation }, url.href);
}

/** Whether this is the page that other sites may frame. */
export const EMBEDDED = readPath()[0] === "embed";

/** An embed never changes its address: no other may be framed, and the history is its site's. */
const embedsAddress: AddressBar = {
  overlay: true,
  invitation() {
    const [, typed = ""] = readPath();
    return { code: readInvitation(typed)?.code ?? typed.slice(0, 40), role: "spectator" };
  },
  show() {},
  clear() {},
  listen() {},
};

const pagesAddress: AddressBar = {
  // A mode's overlay is at /<page>/<code>/overlay.
  overlay: [readPath()[0], readPath()[2]].includes("overlay"),
  invitation() {
    const [page, subject = ""] = readPath();
    const kept: Invitation | null = history.state?.invitation ?? null;
    if (!page || (kept && subject === HIDDEN)) return kept;
    if (!ROOM_PAGES.includes(page)) return null;
    const role = page === "r" ? "racer" : "spectator";
    const read = readInvitation(`/${pathOf(role)}/${subject}${location.hash}`);
    // A mangled link still goes to the server, whose refusal explains more than the home page would.
    if (!read) return { code: subject.slice(0, 40), role };
    return kept?.key && !read.key ? kept : read;
  },
  // A caster's key, and a concealed room, live in the history entry alone: off the screen, yet
  // there after a reload.
  show(invitation, concealed) {
    if (this.overlay) {
      if (invitation) showOverlay(invitation, concealed);
      return;
    }
    const url = invitation && !concealed ? linkTo({ ...invitation, key: undefined }) : HOME;
    const shown = this.invitation();
    const elsewhere = !shown && readPath()[0] !== "";
    if (elsewhere || !shown !== !invitation) {
      write("pushState", { invitation }, url);
    } else if (url !== location.href || JSON.stringify(shown) !== JSON.stringify(invitation)) {
      write("replaceState", { invitation }, url);
    }
  },
  // From the home page it adds an entry, so that Back leads there and not off the site.
  clear: () => write(history.state || readPath()[0] ? "replaceState" : "pushState", {}, HOME),
  listen(listener) {
    addEventListener("popstate", () => {
      currentPath.value = readPath();
      listener();
    });
  },
};

export const addressBar = EMBEDDED ? embedsAddress : pagesAddress;
