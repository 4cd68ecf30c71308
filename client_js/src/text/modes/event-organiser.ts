import type { EventSettings } from "../../protocol/index.ts";
import { duration, section } from "../index.ts";
import { say as standings } from "./event-standings.ts";
import { onOrOff, type SettingTexts, settingTexts } from "./plain.ts";

export const say = section("modes/event-organiser");
export const form = section("modes/event-form");

export type Choices = Omit<EventSettings, "name" | "starts_at" | "difficulty"> & {
  deal: EventSettings["difficulty"] | "custom";
  scheduled: boolean;
};

export function choiceTexts(): SettingTexts<Choices> {
  const { format, rounds, seconds, break: pause, deal, boards } = form.choices;
  const ofARoom = settingTexts();
  return {
    format: {
      ...format,
      option: (it) => ({ name: standings.formats[it], about: format.about[it] }),
    },
    rounds: { ...rounds, option: (count) => ({ ...rounds, name: rounds.name({ rounds: count }) }) },
    seconds: { ...seconds, option: (limit) => ({ ...seconds, name: duration(limit) }) },
    break_seconds: {
      ...pause,
      option: (wait) => (wait === null ? pause.manual : { ...pause, name: duration(wait) }),
    },
    scheduled: onOrOff(form.choices.scheduled),
    variant: ofARoom.variant,
    deal: { ...deal, option: (it) => (it === "custom" ? deal.custom : ofARoom.deal.option(it)) },
    undo: ofARoom.undo,
    boards: { ...boards, option: (shown) => boards[shown] },
    made_up_names: onOrOff(form.choices.madeUpNames),
    public: onOrOff(form.choices.public),
  };
}
