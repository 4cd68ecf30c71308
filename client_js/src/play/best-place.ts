import { type Carry, isTableau, type Position } from "../rules/index.ts";

/**
 * Where a tap sends cards, among the `carries` open to them: the foundation, else a pile to build
 * on, else a space. Of equals it takes the next to the right, so tapping again tries each in turn.
 */
export function bestPlace({ piles }: Position, carries: readonly Carry[]): Carry | undefined {
  function cost({ from, to }: Carry): number {
    if (to === "f") return 0;
    const start = isTableau(from) ? Number(from.charAt(1)) : 0;
    const steps = (Number(to.charAt(1)) - start + 3) % 4;
    return (piles[to].length ? 1 : 5) + steps;
  }
  return [...carries].sort((a, b) => cost(a) - cost(b))[0];
}
