import type { EventView } from "../../../protocol/index.ts";
import { say } from "../../../text/modes/event-projector.ts";
import { QrCode } from "../../../ui/index.ts";
import { eventLink, useRows } from "../api.ts";
import { Podium } from "../standings/podium.tsx";
import { hasRaced } from "../standings/rows.ts";
import { Fitted } from "./fitted.tsx";
import { asAddress, asTyped } from "./joining.tsx";

/** The podium, and the way to everyone else's place. */
export function Ending({ event }: { event: EventView }) {
  // A tie for a step may go on past the rows that the event's message holds.
  const rows = useRows(event).rows ?? event.table;
  const link = eventLink(event.code, "standings");
  if (!rows.some(hasRaced)) return <p class="projector-blank">{say.nobodyRaced}</p>;
  return (
    <div class="projector-ending">
      <Fitted look="projector-podium" content={rows}>
        <Podium rows={rows} format={event.settings.format} />
      </Fitted>
      <Fitted look="projector-how projector-results" content={link}>
        {say.results({ address: asTyped(link), mark: asAddress })}
      </Fitted>
      <QrCode link={link} />
    </div>
  );
}
