import { Modes } from "../ui/index.ts";
import { daily } from "./daily/mode.tsx";
import { event } from "./event/mode.tsx";
import { ghost } from "./ghost/mode.tsx";
import { plain } from "./plain/mode.tsx";
import { quickMatch } from "./quick-match/mode.tsx";
import { recorded } from "./recorded/mode.tsx";

/** Every mode, in the order in which they appear on shared pages. */
export const modes = new Modes([event, quickMatch, recorded, daily, ghost, plain], plain);
