// Screens that are fetched when they are first shown. scripts/parts.js builds them.
import type { FunctionComponent } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { PART_RETRY_MS, partOf } from "../platform/parts.ts";
import { t } from "../text/index.ts";
import { Page, useTimeout } from "../ui/index.ts";
import { Loading } from "./community.tsx";

/** Gives a function that makes a stand-in for any screen of that folder's `part.ts`. */
export function screensOf<Part>(folder: string) {
  const { part, failures, load } = partOf<Part>(folder);

  function Waiting() {
    useEffect(() => void load(), []);
    // Nobody is at a projector to press the button.
    useTimeout(load, failures.value > 0 && PART_RETRY_MS, [failures.value]);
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
