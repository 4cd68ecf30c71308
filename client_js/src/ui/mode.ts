// The seam between the core and the race modes. The core asks a `Mode`, and imports none.
import type { FunctionComponent, VNode } from "preact";
import type { Room, ServerMessage, SettingsChange } from "../protocol/index.ts";
import type { Entry, Following, ModeHooks, Race, Session } from "../session/index.ts";

export type TitledScreen = [title: string, screen: VNode];

export type RoomProps = { room: Room };
export type RaceProps = { race: Race };

/** Places on shared pages, with their props. Every mode may add to each, in order of registration. */
export interface Slots {
  homeMain: { primary: boolean };
  /** A `HomeTile`, in the row under the main buttons. */
  homeTile: object;
  /** Under the tiles: a list that shows only when it has something in it. */
  homeList: object;
  homeMore: object;
  /** Among the banners, over any screen. */
  banner: object;
  /** A race that needs no live opponent. Its button shows once `offered`; once `due`, it starts. */
  whileSeeking: { offered: boolean; due: boolean };
  /** The button that looks for another rated race. */
  seekAgain: object;
  /** On the lower edge of a result's headline. It must take no height, since it may come late. */
  verdict: RaceProps;
  /** `beaten` has the levels of the bots that its player has beaten. */
  profile: { beaten: string[]; own: boolean };
  /** Under the result of any race that this person played and may share. */
  afterResult: RaceProps;
  reviewRacer: { race: string; seat: number; name: string };
  reviewActions: { deal: SettingsChange };
}

export interface Mode {
  /** The `kind` of its rooms and past races. */
  kind: string;
  /** What its races are called, in a race's terms and in lists. */
  name?: string;
  /** Its rooms have a lobby to go back to, and seats that anyone may take. */
  hosted?: boolean;
  /** It comes with its deal, so the deal's difficulty is not among the terms. */
  fixedDeal?: boolean;
  /** Its races cannot be reviewed as they end. Says why to spectators. */
  secretDeal?: string;
  /** `always` includes a newcomer's, and the score strip. By default, only earned ones show. */
  ratings?: "always" | "never";
  /** What else leaving one of its races costs. */
  leaveWarning?: string;
  /** What a profile calls a run of its that was made alone, for as long as that is sealed. */
  sealedRun?: string;
  /** The headline of a result whose deal is still sealed. Its `Result` must then say until when. */
  sealedHeadline?(race: Race): string;
  allowsHints?(room: Room): boolean;
  /** Whether the room's deadline is one of the mode's own, which the race's clock ignores. */
  ownsDeadline?(room: Room): boolean;
  /** Its pages, by the first part of their address. Each is given the other parts. */
  pages?: Record<string, (path: string[], session: Session) => TitledScreen>;
  /** The path that a link to one of its pages leads to, for the home page's box. */
  readLink?(text: string): string | undefined;
  /** A stream's overlay for what its page follows, in place of the room's. */
  overlay?(session: Session): VNode | undefined;
  /** The labels of those pages that have a tab among the community pages. */
  tabs?: Record<string, string>;
  slots?: { [Name in keyof Slots]?: FunctionComponent<Slots[Name]> };
  /** What to show while an entry of this mode's is under way, in place of the page. */
  entryScreen?(entry: Entry): TitledScreen | undefined;
  intercept?: ModeHooks["intercept"];
  /** What one of its pages follows from room to room. It is asked at each change of address. */
  followingAtAddress?: ModeHooks["followingAtAddress"];
  /** Whether the page at the address takes the place of the room's screen, but for a racer's table. */
  showsPage?(session: Session): boolean;
  /** Without one, a room waits on a page that gives its terms. */
  Lobby?: FunctionComponent<RoomProps>;
  /** Under the terms, for a racer. */
  Countdown?: FunctionComponent<RaceProps>;
  /** Shown over a racer's table, and over the boards that are watched. */
  Racing?: FunctionComponent<RaceProps>;
  Watching?: FunctionComponent<RaceProps>;
  /** How things stand beyond this room: a line of fixed height, beside the scores. */
  Standing?: FunctionComponent<RaceProps>;
  /** In place of the words over the boards that say who is winning. */
  Summary?: FunctionComponent<RaceProps>;
  /** In place of the button that leaves the race. */
  Leave?: FunctionComponent<RaceProps>;
  /** Small buttons beside the clock, from the countdown on. */
  Tools?: FunctionComponent;
  /** Its lines under the places, with the way to the next race. Without them, the boards stay. */
  Result?: FunctionComponent<RaceProps>;
}

export class Modes implements ModeHooks {
  /** A kind that no mode has, as a newer server may send, is shown as the `fallback`. */
  constructor(
    readonly all: Mode[],
    private readonly fallback: Mode,
  ) {}

  of({ kind }: { kind: string }): Mode {
    return this.all.find((mode) => mode.kind === kind) ?? this.fallback;
  }

  intercept(message: ServerMessage, session: Session): boolean {
    return this.all.some((mode) => mode.intercept?.(message, session));
  }

  followingAtAddress(session: Session): Following | undefined {
    return this.all.map((mode) => mode.followingAtAddress?.(session)).find(Boolean);
  }

  readonly hasSecretDeal = (room: Room): boolean => Boolean(this.of(room).secretDeal);

  readonly isHosted = (room: Room): boolean => Boolean(this.of(room).hosted);
}
