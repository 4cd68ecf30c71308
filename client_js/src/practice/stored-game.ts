import type { Board, KnownDeal, VariantName } from "../protocol/index.ts";
import {
  advance,
  boardOf,
  type Deal,
  dealOf,
  dealSeed,
  faceUpSlots,
  type Game,
  type IllegalReason,
  isStuck,
  newGame,
  scoreOf,
  variantNamed,
} from "../rules/index.ts";

/** One racer's game as a server holds it: with every card known, and a note of those seen. */
export class StoredGame {
  readonly moves: string[] = [];
  best = 1;
  private readonly cards: KnownDeal;
  private readonly deal: Deal;
  private readonly seenFaces = new Set<string | null | undefined>();
  private game: Game;

  constructor(variant: VariantName, seed: string) {
    this.cards = dealSeed(variant, seed);
    this.deal = dealOf(variantNamed(variant), this.cards);
    this.game = newGame(this.deal);
    this.look();
  }

  get score(): number {
    return scoreOf(this.game.position);
  }

  get board(): Board {
    return boardOf(this.deal, this.game.position);
  }

  get seen(): string[] {
    return [...this.seenFaces].flatMap((card) => card ?? []).sort();
  }

  /** The deal, with null for each card that has never been face up. */
  get known(): KnownDeal {
    const { cards, seenFaces } = this;
    const ifSeen = (card: string | null) => (seenFaces.has(card) ? card : null);
    return { ...cards, reserve: cards.reserve.map(ifSeen), stock: cards.stock.map(ifSeen) };
  }

  get stuck(): boolean {
    return isStuck(dealOf(this.deal.variant, this.known), this.game.position);
  }

  /** Returns why not, or null if it was played. */
  play(move: string): IllegalReason | null {
    const next = advance(this.deal, this.game, move);
    if (typeof next === "string") return next;
    this.game = next;
    this.moves.push(move);
    this.best = Math.max(this.best, this.score);
    this.look();
    return null;
  }

  private look(): void {
    for (const slot of faceUpSlots(this.game.position)) this.seenFaces.add(this.deal.faces[slot]);
  }
}
