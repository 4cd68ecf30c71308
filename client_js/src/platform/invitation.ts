import type { Role } from "../protocol/index.ts";

/** A room, and what one comes to it as. */
export interface Invitation {
  code: string;
  role: Role;
  /** A caster's secret, with which a spectator sees every board live. */
  key?: string | undefined;
}

const LINK = /\/(r|watch)\/([\w-]+)(?=\/?(?:$|[^\w/-]))\/?(?:\?[^\s#]*)?(?:#([\w-]+))?/gi;

export function pathOf(role: Role): string {
  return role === "racer" ? "r" : "watch";
}

/** Reads a code however it was typed, or a link, even with a chat message around it. */
export function readInvitation(text: string): Invitation | null {
  const plain = text.normalize("NFKC").replaceAll("%20", "");
  const [, page, linked, key] = [...plain.matchAll(LINK)].at(-1) ?? [];
  const code = (linked ?? plain).replace(/[\s\p{Pd}\p{Cf}]/gu, "").toUpperCase();
  if (!/^[A-Z0-9]{1,32}$/.test(code)) return null;
  if (page?.toLowerCase() !== "watch") return { code, role: "racer" };
  return { code, role: "spectator", ...(key && { key }) };
}
