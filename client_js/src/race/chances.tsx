import { useRef } from "preact/hooks";
import type { Seat } from "../protocol/index.ts";
import { racerName } from "../session/index.ts";
import { listOf, section, wholePercent } from "../text/index.ts";
import { hueOf, inSpan, type RaceProps, useSize, withNames } from "../ui/index.ts";
import "./chances.css";

const say = section("commentary");

/** The widest letters' width, as a share of the bar's height. */
const LETTER = 0.56;

/** Whole points that add up as the chances do: rounding each by itself could make 101. */
export function percentages(chances: Record<string, number>): Record<string, number> {
  const exact = Object.entries(chances).map(([player, chance]) => [player, chance * 100] as const);
  const spare = Math.round(exact.reduce((sum, [, points]) => sum + (points % 1), 0));
  exact.sort(([, a], [, b]) => (b % 1) - (a % 1));
  return Object.fromEntries(
    exact.map(([player, points], rank) => [player, Math.floor(points) + Number(rank < spare)]),
  );
}

/** One racer's chance, in their colour. Nothing, where there are no chances. */
export function Chance({ race, seat }: RaceProps & { seat: Seat }) {
  const { chances } = race.forecast;
  const points = chances && percentages(chances)[seat.player];
  if (typeof points !== "number") return null;
  const alone = race.room.seats.length === 1;
  return (
    <b class="chance">
      {say.chance({ percent: wholePercent(points), alone, optional: inSpan("chance-word") })}
    </b>
  );
}

/** Everyone's chances in one bar, in the order of the seats. What is left over is a draw. */
export function ChanceBar({ race, chances }: RaceProps & { chances: Record<string, number> }) {
  const box = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(box);
  const { room } = race;
  const points = percentages(chances);
  const parts = room.seats.map((seat) => {
    const share = points[seat.player] ?? 0;
    const labels = [
      say.share({ name: racerName(seat), percent: wholePercent(share) }),
      wholePercent(share),
    ];
    const letters = (width * share) / 100 / (height * LETTER);
    return { seat, share, labels, label: labels.find(({ length }) => length <= letters) };
  });
  const spoken = say.bar({
    title: say.barTitle({ alone: parts.length === 1 }),
    shares: listOf(parts.map(({ labels }) => labels[0] ?? "")),
  });
  return (
    <div ref={box} class="chance-bar" role="img" aria-label={spoken}>
      {parts.map(({ seat, share, label }) => (
        <b key={seat.player} class={hueOf(seat, room)} style={{ width: `${share}%` }}>
          <span>{withNames(label)}</span>
        </b>
      ))}
    </div>
  );
}
