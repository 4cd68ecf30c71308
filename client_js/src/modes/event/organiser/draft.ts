// An event's settings as they stand in the form, and what is sent of them.
import type { EventSettings, EventView } from "../../../protocol/index.ts";
import { type Choices, form } from "../../../text/modes/event-organiser.ts";
import type { EventSettingsChange } from "../following.ts";

const LONGEST_NAME = 60;
const LONGEST_SEED = 64;
export const FURTHEST_START_MS = 30 * 24 * 3_600_000;

export interface Draft extends Choices {
  name: string;
  /** As a `datetime-local` field holds it, in this device's time zone. */
  start: string;
  seeds: string;
}

export const PRESETS = {
  class: {
    format: "league",
    rounds: 3,
    seconds: 180,
    break_seconds: null,
    deal: "easy",
    boards: "hidden",
  },
  stream: {
    format: "league",
    rounds: 5,
    seconds: 300,
    break_seconds: 60,
    deal: "easy",
    boards: "delayed",
  },
  cup: {
    format: "knockout",
    rounds: 3,
    seconds: 300,
    break_seconds: 30,
    deal: "tricky",
    boards: "hidden",
  },
} as const satisfies Record<string, Partial<Draft>>;

export type Preset = keyof typeof PRESETS;

export const FIRST_DRAFT: Draft = {
  ...PRESETS.class,
  name: "",
  scheduled: false,
  start: "",
  seeds: "",
  variant: "rainbow",
  undo: true,
  public: false,
  made_up_names: false,
};

/** A preset sets how the event is raced. Its name, start, audience and own seeds stay. */
export function withPreset(draft: Draft, preset: Preset): Draft {
  return { ...draft, ...PRESETS[preset], ...(draft.deal === "custom" && { deal: "custom" }) };
}

/** A time as a `datetime-local` field wants it. */
export function localTime(at: number): string {
  return new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** NaN until the field is filled in. */
export const startOf = ({ start }: Draft): number => new Date(start).getTime();

export const readSeeds = (typed: string): string[] =>
  typed
    .split(/[\r\n\u2028\u2029]/)
    .map((line) => line.trim())
    .filter(Boolean);

export function draftOf({ settings, custom }: Pick<EventView, "settings" | "custom">): Draft {
  const { starts_at, difficulty, ...same } = settings;
  return {
    ...same,
    deal: custom ? "custom" : difficulty,
    scheduled: starts_at !== null,
    start: starts_at === null ? "" : localTime(starts_at),
    seeds: "",
  };
}

export function settingsOf(draft: Draft): EventSettings & { seeds: string[] | null } {
  const { deal, scheduled, start: _, seeds, name, ...same } = draft;
  return {
    ...same,
    name: name.trim().replace(/\s+/g, " "),
    difficulty: deal === "custom" ? "easy" : deal,
    starts_at: scheduled ? startOf(draft) : null,
    seeds: deal === "custom" ? readSeeds(seeds) : null,
  };
}

/** Only what this person changed, so that another organiser's changes stand. */
export function changesTo(saved: Draft, draft: Draft): EventSettingsChange {
  const before: Record<string, unknown> = settingsOf(saved);
  const differs = ([name, value]: [string, unknown]) =>
    JSON.stringify(value) !== JSON.stringify(before[name]);
  return Object.fromEntries(Object.entries(settingsOf(draft)).filter(differs));
}

export type Faults = { [Name in "name" | "rounds" | "start" | "seeds"]?: string };

const lengthOf = (text: string) => [...text.normalize("NFC")].length;

/** What the server would refuse, by field. `saved` is the event, if it exists already. */
export function faultsOf(draft: Draft, now: number, saved?: Draft): Faults {
  const { name, starts_at, seeds, rounds, format } = settingsOf(draft);
  const say = form.faults;
  const faults: Faults = {};
  if (lengthOf(name) > LONGEST_NAME) faults.name = say.longName({ most: LONGEST_NAME });
  if (format === "knockout" && rounds < 2) faults.rounds = say.shortKnockout;
  const keepsStart = saved?.scheduled && saved.start === draft.start;
  if (starts_at !== null && !keepsStart) {
    if (Number.isNaN(starts_at)) faults.start = say.noStart;
    else if (starts_at < now) faults.start = say.pastStart;
    else if (starts_at > now + FURTHEST_START_MS) faults.start = say.farStart;
  }
  if (seeds) {
    const count = seeds.length || (saved?.deal === "custom" ? saved.rounds : 0);
    const long = seeds.findIndex((seed) => lengthOf(seed) > LONGEST_SEED);
    if (count !== rounds) faults.seeds = say.seedCount({ rounds, seeds: count });
    else if (long >= 0) faults.seeds = say.longSeed({ round: long + 1, most: LONGEST_SEED });
  }
  return faults;
}
