import type { VariantName } from "../protocol/index.ts";
import { variantNamed } from "../rules/index.ts";
import { section, t } from "../text/index.ts";
import { Sheet } from "../ui/index.ts";
import "./rules-sheet.css";

const say = section("rules");

/** A variant's rules, with a few tips. */
export function Rules({ variant }: { variant: string }) {
  const game = variantNamed(variant);
  const { draw, redeals, splitsPiles, buildsOnBaseRank } = game;
  const moving = splitsPiles ? say.moveRuns : say.moveWhole;
  const passes = redeals === null ? say.endlessPasses : say.passes({ passes: redeals + 1 });
  const rules = [
    [say.terms.foundations, say.foundations],
    [say.terms.piles, say.building, moving, ...(buildsOnBaseRank ? [] : [say.baseBarred])],
    [
      say.terms.reserve,
      say.reserve,
      say.spaces({ stockFills: game.stockFillsSpaces, takesRuns: game.spaceTakesTableau }),
    ],
    [say.terms.stock, say.drawing({ cards: draw }), say.redeal, passes],
    [say.terms.winning, say.winning],
    [say.terms.ending, say.ending],
    [say.terms.undo, say.undo],
  ];
  const tips = [say.reserveTip, say.evenTip, redeals === null ? say.shiftTip : say.passTip];
  return (
    <div class="rules-sheet">
      <p>{say.goal}</p>
      <dl>
        {rules.map(([term, ...sentences]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{sentences.join(" ")}</dd>
          </div>
        ))}
      </dl>
      <h3>{say.tips}</h3>
      <ul>
        {tips.map(({ tip, why }) => (
          <li key={tip}>
            <b>{tip}</b> {why}
          </li>
        ))}
      </ul>
    </div>
  );
}

export function HowToPlay({ variant, onClose }: { variant: VariantName; onClose: () => void }) {
  return (
    <Sheet title={say.title({ game: t.games[variant] })} onClose={onClose}>
      <Rules variant={variant} />
    </Sheet>
  );
}
