// The rest of the client takes the protocol's types from here. Times are Unix milliseconds.
import type * as wire from "./generated.ts";

export type * from "./generated.ts";

export type Room = wire.RoomView;
export type Seat = wire.SeatView;
export type Refusal = wire.Refused;
export type Phase = Room["phase"];
export type VariantName = wire.Settings["variant"];
export type Role = NonNullable<wire.Join["role"]>;
export type BotLevel = NonNullable<wire.AddBot["level"]>;
export type Reaction = wire.React["reaction"];
/** A racer's score at each change, as [ms since the start, score]. */
export type ScoreLine = wire.History["scores"][string];
/** Settings as the host sends them. A null seed clears a custom deal. */
export type SettingsChange = Partial<wire.Settings> & { seed?: string | null };
/** What belongs to one race. */
export type RaceMessage = Extract<wire.ServerMessage, { race: string } | { type: "error" }>;
