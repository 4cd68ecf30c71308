export * from "./describe.ts";
export * from "./entry.ts";
export * from "./following.ts";
export * from "./race.ts";
export { RESULT_MS } from "./race-tracker.ts";
export * from "./reactions.ts";
export * from "./session.ts";
export * from "./standings.ts";
export * from "./timeline.ts";
