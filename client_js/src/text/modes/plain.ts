import type { Settings } from "../../protocol/index.ts";
import { duration, section, t } from "../index.ts";

export const say = section("modes/plain");

/** Each setting's label, and for one of its values, the value's name and what it means. */
export interface SettingText<Value> {
  label: string;
  option(value: Value): { name: string; about: string };
}

export type SettingTexts<Values> = { [Name in keyof Values]: SettingText<Values[Name]> };

type Switch = { label: string } & Record<"on" | "off", { name: string; about: string }>;

export const onOrOff = ({ label, on, off }: Switch): SettingText<boolean> => ({
  label,
  option: (value) => (value ? on : off),
});

export type Choices = Omit<Settings, "difficulty"> & { deal: Settings["difficulty"] | "custom" };

export function settingTexts(): SettingTexts<Choices> {
  const { variant, deal, seats, series, seconds, undo, boards } = say.choices;
  return {
    variant: {
      ...variant,
      option: (game) => ({ name: t.games[game], about: variant.about[game] }),
    },
    deal: {
      ...deal,
      option: (it) => ({
        name: it === "custom" ? t.customDeal : t.deals[it],
        about: deal.about[it],
      }),
    },
    seats: { ...seats, option: (count) => ({ ...seats, name: seats.name({ seats: count }) }) },
    series: {
      ...series,
      option: (wins) => (wins > 1 ? { ...series, name: t.firstTo({ wins }) } : series.single),
    },
    seconds: { ...seconds, option: (limit) => ({ ...seconds, name: duration(limit) }) },
    undo: onOrOff(undo),
    boards: { ...boards, option: (shown) => boards[shown] },
    public: onOrOff(say.choices.public),
  };
}
