import { RETRY_MS } from "../net/connection.ts";
import { countBeyond, startsWith } from "../play/move-lists.ts";
import { Outbox } from "../play/outbox.ts";
import type { ClientMessage, Refusal, Room, ServerMessage } from "../protocol/index.ts";
import { t } from "../text/index.ts";
import type { Unsent } from "./unsent.ts";

interface Needs {
  send(message: ClientMessage): void;
  notify(text: string): void;
  done(): void;
}

/**
 * Carries out one Leave or Stop in a room that the page no longer shows: it goes back in, sends
 * the moves that came first, and then leaves or stops.
 */
export class Departure {
  /** `standing`: giving up the seat by joining as a spectator. `ending`: the last request is out. */
  private step: "standing" | "moving" | "ending" | "resting" = "standing";
  private seatKept = false;
  private retry: number | undefined;
  private readonly outbox: Outbox;

  constructor(
    readonly unsent: Unsent,
    private readonly needs: Needs,
  ) {
    const race = unsent.race ?? "";
    this.outbox = new Outbox((n, move) => needs.send({ type: "move", race, n, move }));
  }

  /** Joining as a racer would take a new seat if the old one is gone, so that is tried second. */
  begin(): void {
    if (!this.unsent.leave) {
      this.sit();
      return;
    }
    this.step = "standing";
    this.seatKept = false;
    this.needs.send({ type: "join", room: this.unsent.code, role: "spectator" });
    this.needs.send({ type: "leave" });
  }

  cancel(): void {
    clearTimeout(this.retry);
    this.outbox.suspend();
  }

  receive(message: ServerMessage): void {
    if (this.step === "resting") return;
    if (message.type === "error") this.takeRefusal(message);
    else if (message.type === "left") this.takeLeft();
    else if (message.type === "room") this.takeRoom(message);
    else if (this.step !== "moving") return;
    else if (message.type === "board" && "moves" in message) this.takeStored(message.moves);
    else if (message.type === "ack") {
      this.outbox.acknowledge(message.n);
      if (message.n >= this.unsent.moves.length) this.end();
    }
  }

  private sit(): void {
    this.step = "moving";
    this.needs.send({ type: "join", room: this.unsent.code, role: "racer" });
  }

  private takeLeft(): void {
    if (this.step === "ending") this.needs.done();
    else if (this.step === "standing" && this.seatKept) this.sit();
    else if (this.step === "standing") this.giveUp();
  }

  private takeRoom({ race, phase, seats }: Room): void {
    const { leave, player } = this.unsent;
    const racing = seats.some((seat) => seat.player === player && seat.status === "racing");
    if (this.step === "standing" || (racing && phase === "racing" && race === this.unsent.race))
      return;
    if (this.step === "ending") {
      if (!leave) this.needs.done();
    } else {
      // With no moves set off, the race was over before this connection came back to it.
      if (!this.outbox.moves.length) this.doubtMoves();
      if (leave) this.end();
      else this.needs.done();
    }
  }

  private takeStored(stored: string[]): void {
    const { moves } = this.unsent;
    const missing = countBeyond(moves, stored);
    if (missing && startsWith(moves, stored)) this.outbox.reset([...moves], stored.length);
    else this.end(missing);
  }

  private takeRefusal({ code, reason, about }: Refusal): void {
    if (code === "unavailable" || code === "too_fast") {
      this.cancel();
      this.step = "resting";
      this.retry = setTimeout(() => this.begin(), RETRY_MS);
    } else if (this.step === "standing") {
      this.seatKept = reason === "still_racing" || reason === "too_many_spectators";
    } else if (about === "join") {
      this.giveUp();
    } else if (about !== "move") {
      this.needs.done();
    } else if (this.step === "moving" && code !== "out_of_order") {
      this.end(this.unsent.moves.length - this.outbox.acked);
    }
  }

  private end(lost = 0): void {
    const { leave, race } = this.unsent;
    if (lost) this.needs.notify(t.waiting.movesLost({ moves: lost }));
    this.outbox.suspend();
    this.step = "ending";
    this.needs.send(leave ? { type: "leave" } : { type: "stop", race: race ?? "" });
  }

  private giveUp(): void {
    this.doubtMoves();
    this.needs.done();
  }

  private doubtMoves(): void {
    if (this.unsent.moves.length) this.needs.notify(t.waiting.movesInDoubt);
  }
}
