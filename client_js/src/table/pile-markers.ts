import { canDraw, PILES, type PileName } from "../rules/index.ts";
import { outlineArt, SPENT_ART, TURN_OVER_ART } from "./art.ts";
import { caption, needed, type Scene } from "./captions.ts";
import { append, translation } from "./dom.ts";
import type { Layout } from "./layout.ts";

/** What is printed on the felt: each pile's place, and its caption. */
export class PileMarkers {
  private readonly mats: { pile: PileName; element: HTMLElement; printed: string }[];
  private readonly tray: HTMLElement;

  constructor(parent: Element) {
    this.tray = append(parent, "div", "tray");
    this.mats = PILES.map((pile) => {
      const element = append(parent, "div", "mat");
      element.dataset.pile = pile;
      return { pile, element, printed: "" };
    });
  }

  print(layout: Layout, scene: Scene | null): void {
    const { tray } = layout;
    this.tray.hidden = !tray;
    if (tray) {
      const size = { width: `${tray.width}px`, height: `${tray.height}px` };
      Object.assign(this.tray.style, size, { transform: translation(tray) });
    }
    for (const mat of this.mats) {
      mat.element.style.transform = translation(layout.anchors[mat.pile]);
      const markup = scene ? markupOf(scene, mat.pile, layout) : "";
      if (markup !== mat.printed) mat.element.innerHTML = markup;
      mat.printed = markup;
    }
  }
}

const asText = (words: string) => words.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

function markupOf(scene: Scene, pile: PileName, layout: Layout): string {
  if (!layout.captionSize) return emblem(scene, pile);
  const brief = layout.card.width < 50;
  const lines = caption(scene, pile, brief).map(
    ([word, figure]) => `${asText(word)} <b>${asText(figure)}</b>`,
  );
  return `${emblem(scene, pile)}<p class="mat-caption">${lines.join("<br>")}</p>`;
}

function emblem(scene: Scene, pile: PileName): string {
  if (scene.position.piles[pile].length) return "";
  if (pile === "s") return canDraw(scene.position) ? TURN_OVER_ART : SPENT_ART;
  const card = needed(scene, pile);
  return card ? outlineArt(card) : "";
}
