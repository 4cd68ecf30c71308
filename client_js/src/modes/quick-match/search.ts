import { keepInEntry, keptInEntry } from "../../platform/address.ts";
import { observable, onChange } from "../../platform/observable.ts";
import type { Room, ServerMessage } from "../../protocol/index.ts";
import type { Entry, Session } from "../../session/index.ts";
import { say } from "../../text/modes/quick-match.ts";

export const MATCH = "match";
/** How long to wait when the server says to, but not for how long. */
const DEFAULT_WAIT_MS = 10_000;
/** With a countdown of 3 s, this leaves a slow network 2 s to begin the race within 10 s. */
const SEARCH_MS = 5_000;

/** What a search keeps with its history entry, so that it goes on after a reload. */
type Kept = { search?: { liveOnly: boolean } } | undefined;
const keptSearch = () => (keptInEntry() as Kept)?.search;

/** The sessions whose latest search was for a live opponent only. */
const wantsLive = new WeakSet<Needs>();

type Needs = Pick<Session, "environment" | "connection" | "lesson" | "notices">;

/** Where this page stands in the queue. Its times are the device's: the store's may not be known. */
export class Search implements Entry {
  readonly request = { type: "seek" } as const;
  readonly holdsPlace = true;
  /** When the person began to look. It lasts through reconnects. */
  @observable accessor began = 0;
  /** After walking out of a match, when they may look again. */
  @observable accessor barredUntil: number | null = null;
  /** Whether that wait is for leaving countdowns, and not for making no move. */
  @observable accessor leftCountdowns = false;
  /** The person would rather wait than race a recording. */
  @observable accessor liveOnly = false;
  /** When the search gives way to a race that needs nobody else. Null while that is put off. */
  @observable accessor endsAt: number | null = null;
  /** Whether the server has this page in the queue, so that the next room is its match. */
  private queued = false;
  private wait: number | undefined;

  /** `opponentLeft`: this search follows an opponent's leaving the countdown. */
  constructor(
    private readonly needs: Needs,
    readonly opponentLeft: boolean,
    liveOnly: boolean,
  ) {
    this.liveOnly = liveOnly;
  }

  start(askAgain: () => void): () => void {
    const { environment, connection, lesson } = this.needs;
    this.began = environment.now();
    const stopStatus = onChange(
      () => connection.status,
      () => this.setQueued(false),
    );
    // A first-timer's search waits for their lesson, and is timed from its end.
    const stopLesson = onChange(
      () => lesson.open,
      () => {
        this.began = environment.now();
      },
    );
    // A hidden tab would be paired into a match that its person misses, so it leaves the queue.
    const stopPaused = onChange(
      () => this.canSend(),
      () => {
        this.setQueued(false);
        if (environment.hidden.value) connection.send({ type: "leave" });
        else if (this.canSend()) askAgain();
      },
    );
    const setEnd = () => {
      this.endsAt = this.runsOut ? environment.now() + SEARCH_MS : null;
    };
    const stopEnd = onChange(() => this.runsOut, setEnd);
    setEnd();
    this.setLiveOnly(this.liveOnly);
    return () => {
      // After Back, the history entry is another page's.
      if (keptSearch()) keepInEntry(undefined);
      stopEnd();
      stopStatus();
      stopLesson();
      stopPaused();
      clearTimeout(this.wait);
    };
  }

  /** Nobody is being looked for, since the server or its store is out of reach. */
  get offline(): boolean {
    const { connection, notices } = this.needs;
    return connection.status === "offline" || notices.storeAway;
  }

  /** A rated race must not start by itself while its player cannot see the warning. */
  private get runsOut(): boolean {
    const { connection, environment, lesson } = this.needs;
    const watched = !environment.hidden.value && !lesson.open;
    return watched && connection.status === "online" && !this.offline && !this.liveOnly;
  }

  setLiveOnly(liveOnly: boolean): void {
    this.liveOnly = liveOnly;
    wantsLive[liveOnly ? "add" : "delete"](this.needs);
    keepInEntry({ search: { liveOnly } } satisfies Kept);
  }

  canSend(): boolean {
    return !this.needs.environment.hidden.value && this.barredUntil === null;
  }

  /** Someone who is still in a match is sent back to it, without joining the queue. */
  leadsTo(room: Room, me: string): boolean {
    if (this.needs.environment.hidden.value) return false;
    const status = room.seats.find((seat) => seat.player === me && !seat.left)?.status;
    return this.queued || (room.kind === MATCH && (status === "waiting" || status === "racing"));
  }

  setQueued(queued: boolean): void {
    this.queued = queued && !this.needs.environment.hidden.value;
  }

  bar(ms: number): void {
    const { now } = this.needs.environment;
    clearTimeout(this.wait);
    this.barredUntil = now() + ms;
    this.wait = setTimeout(() => {
      this.began = now();
      this.barredUntil = null;
    }, ms);
  }
}

export function seek(session: Session, opponentLeft = false): void {
  if (session.membership.room) session.membership.exit(true);
  // A search has no address, and going back from one must not return to the room before it.
  session.address.bar.clear();
  const liveOnly = opponentLeft && wantsLive.has(session);
  session.membership.open(new Search(session, opponentLeft, liveOnly));
}

/** Takes up the search that this history entry had before a reload, if it had one. */
export function resumeSearch(session: Session): void {
  const kept = keptSearch();
  if (!kept || session.membership.busy) return;
  session.membership.open(new Search(session, false, kept.liveOnly));
}

/** Returns true for a message that is about the search alone. */
export function takeSearchMessage(message: ServerMessage, session: Session): boolean {
  const { membership, password, connection, notices } = session;
  const search = membership.entry instanceof Search ? membership.entry : null;
  const match = membership.room?.kind === MATCH ? membership.room : null;
  if (message.type === "seeking") {
    // That match came from an earlier search, and was given up before news of it arrived.
    if (match) seek(session);
    else search?.setQueued(true);
    password.dismiss();
  } else if (message.type === "room" && message.phase === "lobby" && message.last_race === null) {
    // A match that is back in its lobby without a race has lost its opponent.
    const seated = match?.code === message.code && membership.seat;
    if (!seated && !search?.leadsTo(message, connection.me.player)) return false;
    membership.exit(true);
    seek(session, true);
  } else if (search && message.type === "left" && message.reason) {
    session.leave();
    notices.show(say.searchMoved);
  } else if (search && message.type === "error" && message.about === "seek") {
    if (message.code !== "not_allowed" || message.needs_password) return false;
    password.dismiss();
    search.leftCountdowns = message.reason === "left_countdown";
    search.bar(message.wait_ms ?? DEFAULT_WAIT_MS);
  } else {
    return false;
  }
  return true;
}
