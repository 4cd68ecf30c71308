export { AutoReplay } from "./auto-replay.tsx";
export { type ChartLine, ScoreChart } from "./chart.tsx";
export { fetchRecord } from "./fetch.ts";
export { Review } from "./page.tsx";
export type { RaceRecord } from "./record.ts";
export type { SameDeal } from "./record-review.tsx";
