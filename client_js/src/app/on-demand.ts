import type * as PagesPart from "../pages/part.ts";
import { screensOf } from "../pages/parts.tsx";
import type { ReviewPart } from "../review/index.ts";

const page = screensOf<typeof PagesPart>("pages");

export const Profile = page((part) => part.Profile);
export const Tv = page((part) => part.Tv);
export const Review = screensOf<typeof ReviewPart>("review")((part) => part.Review);
