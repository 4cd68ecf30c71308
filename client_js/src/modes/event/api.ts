// What the server says of events over HTTP, and the addresses of an event's pages.
import { useEffect, useMemo, useState } from "preact/hooks";
import { type Fault, fetchJson } from "../../pages/api.ts";
import { HOME } from "../../platform/address.ts";
import type { EventRow, EventView } from "../../protocol/index.ts";
import { eventPath, type View } from "./address.ts";

export type ListedEvent = Pick<
  EventView,
  "code" | "phase" | "settings" | "round" | "entrants" | "next_at"
>;

/** `own_name` comes only with the export key, and is null for a player who has been deleted. */
export type Entrant = EventRow & { own_name?: string | null };

export interface Standings extends ListedEvent {
  custom: boolean;
  revision: string;
  standings: Entrant[];
}

export const eventLink = (code: string, view?: View | "organise", key?: string): string =>
  `${HOME}${eventPath(code, view)}${key ? `#${key}` : ""}`;

const query = (key?: string) => (key ? `?key=${encodeURIComponent(key)}` : "");

export const standingsPath = (code: string, key?: string): string =>
  `events/${encodeURIComponent(code)}${query(key)}`;

export const csvLink = (code: string, key?: string): string =>
  `${HOME}api/events/${encodeURIComponent(code)}.csv${query(key)}`;

const PAUSE_MS = 1_000;
const RETRY_MS = 3_000;

/** Fetches an event's rows whenever they change: one request at a time, with a pause after each. */
export class RowFeed {
  private wanted: { path: string; revision: string } | null = null;
  private held: { path: string; revision: string } | null = null;
  private busy = false;

  constructor(
    private readonly fetch: (path: string) => Promise<Standings | Fault>,
    private readonly deliver: (answer: Standings | Fault) => void,
  ) {}

  want(path: string, revision: string): void {
    this.wanted = { path, revision };
    this.catchUp();
  }

  stop(): void {
    this.wanted = null;
  }

  private async catchUp(): Promise<void> {
    const { wanted, held } = this;
    if (this.busy || !wanted) return;
    if (held?.path === wanted.path && held.revision === wanted.revision) return;
    this.busy = true;
    const answer = await this.fetch(wanted.path);
    const failed = typeof answer === "string";
    if (!failed) this.held = { path: wanted.path, revision: answer.revision };
    // Asking for an event that is gone counts as a wrong code, for everyone behind this address.
    if (answer === "missing") this.held = wanted;
    if (this.wanted) this.deliver(answer);
    const resume = () => {
      this.busy = false;
      this.catchUp();
    };
    setTimeout(resume, failed ? RETRY_MS : PAUSE_MS);
  }
}

/** Every row of the event, best first. A failed fetch leaves the last rows in place. */
export function useRows({ code, revision }: EventView, key?: string) {
  const [known, setKnown] = useState<Standings | null>(null);
  const [failed, setFailed] = useState(false);
  const feed = useMemo(
    () =>
      new RowFeed(fetchJson<Standings>, (answer) => {
        setFailed(typeof answer === "string");
        if (typeof answer !== "string") setKnown(answer);
      }),
    [],
  );
  useEffect(() => feed.want(standingsPath(code, key), revision), [code, key, revision]);
  useEffect(() => () => feed.stop(), []);
  return { rows: known?.code === code ? known.standings : null, failed };
}
