// How numbers, times and names are written inside messages.
import type { VNode } from "preact";

/** Wraps part of a message in an element, as a tag does in a message format. */
export type Markup = (part: string) => VNode;

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function ordinal(place: number): string {
  const teen = Math.floor(place / 10) % 10 === 1;
  return place + ((teen ? null : ["st", "nd", "rd"][(place % 10) - 1]) ?? "th");
}

export function clockTime(seconds: number): string {
  const whole = Math.max(0, Math.floor(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** A wait, in its largest units. */
export function waitTime(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return minutes ? `${minutes} min` : `${seconds} s`;
}

/** A finishing time, to the tenth that can part two racers. */
export const raceTime = (ms: number) => `${clockTime(ms / 1000)}.${Math.floor(ms / 100) % 10}`;

export const signed = (change: number) => `${change < 0 ? "−" : "+"}${Math.abs(change)}`;

/** Isolates a name inside a sentence, so that a right-to-left one cannot reorder the words. */
export const isolate = (name: string) => `\u2068${name}\u2069`;
