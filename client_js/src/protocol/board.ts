/** A position without its face-down cards, as the server sends it. Piles run bottom to top. */
export interface Board {
  base: string;
  /** Card counts, in the order clubs, diamonds, hearts, spades. */
  foundations: number[];
  tableau: string[][];
  reserve: number;
  reserve_top: string | null;
  stock: number;
  waste: string[];
  redeals: number | null;
}

/** The deal as far as a racer has seen it, with null for each card they have not. */
export interface KnownDeal {
  base: string;
  /** Bottom to top. */
  reserve: (string | null)[];
  tableau: (string | null)[];
  /** In drawing order. */
  stock: (string | null)[];
}
