// What the page says of things that the server has not confirmed.
import { counted } from "./format.ts";

export const waiting = {
  toLeave: "Waiting to leave the room",
  toRename: "Waiting to save your new name",
  toStop: "Waiting for the server to stop your race.",
  toFinish: "Every card can go up. Waiting for the server to confirm your finish.",
  timeUp: "Time is up. Waiting for the server's result.",
  movesLost: (moves: number) =>
    `${counted(moves, "move")} of yours did not reach the server in time to count.`,
  movesInDoubt: "The race ended while you were away, so your last moves may not have counted.",
  noStorage: "Storage is blocked: a reload may lose your seat.",
};
