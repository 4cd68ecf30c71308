// Pages that need the server, and that most first visits never open. They are fetched on demand.
export { Leaderboard } from "./leaderboard.tsx";
export { Profile } from "./profile.tsx";
export { Tv } from "./tv.tsx";
