import { t } from "../../text/index.ts";
import { Button, Icon, useSession } from "../../ui/index.ts";
import { HostButton } from "./host-button.tsx";
import "./host.css";

/** Says that someone sees every board live, between races. */
export function LiveViews() {
  const casters = useSession().membership.room?.casters ?? 0;
  if (casters === 0) return null;
  return (
    <p class="watching live-view" title={t.host.aboutLiveView}>
      <Icon name="screen" /> {t.host.liveViews({ count: casters })}
    </p>
  );
}

/** Someone who plays alone and unwatched has no use for the host's controls. */
function useHostsOthers(): boolean {
  const { room, isHost } = useSession().membership;
  return isHost && room !== null && (room.settings.seats > 1 || room.spectators > 0);
}

export function ResultTools() {
  return (
    <div class="host-row aside">
      <LiveViews />
      <HostButton look="quiet" unwanted={!useHostsOthers()} />
    </div>
  );
}

/** Beside the clock: the sign of a live view, and the way to the host's controls. */
export function RaceTools() {
  const { membership, notices } = useSession();
  const casters = membership.room?.casters ?? 0;
  return (
    <div class="race-tools">
      {casters > 0 && (
        <Button
          look="quiet live-view"
          icon="screen"
          aria-label={t.host.liveViews({ count: casters })}
          title={t.host.aboutLiveView}
          onClick={() => notices.show(t.host.aboutLiveView)}
        />
      )}
      <HostButton look="quiet" brief unwanted={!useHostsOthers()} />
    </div>
  );
}
