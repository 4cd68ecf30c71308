// Code that is fetched when it is first needed. scripts/parts.js builds it.
import { signal } from "@preact/signals";
import { HOME } from "./address.ts";
import { loadMessagesOf } from "./language.ts";

/** Each part's files, by the name of its folder. The build fills this in. */
declare const PARTS: Record<string, { script: string; style?: string }>;

export const PART_RETRY_MS = 3_000;

function addStyle(href: string): Promise<unknown> {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  return new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = (failure) => {
      link.remove();
      reject(failure);
    };
    document.head.append(link);
  });
}

/** `part` holds what that folder's `part.ts` exports, once a `load` has succeeded. */
export function partOf<Part>(folder: string) {
  const part = signal<Part | null>(null);
  const failures = signal(0);
  let busy = false;

  async function load(): Promise<void> {
    const files = PARTS[folder];
    if (busy || part.value || !files) return;
    busy = true;
    // A browser remembers a script that failed, and asks again only for another address.
    const query = failures.value ? `?try=${failures.value}` : "";
    try {
      const style = files.style && addStyle(HOME + files.style + query);
      const script = import(HOME + files.script + query);
      [part.value] = await Promise.all([script, style, loadMessagesOf(folder)]);
    } catch {
      failures.value++;
    }
    busy = false;
  }

  return { part, failures, load };
}
