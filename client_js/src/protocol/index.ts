// The rest of the client takes the protocol's types from here.
export type * from "./board.ts";
export type * from "./generated.ts";
