export { AutoReplay } from "./auto-replay.tsx";
export { ScoreChart } from "./chart.tsx";
export { fetchRecord, useRecord } from "./fetch.ts";
export { Review } from "./page.tsx";
export { ProofRow } from "./panels.tsx";
export { readPlace } from "./place.ts";
export type { RaceRecord } from "./record.ts";
export { raceReplay } from "./replay.ts";
