type Moves = readonly string[];

/** How many of `moves` come after the point where they part from `others`. */
export function countBeyond(moves: Moves, others: Moves): number {
  const parting = moves.findIndex((move, index) => move !== others[index]);
  return parting < 0 ? 0 : moves.length - parting;
}

export const startsWith = (moves: Moves, start: Moves): boolean => countBeyond(start, moves) === 0;
