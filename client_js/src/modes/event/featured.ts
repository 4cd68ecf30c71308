import { RETRY_MS } from "../../net/connection.ts";
import { observable } from "../../platform/observable.ts";
import type { EventProgress, EventView, Refusal } from "../../protocol/index.ts";
import type { Session } from "../../session/index.ts";

/** How long the last boards of a round stay up. */
export const LINGER_MS = 3_000;

interface Needs {
  readonly event: EventView | null;
  readonly progress: EventProgress | null;
  readonly key: string | undefined;
  /** Whether the page is to be in the featured heat. */
  readonly watches: boolean;
}

/** Keeps a spectator in the heat that is most worth watching. */
export class FeaturedHeat {
  /** The heat asked for, and its round. */
  @observable accessor heat: { code: string; round: number } | null = null;
  private sent = false;
  private timer: number | undefined;

  constructor(
    private readonly session: Session,
    private readonly followed: Needs,
  ) {}

  /** Whether the heat's round is over, which the heat may have yet to show. */
  get outlastsRound(): boolean {
    const { event } = this.followed;
    return this.heat !== null && (event?.phase !== "round" || event.round !== this.heat.round);
  }

  /** Called whenever the event, its progress or the heat may have changed. */
  update(): void {
    const { membership, connection } = this.session;
    const { watches, progress, key } = this.followed;
    const featured = progress?.featured ? { code: progress.featured, round: progress.round } : null;
    const wanted = watches && (this.stillPlaying() ? this.heat : featured);
    if (!wanted) {
      this.heat = null;
      if (membership.room?.role === "spectator") membership.forgetRoom();
    } else if (wanted.code !== this.heat?.code || !this.sent) {
      this.heat = wanted;
      const join = { type: "join", room: wanted.code, role: "spectator" } as const;
      this.sent = connection.send({ ...join, ...(key && { key }) });
    }
  }

  /** A heat that will not have one more spectator is not asked again, and the field is shown. */
  refused({ code }: Refusal): void {
    if (code === "unavailable" || code === "too_fast") {
      this.sent = false;
      this.updateIn(RETRY_MS);
    } else if (this.session.membership.room?.role === "spectator") {
      this.session.membership.forgetRoom();
    }
  }

  disconnected(): void {
    clearTimeout(this.timer);
    this.sent = false;
  }

  /** Whether the heat on screen is still worth staying in, though the event has named no other. */
  private stillPlaying(): boolean {
    const { heat, followed, session } = this;
    const race = session.races.current;
    if (!heat || race?.room.code !== heat.code) return false;
    if (!this.outlastsRound) return followed.progress === null;
    if (race.overAt === null) return race.room.delay > 0 || session.membership.inside;
    const left = race.overAt + LINGER_MS - session.connection.clock.now();
    if (left > 0) this.updateIn(left);
    return left > 0;
  }

  private updateIn(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.update(), ms);
  }
}
