import type { EventSettings } from "../../protocol/index.ts";
import { duration, section, t, termsLine } from "../index.ts";

export const say = section("modes/event-standings");
export const home = section("modes/event-home");

export const termsOf = (settings: EventSettings, custom: boolean): string =>
  termsLine([
    say.formats[settings.format],
    say.roundsOf({ rounds: settings.rounds, duration: duration(settings.seconds) }),
    t.games[settings.variant],
    custom ? say.customDeals : t.deals[settings.difficulty],
    !settings.undo && t.noUndo,
  ]);
