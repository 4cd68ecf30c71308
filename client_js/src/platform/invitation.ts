import type { Role } from "../protocol/index.ts";

/** A room, and what one comes to it as. */
export interface Invitation {
  code: string;
  role: Role;
  /** A caster's secret, with which a spectator sees every board live. */
  key?: string | undefined;
  /** The secret in a host's link, which is needed only to come in. */
  hostKey?: string | undefined;
}

/** The room that the page's address names. */
export interface AddressBar {
  /** An overlay or an embed, which takes no input. It stays one for as long as it is open. */
  readonly overlay: boolean;
  invitation(): Invitation | null;
  show(invitation: Invitation | null, concealed?: boolean): void;
  /** Shows the home page's address in place of this one, which Back then skips. */
  clear(): void;
  /** Hears of the changes that the person makes, with a link or with Back. */
  listen(listener: () => void): void;
}

const LINK = /\/(r|watch)\/([\w-]+)(?=\/?(?:$|[^\w/-]))\/?(?:\?[^\s#]*)?(?:#(host=)?([\w-]+))?/gi;

export function pathOf(role: Role): string {
  return role === "racer" ? "r" : "watch";
}

/** Reads a code however it was typed, or a link, even with a chat message around it. */
export function readInvitation(text: string): Invitation | null {
  const plain = text.normalize("NFKC").replaceAll("%20", "");
  const [, page, linked, hosts, key] = [...plain.matchAll(LINK)].at(-1) ?? [];
  const code = (linked ?? plain).replace(/[\s\p{Pd}\p{Cf}]/gu, "").toUpperCase();
  if (!/^[A-Z0-9]{1,32}$/.test(code)) return null;
  if (hosts) return { code, role: "racer", hostKey: key };
  if (page?.toLowerCase() !== "watch") return { code, role: "racer" };
  return { code, role: "spectator", ...(key && { key }) };
}
