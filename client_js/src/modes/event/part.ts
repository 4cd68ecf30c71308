// The screens that most visitors never open. The build puts them in files of their own, so the
// rest of the client takes them from on-demand.ts.
export { CreatePage } from "./organiser/create-page.tsx";
export { EventOverlay } from "./overlay.tsx";
export { FollowedPage } from "./page.tsx";
export { StandingsPage } from "./standings/page.tsx";
