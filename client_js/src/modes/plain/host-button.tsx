import { useEffect, useState } from "preact/hooks";
import { t } from "../../text/index.ts";
import { Button, Sheet, useSession } from "../../ui/index.ts";
import { Controls, useHostPart } from "./on-demand.tsx";
import "./host.css";

interface Props {
  look?: string;
  /** Leaves the label to the screen reader. */
  brief?: boolean;
  /** Hides the button, though not while its sheet is open. */
  unwanted?: boolean;
}

/** The way to the host's controls, for the host. */
export function HostButton({ look = "", brief, unwanted }: Props) {
  const { room, isHost } = useSession().membership;
  const [open, setOpen] = useState(false);
  useEffect(() => {
    if (!isHost) setOpen(false);
  }, [isHost]);
  // Once there is company, so that nobody waits for a download with a name to hide.
  const people = room?.seats.filter((seat) => !seat.level).length ?? 0;
  useHostPart(isHost && people + (room?.spectators ?? 0) > 1);
  if (!room || !isHost || (unwanted && !open)) return null;
  const name = brief
    ? { "aria-label": t.host.controls, title: t.host.controls }
    : { label: t.host.controls };
  return (
    <>
      <Button look={look} icon="key" {...name} onClick={() => setOpen(true)} />
      {open && (
        <Sheet title={t.host.controls} onClose={() => setOpen(false)}>
          <Controls room={room} />
        </Sheet>
      )}
    </>
  );
}
