import type { Connection } from "../net/connection.ts";
import { observable } from "../platform/observable.ts";
import type {
  ClientMessage,
  Left,
  Refusal,
  Room,
  ServerMessage,
  Spectator,
} from "../protocol/index.ts";
import { isolate, refusalText, t } from "../text/index.ts";
import type { Membership } from "./membership.ts";
import type { Notices } from "./notices.ts";

const TOOLS = ["hide_name", "make_up_names", "unseat", "watch_link", "run_queue"];
const HOSTS_REQUESTS = ["caster", "spectators", "hand_over", "new_links", ...TOOLS];

interface Needs {
  connection: Connection;
  membership: Membership;
  notices: Pick<Notices, "show">;
  overlay: boolean;
  isHosted(room: Room): boolean;
}

/** What only a host is told, what only a host can ask, and what that does to everyone's page. */
export class Hosting {
  /** Null while this page cannot be sure that it has the present one. */
  @observable accessor casterKey: string | null = null;
  @observable accessor spectators: readonly Spectator[] | null = null;
  /** The key that this page has asked to replace. An answer already on its way may still hold it. */
  private ending: string | null = null;
  /** The host's own caster's view lost its key, and goes on with the next one. */
  private resumesCasting = false;

  constructor(private readonly needs: Needs) {}

  /** Asks for the key or the spectators. The server does not say when either changes. */
  refresh(type: "caster" | "spectators"): void {
    const { membership, connection } = this.needs;
    if (membership.inside && membership.isHost) connection.send({ type });
  }

  /** What cannot be undone is sent now or never, since the room may change during an outage. */
  ask(request: ClientMessage): boolean {
    const { membership, connection, notices } = this.needs;
    const sent = membership.inside && connection.send(request);
    if (!sent) notices.show(t.host.offline);
    return sent;
  }

  renewKey(): void {
    if (!this.ask({ type: "caster", renew: true })) return;
    this.ending = this.casterKey;
    this.casterKey = null;
  }

  /** An answer goes stale once nothing keeps asking for it. */
  drop(answer: "casterKey" | "spectators"): void {
    this[answer] = null;
  }

  /** Forgets what was asked and answered on a connection that has ended. */
  forget(): void {
    this.casterKey = this.spectators = this.ending = null;
  }

  /** Called with each `room` that the page takes, and the one that it had before. */
  follow(before: Room | null, room: Room): void {
    const { membership, notices, overlay } = this.needs;
    const { isHost, seat } = membership;
    if (!isHost || !before) {
      this.forget();
      this.resumesCasting = false;
    }
    if (this.resumesCasting) this.refresh("caster");
    const knew = before?.seats.some(({ player, alias }) => alias && player === seat?.player);
    if (seat?.alias && !knew && !isHost && this.needs.isHosted(room)) {
      notices.show(t.host.yourAlias({ name: isolate(seat.name) }));
    }
    if (!before) return;
    if (room.code !== before.code) {
      this.casterKey = null;
      if (isHost) notices.show(t.host.linksChanged);
    } else if (isHost && before.host !== room.host) {
      // An overlay takes no input, so it could never be asked to hand the room back.
      if (overlay && before.host) this.ask({ type: "hand_over", player: before.host });
      else if (this.needs.isHosted(room)) notices.show(t.host.nowHost);
    } else if (seat && room.casters > 0 && before.casters === 0) {
      notices.show(t.host.aboutLiveView);
    }
  }

  /** Returns true for a message that needs nothing more. */
  receive(message: ServerMessage): boolean {
    const { room } = this.needs.membership;
    if (!room) return false;
    if (message.type === "left") return this.takeLeft(message);
    if (message.type === "error") return this.takeRefusal(message);
    if (message.type === "unseated") this.needs.notices.show(t.host.unseated);
    if (message.type === "spectators") this.spectators = message.spectators;
    if (message.type === "caster" && message.room === room.code) this.takeKey(message.key);
    return false;
  }

  private takeKey(key: string): void {
    const { membership, notices } = this.needs;
    if (key === this.ending) return;
    if (this.ending) notices.show(t.host.keyChanged);
    this.ending = null;
    this.casterKey = key;
    if (!this.resumesCasting || !membership.inside) return;
    this.resumesCasting = false;
    if (!membership.seat) membership.watchWith(key);
  }

  private takeLeft({ reason }: Left): boolean {
    if (!reason || reason === "replaced") return false;
    const { membership } = this.needs;
    if (reason === "key_changed" && membership.isHost) this.replaceOwnKey();
    else membership.putOut(reason, t.host.putOut[reason]);
    return true;
  }

  private takeRefusal(refusal: Refusal): boolean {
    const { about, code, reason } = refusal;
    if (reason === "wrong_key" && this.needs.membership.isHost) {
      this.replaceOwnKey();
      return true;
    }
    if (!about || !HOSTS_REQUESTS.includes(about)) return false;
    // A `refresh` that fails is nobody's concern, and is soon made again.
    const unasked = about === "spectators" || (about === "caster" && !this.ending);
    if (about === "caster") this.ending = null;
    // Someone unseated twice is unseated. A tool is not tried again, so its failure must be told.
    const quiet = reason === "no_such_seat" || (code === "unavailable" && !TOOLS.includes(about));
    if (!unasked && !quiet) this.needs.notices.show(refusalText(refusal));
    return true;
  }

  private replaceOwnKey(): void {
    this.resumesCasting = true;
    this.needs.membership.watchWith(undefined);
  }
}
