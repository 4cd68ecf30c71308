// Everything that a person reads. An entry is a whole message, or a function of its parameters.
import { common, session } from "./common.ts";
import { host } from "./host.ts";
import { pages, profile } from "./pages.ts";
import { race, result } from "./race.ts";
import { review } from "./review.ts";
import { rules } from "./rules.ts";
import { speech, table } from "./table.ts";
import { waiting } from "./waiting.ts";

export * from "./format.ts";

export const t = {
  ...common,
  session,
  host,
  pages,
  profile,
  race,
  result,
  review,
  rules,
  speech,
  table,
  waiting,
};
