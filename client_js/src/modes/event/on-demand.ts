import { screensOf } from "../plain/parts.tsx";
import type * as Part from "./part.ts";

const screen = screensOf<typeof Part>("event");

export const Console = screen((part) => part.Console);
export const CreatePage = screen((part) => part.CreatePage);
export const Projector = screen((part) => part.Projector);
export const StandingsPage = screen((part) => part.StandingsPage);
