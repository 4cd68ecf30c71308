import type { Ahead } from "../protocol/index.ts";
import { type Card, type Deal, faceUpSlots, type Position, type Slot } from "../rules/index.ts";

/**
 * The faces that the server has sent before their cards were turned. They are kept apart from the
 * deal, so that nothing that reads a deal can show one, or count it as seen.
 */
export class CardsAhead {
  private readonly faces = new Map<Slot | undefined, Card>();

  /** `ahead` came with the server's board for `position`. A slot's face never changes. */
  keep({ piles }: Position, ahead: Ahead | null | undefined): void {
    if (!ahead) return;
    for (const [depth, card] of ahead.stock.entries()) this.faces.set(piles.s.at(-1 - depth), card);
    if (ahead.reserve) this.faces.set(piles.r.at(-2), ahead.reserve);
  }

  /** The deal, with the faces of those of these cards that lie face up in `position`. */
  turnUp(deal: Deal, position: Position): Deal {
    const turned = faceUpSlots(position).filter(
      (slot) => !deal.faces[slot] && this.faces.has(slot),
    );
    if (!turned.length) return deal;
    const faces = [...deal.faces];
    for (const slot of turned) faces[slot] = this.faces.get(slot) ?? null;
    return { ...deal, faces };
  }
}
