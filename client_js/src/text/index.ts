// Everything that a person reads. The messages themselves are in languages/.
export * from "./catalogue.ts";
export * from "./choice.ts";
export * from "./format.ts";
export * from "./refusals.ts";
