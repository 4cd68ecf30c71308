import { effect } from "@preact/signals";
import type { Connection } from "../net/connection.ts";
import type { AddressBar } from "../platform/invitation.ts";
import { observable } from "../platform/observable.ts";
import type { Saved } from "../platform/storage.ts";
import type { Membership } from "./membership.ts";

/** Keeps the address bar and the page's room in step, whichever of them changes. */
export class RoomAddress {
  /** Keeps the room's code off the screen, for streaming. */
  @observable accessor concealed = false;

  constructor(
    readonly bar: AddressBar,
    private readonly storage: Saved,
    private readonly membership: Membership,
    private readonly connection: Connection,
  ) {
    this.concealed = storage.get("concealed") === "yes";
    effect(() => {
      if (membership.room) bar.show(membership.invitation, this.concealed);
    });
  }

  conceal(concealed: boolean): void {
    this.concealed = concealed;
    this.storage.set("concealed", concealed ? "yes" : "no");
  }

  /** Goes to the room that the address names, or out of any if it names none. */
  follow(): void {
    const { bar, membership, connection } = this;
    const { room, seat, invitation } = membership;
    const wanted = bar.invitation();
    if (wanted && wanted.code === room?.code && wanted.key === invitation?.key) {
      bar.show(invitation, this.concealed);
      return;
    }
    // A stray swipe back must not forfeit a race: hanging up keeps the seat, where leaving would not.
    const racing = room?.phase === "racing" && seat?.status === "racing";
    const incognito = membership.comesIncognito(wanted);
    membership.exit(!racing && !incognito);
    if (racing || incognito !== connection.incognito) connection.reopen(incognito);
    if (!wanted) return;
    bar.show(wanted, this.concealed);
    membership.join(wanted);
  }
}
