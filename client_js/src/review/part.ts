// The review needs the server, and most first visits never open it, so it is fetched on demand.
export { AutoReplay } from "./auto-replay.tsx";
export { Review } from "./page.tsx";
