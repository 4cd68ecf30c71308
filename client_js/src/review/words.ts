// What only the review's page says, so that it is fetched with that part.
import { section } from "../text/index.ts";

export const page = section("review/page");
