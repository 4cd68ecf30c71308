export { Controls } from "./controls.tsx";
export { Links } from "./links.tsx";
export { Removal } from "./questions.tsx";
export { QueueButton, QueueLine, QueuePanel, Turn } from "./queue.tsx";
