// Only the operator opens this, so it is fetched on demand.
export { OperatorPage } from "./page.tsx";
