import type { CardView } from "./card-view.ts";
import { translation } from "./dom.ts";
import type { Layout } from "./layout.ts";

/** From the outer band inwards, so that red and black alternate. */
const BANDS = ["fH", "fS", "fD", "fC"];
const TINTS = ["#ffb8b3", "#ffe28a", "#b4eec4", "#b3d4ff"];

/** The win: the four suits leave their foundations, arch over the felt as a rainbow, and return. */
export function archRainbow(cards: readonly CardView[], layout: Layout, wait: number): Animation[] {
  const { width, height, card } = layout;
  const outer = Math.min(width * 0.4, height * 0.62);
  const scale = Math.min((outer * 0.25) / card.width, 1);
  const centre = { x: (width - card.width) / 2, y: (height + outer - card.height) / 2 };
  return cards.flatMap(({ element, face, spot }) => {
    if (!spot) return [];
    const band = BANDS.indexOf(spot.pile);
    const angle = ((spot.index - 6) / 12) * Math.PI * 0.94;
    const radius = outer * (1 - band * 0.17);
    const place = {
      x: centre.x + radius * Math.sin(angle),
      y: centre.y - radius * Math.cos(angle),
    };
    const home = `${translation(spot)} rotate(0rad) scale(1)`;
    const aloft = `${translation(place)} rotate(${angle}rad) scale(${scale})`;
    const zIndex = 100 + band * 13 + spot.index;
    const timing = { duration: 2800, delay: wait + (spot.index * BANDS.length + band) * 6 };
    const stages = { offset: [0, 0.16, 0.86, 1], easing: "ease-in-out" };
    const tint = [0.16, 0.86].map((offset) => ({ offset, backgroundColor: TINTS[band] ?? "" }));
    return [
      element.animate(
        { transform: [home, aloft, aloft, home], zIndex: Array(4).fill(zIndex), ...stages },
        timing,
      ),
      face.animate(tint, timing),
    ];
  });
}
