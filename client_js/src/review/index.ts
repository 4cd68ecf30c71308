export { ScoreChart } from "./chart.tsx";
export { fetchRecord, useRecord } from "./fetch.ts";
export type * as ReviewPart from "./part.ts";
export { readPlace, reviewPath } from "./place.ts";
export { ProofRow } from "./proof-row.tsx";
export { namesInRecord, type RaceRecord } from "./record.ts";
export { raceReplay } from "./replay.ts";
