export { AutoReplay } from "./auto-replay.tsx";
export { ScoreChart } from "./chart.tsx";
export { fetchRecord, useRecord } from "./fetch.ts";
export { Review } from "./page.tsx";
export { ProofRow } from "./panels.tsx";
export { readPlace, reviewPath } from "./place.ts";
export { practicePlay } from "./practice-play.ts";
export type { RaceRecord } from "./record.ts";
export { raceReplay } from "./replay.ts";
