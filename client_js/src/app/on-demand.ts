import type * as OperatorPart from "../pages/operator/part.ts";
import type * as PagesPart from "../pages/part.ts";
import { screensOf } from "../pages/parts.tsx";
import type { ReviewPart } from "../review/index.ts";

const page = screensOf<typeof PagesPart>("pages");

export const Leaderboard = page((part) => part.Leaderboard);
export const Profile = page((part) => part.Profile);
export const Tv = page((part) => part.Tv);
export const Operator = screensOf<typeof OperatorPart>("operator")((part) => part.OperatorPage);
export const Review = screensOf<typeof ReviewPart>("review")((part) => part.Review);
