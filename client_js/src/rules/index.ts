export * from "./cards.ts";
export * from "./game.ts";
export * from "./moves.ts";
export * from "./position.ts";
export * from "./rules.ts";
export * from "./safe.ts";
export * from "./variants.ts";
