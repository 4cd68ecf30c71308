/** A game is a row of data that one rules core reads. */
export interface Variant {
  /** Cards turned by one draw. */
  draw: number;
  /** Times the waste may be turned over; null for no limit. */
  redeals: number | null;
  splitsPiles: boolean;
  stockFillsSpaces: boolean;
  spaceTakesTableau: boolean;
  buildsOnBaseRank: boolean;
}

const RAINBOW: Variant = {
  draw: 1,
  redeals: 2,
  splitsPiles: true,
  stockFillsSpaces: false,
  spaceTakesTableau: true,
  buildsOnBaseRank: true,
};

const VARIANTS: Record<string, Variant> = {
  rainbow: RAINBOW,
  "rainbow-fan": {
    ...RAINBOW,
    splitsPiles: false,
    stockFillsSpaces: true,
    spaceTakesTableau: false,
  },
  canfield: { ...RAINBOW, draw: 3, redeals: null, buildsOnBaseRank: false },
};

export function variantNamed(name: string): Variant {
  const variant = VARIANTS[name];
  if (!variant) throw new Error(`There is no variant "${name}".`);
  return variant;
}
