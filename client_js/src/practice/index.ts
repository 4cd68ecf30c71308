export { nextDeal } from "./deals.ts";
export { PracticeFrame } from "./frame.tsx";
export { usePractice } from "./play.ts";
export { SavedGame } from "./saved-game.ts";
export { StoredGame } from "./stored-game.ts";
export type { PracticeGame } from "./transport.ts";
