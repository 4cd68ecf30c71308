// An event's addresses: /e/<code>, and /e/<code>/<view>.
import { currentPath, keepInEntry, keptInEntry, readdress } from "../../platform/address.ts";
import { readInvitation } from "../../platform/invitation.ts";

/** The `kind` of a heat. */
export const EVENT = "event";

const VIEWS = ["projector", "standings", "watch", "overlay"] as const;

/** `main` is where one enters, races and organises. */
export type View = "main" | (typeof VIEWS)[number];

export interface EventAddress {
  code: string;
  view: View;
  /** An organiser's or a caster's. */
  key?: string | undefined;
}

/** The path below the site's base. */
export function eventPath(code: string, view: View | "organise" = "main"): string {
  return view === "main" ? `e/${code}` : `e/${code}/${view}`;
}

/** Reads the parts that follow `e`. A mangled code goes to the server, which explains. */
export function readEventPath([typed = "", word = ""]: string[]): EventAddress {
  const code = readInvitation(typed)?.code ?? typed.slice(0, 40);
  return { code, view: VIEWS.find((it) => it === word.toLowerCase()) ?? "main" };
}

/**
 * The event that the address names. A key is moved into the history entry: off the screen, yet
 * there after a reload. An overlay keeps its own, so that its address can be copied to a stream.
 */
export function takeEventAddress(): EventAddress | null {
  const [page, ...path] = currentPath.value;
  if (page !== "e") return null;
  const { code, view } = readEventPath(path);
  const linked = location.hash.slice(1);
  if (view === "overlay") return { code, view, key: linked || undefined };
  if (linked && (view === "watch" || path[1] === "organise")) keepInEntry(linked);
  const tidy = eventPath(code, view);
  if (linked || tidy !== currentPath.value.join("/")) readdress(tidy + location.search);
  const kept = keptInEntry();
  return { code, view, key: typeof kept === "string" ? kept : undefined };
}

/** The key has done its work, or opens nothing. */
export const forgetKey = (): void => keepInEntry(undefined);

const LINK = /\/e\/([\w-]+)(\/[a-z]+)?\/?(?:\?[^\s#]*)?(#[\w-]+)?(?![\w/-])/gi;

/** The path in a link to an event, even with a chat message around it. */
export function readEventLink(text: string): string | undefined {
  const [, code, view = "", key = ""] = [...text.normalize("NFKC").matchAll(LINK)].at(-1) ?? [];
  // Only a page that loads as an overlay is one.
  return code && `e/${code}${view.toLowerCase().replace("overlay", "watch")}${key}`;
}
