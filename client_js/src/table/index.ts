export { layOut } from "./layout.ts";
export { LessonSheet } from "./lesson-sheet.tsx";
export { PlayTable } from "./play-table.tsx";
export { HowToPlay } from "./rules-sheet.tsx";
export { WatchTable } from "./watch-table.tsx";
