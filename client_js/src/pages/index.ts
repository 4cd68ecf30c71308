export { Daily } from "../modes/daily/page.tsx";
export { DailyResult } from "../modes/daily/result.tsx";
export { Leaderboard } from "./leaderboard.tsx";
export { LiveNow } from "./live-now.tsx";
export { Profile } from "./profile.tsx";
export { Tv } from "./tv.tsx";
