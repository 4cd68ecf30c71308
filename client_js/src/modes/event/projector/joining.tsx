import { HOME } from "../../../platform/address.ts";
import type { EventView } from "../../../protocol/index.ts";
import { type Markup, t } from "../../../text/index.ts";
import { say } from "../../../text/modes/event-projector.ts";
import { QrCode } from "../../../ui/index.ts";
import { eventLink } from "../api.ts";
import { hasRoundToJoin } from "../standings/stage.ts";
import { Fitted } from "./fitted.tsx";

/** A link as it has to be typed. A browser tries HTTPS by itself, and may not try plain HTTP. */
export const asTyped = (link: string): string => link.replace(/^https:\/\/|\/$/g, "");

export const asAddress: Markup = (address) => (
  <b class="projector-address" translate={false}>
    {address}
  </b>
);

/** The way in, for as long as there is one. After the first round has begun it is smaller. */
export function Joining({ event }: { event: EventView }) {
  const { code, closed } = event;
  const late = event.phase !== "entry";
  if (late && (closed || !hasRoundToJoin(event))) return null;
  return (
    <section class="projector-joining" data-late={late}>
      <Fitted look="projector-how" content={closed}>
        {closed && <b class="projector-address">{say.closed}</b>}
        {!closed &&
          !late &&
          say.howToJoin({ address: asTyped(HOME), control: t.pages.joinByCode, mark: asAddress })}
        {late && [say.latecomers, asAddress(asTyped(HOME))]}
      </Fitted>
      <Fitted look="projector-code" content={code}>
        <span class="visually-hidden">{say.code} </span>
        <span data-testid="code" translate={false}>
          {code}
        </span>
      </Fitted>
      <div class="projector-qr">
        <QrCode link={eventLink(code)} />
      </div>
    </section>
  );
}
