const SUITS = {
  heart: "M0 9C-13 0-11-9-5-9Q-1-9 0-5Q1-9 5-9C11-9 13 0 0 9",
  spade: "M0-10C13 0 10 6 5 6Q2 6 1 4L3 10H-3L-1 4Q-2 6-5 6C-10 6-13 0 0-10",
  diamond: "M0-10Q3-4 8 0Q3 4 0 10Q-3 4-8 0Q-3-4 0-10",
  club: "M-3-2A4.6 4.6 0 1 1 3-2A4.6 4.6 0 1 1 1 4L3 10H-3L-1 4A4.6 4.6 0 1 1-3-2",
};

// A run that wraps from Ace to King, which is what sets these games apart.
const RUN = [
  ["4", SUITS.heart, "#e2483d"],
  ["3", SUITS.club, "#ea7a22"],
  ["2", SUITS.diamond, "#d9a010"],
  ["A", SUITS.spade, "#2b9e63"],
  ["K", SUITS.heart, "#1f93d1"],
  ["Q", SUITS.club, "#4a5fd4"],
  ["J", SUITS.diamond, "#8d52d1"],
] as const;

/** Seven cards spread into a rainbow. */
export function CardFan() {
  return (
    <svg class="fan" viewBox="-205 -236 410 210" aria-hidden="true">
      {RUN.map(([rank, suit, colour], index) => (
        <g key={rank} transform={`rotate(${(index - 3) * 16.5})`} fill={colour}>
          <rect class="fan-card" x="-40" y="-222" width="80" height="114" rx="8" />
          <text x="-25" y="-198">
            {rank}
          </text>
          <path d={suit} transform="translate(-25 -185) scale(.65)" />
          <path d={suit} transform="translate(4 -150) scale(2)" />
        </g>
      ))}
    </svg>
  );
}
