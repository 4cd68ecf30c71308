// How numbers, times, lists and names are written, in the language in use.
import { locale, t } from "./catalogue.ts";

const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** A formatter is slow to make, and clocks are drawn many times a second. */
function perLocale<Formatter>(make: (locale: string) => Formatter): () => Formatter {
  const made: Record<string, Formatter> = {};
  return () => (made[locale()] ??= make(locale()));
}

function numbers(options: Intl.NumberFormatOptions): (value: number) => string {
  const formatter = perLocale((locale) => new Intl.NumberFormat(locale, options));
  return (value) => formatter().format(value);
}

function dates(options: Intl.DateTimeFormatOptions): (when: number | string) => string {
  const formatter = perLocale((locale) => new Intl.DateTimeFormat(locale, options));
  return (when) => formatter().format(new Date(when));
}

export const numeral = numbers({});
export const percent = numbers({ style: "percent" });
const withTenths = numbers({ minimumIntegerDigits: 2, minimumFractionDigits: 1 });

/** A chance in whole points, which never claims to be certain. */
export function wholePercent(points: number): string {
  if (points < 1) return t.units.under({ percent: percent(0.01) });
  return points > 99 ? t.units.over({ percent: percent(0.99) }) : percent(points / 100);
}

export const ordinal = (place: number): string => t.units.ordinal({ place });

const withSign = numbers({ signDisplay: "always" });

export const signed = (change: number): string => withSign(change || 0).replace("-", "−");

const lists = perLocale((locale) => new Intl.ListFormat(locale, { style: "narrow" }));

export const listOf = (items: string[]): string => lists().format(items);

export function clockTime(seconds: number): string {
  const whole = Math.max(0, Math.floor(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** A finishing time, to the tenth that can part two racers. */
export function raceTime(ms: number): string {
  const tenths = Math.max(0, Math.floor(ms / 100));
  return `${Math.floor(tenths / 600)}:${withTenths((tenths % 600) / 10)}`;
}

/** A length of time, short ones in seconds. */
export const timeSpan = (ms: number): string =>
  ms < 60_000 ? t.units.brief.tenths({ seconds: ms / 1000 }) : raceTime(ms);

/** A time limit. */
export const duration = (seconds: number): string =>
  seconds % MINUTE ? t.units.seconds({ seconds }) : t.units.minutes({ minutes: seconds / MINUTE });

/** A wait, in its largest units. */
export function waitTime(seconds: number): string {
  const { brief } = t.units;
  const minutes = Math.floor(seconds / MINUTE);
  if (seconds >= 2 * DAY) return t.units.days({ days: Math.floor(seconds / DAY) });
  if (seconds >= HOUR) {
    return brief.hours({ hours: Math.floor(seconds / HOUR), minutes: minutes % 60 });
  }
  return minutes ? brief.minutes({ minutes }) : brief.seconds({ seconds });
}

/** A wait of any length, as exactly as is useful. */
export function longWait(seconds: number): string {
  return seconds >= HOUR ? waitTime(seconds) : clockTime(seconds);
}

export function timeAgo(ms: number): string {
  const { ago } = t.units;
  const seconds = ms / 1000;
  if (seconds < MINUTE) return ago.now;
  if (seconds < HOUR) return ago.minutes({ minutes: Math.floor(seconds / MINUTE) });
  if (seconds < DAY) return ago.hours({ hours: Math.floor(seconds / HOUR) });
  return ago.days({ days: Math.floor(seconds / DAY) });
}

/** A daily deal's date, which is the same day wherever it is read. */
export const dayName = dates({ weekday: "long", day: "numeric", month: "long", timeZone: "UTC" });

export const dateOf = dates({ dateStyle: "medium" });

export const shortDate = dates({ day: "numeric", month: "short" });

/** A moment, in the reader's own time zone. */
export const dateAndTime = dates({
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
  timeZoneName: "short",
});

/** What a run came to: its time, or else its cards. */
export const scoreText = ({ best, time_ms }: { best: number; time_ms: number | null }): string =>
  time_ms === null ? t.units.cards({ cards: best }) : raceTime(time_ms);

/** A race's terms in one line, which may break between two terms but not inside one. */
export const termsLine = (terms: (string | false | undefined)[]): string =>
  terms.flatMap((term) => (term ? term.replaceAll(" ", "\u00a0") : [])).join(" · ");

/** Isolates a name inside a sentence, so that a right-to-left one cannot reorder the words. */
export const isolate = (name: string) => `\u2068${name}\u2069`;
