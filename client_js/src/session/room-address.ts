import { effect } from "@preact/signals";
import type { Connection } from "../net/connection.ts";
import type { Requests } from "../net/requests.ts";
import type { AddressBar } from "../platform/invitation.ts";
import { observable, onChange } from "../platform/observable.ts";
import type { Saved } from "../platform/storage.ts";
import type { Following } from "./following.ts";
import type { Membership } from "./membership.ts";

/** Keeps the address bar and the page's room in step, whichever of them changes. */
export class RoomAddress {
  /** Whether this browser hides the code of every room, whatever its host asks. */
  @observable private accessor preferred = false;

  constructor(
    readonly bar: AddressBar,
    private readonly storage: Saved,
    private readonly membership: Membership,
    private readonly connection: Connection,
    private readonly requests: Requests,
    private readonly followingAtAddress: () => Following | undefined,
  ) {
    const readPreference = () => {
      this.preferred = storage.get("concealed") === "yes";
    };
    readPreference();
    // The change may have been made in another tab, along with the preference.
    onChange(() => membership.room?.code_hidden, readPreference);
    onChange(
      () => membership.room !== null,
      () => this.hideOwnRoom(),
    );
    effect(() => {
      const { room, invitation, refusal, following } = membership;
      if (following) return;
      if (room) bar.show(invitation, this.concealed);
      // A code that opens nothing is no secret, and may need correcting.
      else if (refusal?.code === "no_such_room" && bar.invitation()) {
        bar.show(refusal.invitation, this.concealed);
      }
    });
  }

  /** Whether the room's code is kept off the screen, for streaming. */
  get concealed(): boolean {
    return this.preferred || Boolean(this.membership.room?.code_hidden);
  }

  /** For this browser from now on, and from a host, for everyone in the room. */
  conceal(concealed: boolean): void {
    this.preferred = concealed;
    this.storage.set("concealed", concealed ? "yes" : "no");
    if (this.membership.isHost) this.requests.send({ type: "hide_code", hidden: concealed });
  }

  /** Goes to the room that the address names, or out of any if it names none. */
  follow(): void {
    const { bar, membership, connection } = this;
    if (membership.following?.isAtAddress()) return;
    if (membership.following) membership.exit(false);
    const { room, seat, invitation, isHost } = membership;
    const wanted = bar.invitation();
    if (wanted && !wanted.hostKey && wanted.code === room?.code && wanted.key === invitation?.key) {
      bar.show(invitation, this.concealed);
      return;
    }
    // A stray swipe back must not forfeit a race, or a room that is hosted without a seat:
    // hanging up keeps them, where leaving would not.
    const keeps = seat ? room?.phase === "racing" && seat.status === "racing" : isHost;
    const incognito = membership.comesIncognito(wanted);
    membership.exit(!keeps && !incognito);
    if (keeps || incognito !== connection.incognito) connection.reopen(incognito);
    const following = this.followingAtAddress();
    if (following) membership.follow(following);
    if (!wanted) return;
    // Only the room can say whether its code may be shown.
    bar.show(wanted, true);
    membership.join(wanted);
  }

  private hideOwnRoom(): void {
    const { room, isHost } = this.membership;
    if (this.preferred && isHost && !room?.code_hidden) this.conceal(true);
  }
}
