import { effect } from "@preact/signals";
import { browserStorage } from "../platform/storage.ts";
import { AutoPlay } from "../play/auto-play.ts";
import { bestPlace } from "../play/best-place.ts";
import type { Play } from "../play/play.ts";
import {
  type Carry,
  carryText,
  legalCarries,
  type PileName,
  readCarry,
  type Slot,
  scoreOf,
  whyNowhere,
} from "../rules/index.ts";
import type { Scene } from "./captions.ts";
import { Felt } from "./felt.ts";
import { type Grip, Hand, type TableActions } from "./hand.ts";
import { followKeyboard } from "./keyboard.ts";
import type { LayOut } from "./layout.ts";
import { Narrator } from "./narrator.ts";
import { followPointer } from "./pointer.ts";
import { prefers } from "./preferences.ts";
import { sound } from "./sound.ts";
import { changedPiles, describeBoard } from "./speech.ts";

export interface TableFeedback {
  /** Show why a move was refused; null once the player has moved on. */
  refuse(reason: string | null): void;
  say(words: string): void;
  playingOut(now: boolean): void;
  commands: Record<string, () => void>;
}

/** A tap this soon after an automatic move took a pile's top card was meant for that card. */
const STALE_TAP_MS = 400;

/** A racer at a felt: joins the game, which knows the rules, to the table, which does not. */
export class TableController implements TableActions {
  readonly hand: Hand;
  private readonly felt: Felt;
  private readonly closing = new AbortController();
  private carries: Carry[] = [];
  private readonly auto: AutoPlay;
  private readonly narrator = new Narrator();
  /** The cards that went up by themselves after the player's last move. */
  private sentUp: Slot[] = [];
  /** When an automatic move last changed each pile's top card. */
  private readonly changedAt = new Map<PileName, number>();

  constructor(
    element: HTMLElement,
    private readonly play: Play,
    layOut: LayOut,
    private readonly feedback: TableFeedback,
  ) {
    const { signal } = this.closing;
    this.felt = new Felt(element, layOut);
    this.hand = new Hand(this.felt, this);
    this.auto = new AutoPlay(play, {
      storage: browserStorage,
      wanted: () => prefers("auto-up") && !this.hand.locked,
      holding: () => this.hand.grip !== null,
    });
    followPointer(this.hand, signal);
    followKeyboard(this.hand, feedback.commands, signal);
    const stopFollowing = effect(() => this.refresh());
    signal.addEventListener("abort", stopFollowing);
  }

  close(): void {
    this.closing.abort();
    this.auto.stop();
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
    const sinceChange = performance.now() - (this.changedAt.get(grip.from) ?? -Infinity);
    if (!deal || !position || this.auto.playingOut || sinceChange < STALE_TAP_MS) return;
    const open = this.carries.filter((c) => c.from === grip.from && c.cards === grip.cards);
    const best = bestPlace(position, open);
    if (best) this.carry(best);
    else this.refuse(whyNowhere(deal, position, grip.from, grip.cards), grip);
  }

  say(words: string): void {
    this.feedback.say(words);
  }

  sayBoard(): void {
    if (this.felt.scene) this.say(describeBoard(this.felt.scene));
  }

  attempt(move: string, grip: Grip | null = null): void {
    const refusal = this.auto.move(move);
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
    this.feedback.playingOut(this.auto.playingOut);
    if (!scene) return;
    if (!before) this.say(describeBoard(scene));
    else if (before.position !== scene.position) this.moved(before, scene);
    this.felt.mark("automatic", this.sentUp);
    this.readOut(scene);
  }

  private moved(before: Scene, scene: Scene): void {
    const move = this.play.moves.at(-1) ?? "";
    const score = scoreOf(scene.position);
    if (this.auto.movedLast && this.narrator.hasNews) this.movedByItself(before, move, scene);
    else {
      this.narrator.ownMove(before, move, scene.position);
      this.sentUp = [...this.narrator.sentUp];
      this.feedback.refuse(null);
    }
    if (score === 52) sound("win");
    else if (score > scoreOf(before.position)) sound("up", score);
    else sound(move === "d" ? "draw" : "place");
  }

  private movedByItself(before: Scene, move: string, after: Scene): void {
    for (const pile of changedPiles(before, after)) this.changedAt.set(pile, performance.now());
    const carry = readCarry(move);
    const slots = carry ? before.position.piles[carry.from].slice(-1) : [];
    this.sentUp.push(...slots);
    this.narrator.sentUp.push(...slots);
  }

  /** A move is read out once its cards have turned and any automatic moves have followed. */
  private readOut(scene: Scene): void {
    const { overruled, awaitsFaces, finishing } = this.play;
    if (this.auto.busy || awaitsFaces || finishing || !this.narrator.hasNews) return;
    const news = this.narrator.tell(scene);
    this.say(overruled ? describeBoard(scene) : news);
  }

  private showHint(move: string): void {
    const carry = readCarry(move);
    this.felt.mark("hinted", this.hand.slots(carry));
    this.hand.light("hinted", carry ? [this.hand.target(carry)] : move === "d" ? ["s"] : []);
  }
}
