import { effect } from "@preact/signals";
import { bestPlace } from "../play/best-place.ts";
import type { Play } from "../play/play.ts";
import {
  type Carry,
  carryText,
  legalCarries,
  readCarry,
  scoreOf,
  whyNowhere,
} from "../rules/index.ts";
import type { Scene } from "./captions.ts";
import { Felt } from "./felt.ts";
import { type Grip, Hand, type TableActions } from "./hand.ts";
import { followKeyboard } from "./keyboard.ts";
import { followPointer } from "./pointer.ts";
import { sound } from "./sound.ts";
import { describeBoard, describeMove } from "./speech.ts";

export interface TableFeedback {
  /** Show why a move was refused; null once the player has moved on. */
  refuse(reason: string | null): void;
  say(words: string): void;
  commands: Record<string, () => void>;
}

/** A racer at a felt: joins the game, which knows the rules, to the table, which does not. */
export class TableController implements TableActions {
  readonly hand: Hand;
  private readonly felt: Felt;
  private readonly closing = new AbortController();
  private carries: Carry[] = [];
  /** The scene before the latest move, kept until that move has been read out. */
  private unspoken: Scene | null = null;

  constructor(
    element: HTMLElement,
    private readonly play: Play,
    private readonly feedback: TableFeedback,
  ) {
    const { signal } = this.closing;
    this.felt = new Felt(element);
    this.hand = new Hand(this.felt, this);
    followPointer(this.hand, signal);
    followKeyboard(this.hand, feedback.commands, signal);
    const stopFollowing = effect(() => this.refresh());
    signal.addEventListener("abort", stopFollowing);
  }

  close(): void {
    this.closing.abort();
    this.felt.close();
  }

  lock(locked: boolean): void {
    this.hand.locked = locked;
    this.hand.release();
  }

  draw(): void {
    this.attempt("d");
  }

  carry(carry: Carry): void {
    this.attempt(carryText(carry), carry);
  }

  send(grip: Grip): void {
    const { deal, position } = this.play;
    if (!deal || !position) return;
    const open = this.carries.filter((c) => c.from === grip.from && c.cards === grip.cards);
    const best = bestPlace(position, open);
    if (best) this.carry(best);
    else this.refuse(whyNowhere(deal, position, grip.from, grip.cards), grip);
  }

  say(words: string): void {
    this.feedback.say(words);
  }

  attempt(move: string, grip: Grip | null = null): void {
    const refusal = this.play.move(move);
    if (refusal) this.refuse(refusal, grip);
  }

  private refuse(reason: string, grip: Grip | null): void {
    this.felt.shake(this.hand.slots(grip));
    sound("refuse");
    this.feedback.refuse(reason);
  }

  private refresh(): void {
    const { deal, position, moves, unacknowledged, hint } = this.play;
    const before = this.felt.scene;
    const scene = deal && position && { deal, position };
    this.carries = scene ? legalCarries(scene.deal, scene.position) : [];
    this.hand.show(scene, this.carries, moves.length === 0);
    this.felt.element.dataset.moves = String(moves.length);
    this.felt.element.dataset.unacknowledged = String(unacknowledged);
    this.showHint(hint?.move ?? "");
    if (!scene) return;
    if (!before) this.say(describeBoard(scene));
    else if (before.position !== scene.position) this.moved(before, scene);
    this.readOut(scene);
  }

  private moved(before: Scene, { position }: Scene): void {
    const score = scoreOf(position);
    this.unspoken = before;
    this.feedback.refuse(null);
    if (score === 52) sound("win");
    else if (score > scoreOf(before.position)) sound("up", score);
    else sound(this.play.moves.at(-1) === "d" ? "draw" : "place");
  }

  /** A move is read out once the cards it turned have arrived, so that they can be named. */
  private readOut(scene: Scene): void {
    if (!this.unspoken || this.play.awaitsFaces || this.play.finishing) return;
    const { overruled, moves } = this.play;
    this.say(
      overruled ? describeBoard(scene) : describeMove(this.unspoken, moves.at(-1) ?? "", scene),
    );
    this.unspoken = null;
  }

  private showHint(move: string): void {
    const carry = readCarry(move);
    this.felt.mark("hinted", this.hand.slots(carry));
    this.hand.light("hinted", carry ? [this.hand.target(carry)] : move === "d" ? ["s"] : []);
  }
}
