import { screensOf } from "../../pages/parts.tsx";
import type * as Part from "./part.ts";

const screen = screensOf<typeof Part>("event");

export const CreatePage = screen((part) => part.CreatePage);
export const EventOverlay = screen((part) => part.EventOverlay);
export const FollowedPage = screen((part) => part.FollowedPage);
export const StandingsPage = screen((part) => part.StandingsPage);
