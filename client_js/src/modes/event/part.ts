// The screens that most visitors never open. The build puts them in files of their own, so the
// rest of the client takes them from on-demand.ts.
export { Console } from "./organiser/console.tsx";
export { CreatePage } from "./organiser/create-page.tsx";
export { Projector } from "./projector/page.tsx";
export { StandingsPage } from "./standings/page.tsx";
