// Screens that are fetched when they are first shown. scripts/parts.js builds them.
import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { HOME } from "../platform/address.ts";
import { loadMessagesOf } from "../platform/language.ts";
import { t } from "../text/index.ts";
import { Page, useTimeout } from "../ui/index.ts";
import { Loading } from "./community.tsx";

/** Each part's files, by the name of its folder. The build fills this in. */
declare const PARTS: Record<string, { script: string; style?: string }>;

const RETRY_MS = 3_000;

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

/** Gives a function that makes a stand-in for any screen of that folder's `part.ts`. */
export function screensOf<Part>(folder: string) {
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

  function Waiting() {
    useEffect(() => void load(), []);
    // Nobody is at a projector to press the button.
    useTimeout(load, failures.value > 0 && RETRY_MS, [failures.value]);
    useLayoutEffect(() => () => queueMicrotask(keepFocus), []);
    return (
      <Page name="stack">
        <Loading
          words={t.pages.loading}
          fault={failures.value ? "unreachable" : null}
          retry={load}
        />
      </Page>
    );
  }

  return <Props extends object>(pick: (part: Part) => FunctionComponent<Props>) =>
    (props: Props) => {
      const Screen = part.value && pick(part.value);
      return Screen ? <Screen {...props} /> : <Waiting />;
    };
}

/** The page that had the focus has given way to the screen. */
function keepFocus(): void {
  if (document.activeElement !== document.body) return;
  document.querySelector("main")?.focus({ preventScroll: true });
}
