const STROKES = {
  back: "M14 5l-7 7 7 7",
  bot: "M5 9h14v10H5zM12 9V5h.1M9.5 13v1.5M14.5 13v1.5M2 13v2M22 13v2",
  calendar: "M4 6h16v14H4zM4 11h16M8 3v4M16 3v4",
  card: "M6 3h12v18H6zM12 8.5l2.5 3.5-2.5 3.5-2.5-3.5z",
  chart: "M4 4v16h16M8 15l4-5 3 2 5-6",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  crown: "M4 8l4.5 4L12 5l3.5 7L20 8l-2 11H6z",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  eye: "M2 12q10-13 20 0q-10 13-20 0M14.5 12a2.5 2.5 0 1 1-5 0a2.5 2.5 0 1 1 5 0",
  eyeShut: "M3 9q9 10 18 0M12 14v4M6.5 12.5l-2 3M17.5 12.5l2 3",
  ghost: "M5 20v-9a7 7 0 0 1 14 0v9l-3.5-2-3.5 2-3.5-2zM9.5 10v1.5M14.5 10v1.5",
  globe: "M21 12a9 9 0 1 1-18 0a9 9 0 1 1 18 0M3 12h18M12 3q-8 9 0 18q8-9 0-18",
  grid: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  grow: "M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6",
  help: "M21 12a9 9 0 1 1-18 0a9 9 0 1 1 18 0M9.5 9.5a2.5 2.5 0 1 1 2.5 2.5v1.5M12 17v.1",
  key: "M11 15a4 4 0 1 1-8 0a4 4 0 1 1 8 0M10 12l9-8M16 7l3 3",
  muted: "M21 12a9 9 0 1 1-18 0a9 9 0 1 1 18 0M5.5 5.5l13 13",
  next: "M9 5l7 7-7 7",
  pencil: "M4 20l1-5L16 4l4 4L9 19z",
  person: "M16 8a4 4 0 1 1-8 0a4 4 0 1 1 8 0M4 20q1-5 8-5t8 5",
  previous: "M15 5l-7 7 7 7",
  screen: "M3 5h18v12H3zM8 21h8M10.5 8.5l4 2.5-4 2.5z",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  shield: "M12 3l8 3v6q0 6-8 9q-8-3-8-9V6zM8.5 12l2.5 2.5 4.5-5",
  warning: "M12 3l10 17H2zM12 10v4M12 17v.1",
  smile: "M21 12a9 9 0 1 1-18 0a9 9 0 1 1 18 0M9 9.5v.5M15 9.5v.5M8.5 14q3.5 4 7 0",
};

const SHAPES = {
  first: "M6 6v12M18 6.5v11L9.5 12z",
  last: "M18 6v12M6 6.5v11l8.5-5.5z",
  pause: "M7 6h3v12H7zM14 6h3v12h-3z",
  play: "M8 5.5v13l11-6.5z",
};

const PATHS = { ...STROKES, ...SHAPES };

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg
      class={name in SHAPES ? "icon solid" : "icon"}
      viewBox="0 0 24 24"
      aria-hidden="true"
      data-icon={name}
    >
      <path d={PATHS[name]} />
    </svg>
  );
}

export function Logo() {
  return (
    <svg class="logo" viewBox="0 0 32 18" aria-hidden="true">
      <path class="hue-0" d="M2 16a14 14 0 0 1 28 0" />
      <path class="hue-2" d="M6.5 16a9.5 9.5 0 0 1 19 0" />
      <path class="hue-1" d="M11 16a5 5 0 0 1 10 0" />
    </svg>
  );
}
