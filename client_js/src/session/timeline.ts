import { observable } from "../platform/observable.ts";
import type { Chances, Seat, StoryEvent } from "../protocol/index.ts";

const MOST_KEPT = 40;
/** One card ahead is too brief a lead to tell of. */
const CARDS_TO_LEAD = 2;

type Lead = "took_lead" | "took_lead_on_cards";

export interface RaceEvent {
  ms: number;
  player: string;
  kind: StoryEvent["kind"] | Lead | "stuck" | "finished" | "stopped";
}

export const eventKey = ({ ms, player, kind }: RaceEvent) => `${ms} ${player} ${kind}`;
export const isLead = ({ kind }: RaceEvent) => kind.startsWith("took_lead");

/** What has happened in a race: the server's milestones, and the changes that this page has seen. */
export class Timeline {
  /** Newest first. Of the changes of lead it keeps only the last. */
  @observable accessor events: RaceEvent[] = [];
  /** Who last led clearly, by each measure that this page has had. */
  private readonly leaders = new Map<Lead, string | null>();
  private stuck: string[] | null = null;

  get lastFavourite(): string | null {
    return this.leaders.get("took_lead") ?? null;
  }

  /** Each rejoining brings the whole story again, so an event that is here already is skipped. */
  add(...events: RaceEvent[]): void {
    const known = new Map([...events, ...this.events].map((event) => [eventKey(event), event]));
    if (known.size === this.events.length) return;
    this.events = [...known.values()].sort((a, b) => b.ms - a.ms).slice(0, MOST_KEPT);
  }

  /** The first of them shows only how things stand, and not when they came to be so. */
  followChances({ ms, outlooks }: Chances, favourite: string | null): void {
    const stuck = Object.keys(outlooks).filter((player) => outlooks[player]?.stuck);
    for (const player of stuck) {
      if (this.stuck?.includes(player) === false) this.add({ ms, player, kind: "stuck" });
    }
    this.stuck = stuck;
    if (this.changesLead("took_lead", favourite)) this.addLead(ms, favourite, "took_lead");
  }

  /** The lead goes by cards only where `onCards` says so, but is followed all along. */
  followSeats(before: readonly Seat[], seats: readonly Seat[], ms: number, onCards: boolean): void {
    for (const { player, status, time_ms } of seats) {
      if (time_ms !== null) this.add({ ms: time_ms, player, kind: "finished" });
      const wasRacing = before.some((seat) => seat.player === player && seat.status === "racing");
      if (status === "stopped" && wasRacing) this.add({ ms, player, kind: "stopped" });
    }
    const [first, second] = [...seats].sort((a, b) => b.best - a.best);
    if (!first || !second) return;
    const leader = first.best - second.best >= CARDS_TO_LEAD ? first.player : null;
    if (this.changesLead("took_lead_on_cards", leader) && onCards) {
      this.addLead(ms, leader, "took_lead_on_cards");
    }
  }

  /** Whoever leads at the first look took the lead at some time unknown, which is no news. */
  private changesLead(kind: Lead, leader: string | null): leader is string {
    const before = this.leaders.get(kind);
    this.leaders.set(kind, leader ?? before ?? null);
    return before !== undefined && leader !== null && leader !== before;
  }

  private addLead(ms: number, player: string, kind: Lead): void {
    this.events = this.events.filter((event) => !isLead(event));
    this.add({ ms, player, kind });
  }
}
