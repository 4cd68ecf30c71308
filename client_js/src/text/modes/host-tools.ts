import { section } from "../index.ts";

export const say = section("modes/host-tools");
