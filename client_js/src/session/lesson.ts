import { observable } from "../platform/observable.ts";
import type { Saved } from "../platform/storage.ts";
import type { ClientMessage, Room, Seat, VariantName } from "../protocol/index.ts";

/** The requests that can start a clock. A search is one: its match begins without asking. */
function leadsToRace(request: ClientMessage): boolean {
  if (request.type === "ready") return request.ready !== false;
  return request.type === "start" || request.type === "seek";
}

/** Whether a first-timer's lesson is on the screen. While it is, this page starts no race. */
export class Lesson {
  @observable accessor open = false;
  /** The game to teach, where no room says. */
  @observable accessor variant: VariantName | null = null;
  private raceBegun = false;
  private watching = false;

  /** `ended` is called when the requests that waited for the lesson may go. */
  constructor(
    private readonly storage: Saved,
    private readonly ended: () => void,
  ) {}

  /** Whether this request must wait for the lesson, which it then opens. */
  holds(request: ClientMessage): boolean {
    if (!leadsToRace(request) || this.watching || (this.taught && !this.open)) return false;
    this.open = !this.raceBegun;
    return true;
  }

  /**
   * A guest learns as they sit down, while the room is still filling. A host has a link to send
   * first. Nobody waits for the lesson: a race that starts without its reader closes it.
   */
  follow(room: Room, seat: Seat | undefined): void {
    this.raceBegun = room.phase === "countdown" || room.phase === "racing";
    this.watching = !seat;
    const unreadyGuest = seat && !seat.ready && seat.player !== room.host;
    if (this.raceBegun || !seat) this.open = false;
    else if (unreadyGuest && room.phase === "lobby" && !room.last_race) this.open ||= !this.taught;
  }

  /** For someone who waits outside any room. It too is closed by a race that starts. */
  show(variant: VariantName): void {
    this.variant = variant;
    this.open = true;
  }

  /** It was read to the end, or skipped. */
  readonly finish = (): void => {
    // A sheet also reports its closing when it is taken away unread.
    if (!this.open) return;
    this.storage.set("taught", "yes");
    this.open = false;
    this.ended();
  };

  /** The page has left its room, or the way to one. */
  clear(): void {
    this.open = this.raceBegun = this.watching = false;
    this.variant = null;
  }

  get taught(): boolean {
    return this.storage.get("taught") === "yes";
  }
}
