// The way on from a result. It follows the room as it is now, while the result stays as it was.

import type { ComponentChildren } from "preact";
import { racerName } from "../session/index.ts";
import { t } from "../text/index.ts";
import { Button, type RaceProps, useSession, withNames } from "../ui/index.ts";

/** The other people who have asked for another race, and whether everyone else has left. */
export function useOthers(): { keen: string[]; deserted: boolean } {
  const { room, seat } = useSession().membership;
  const others = room?.seats.filter((other) => other !== seat && !other.left) ?? [];
  const keen = others.filter((other) => other.ready && !other.level).map(racerName);
  const alone = others.length === 0 && !room?.queue?.length;
  return { keen, deserted: room?.settings.seats !== 1 && alone };
}

interface Props extends RaceProps {
  /** Keeps a line free for the news, so that its coming moves no button. */
  expectsNews?: boolean;
  whenDeserted?: string | undefined;
  children: ComponentChildren;
}

/** What the others want, above a row of buttons. */
export function NextRace({ race, expectsNews = false, whenDeserted, children }: Props) {
  const { membership, connection } = useSession();
  const { room, seat } = membership;
  const { keen, deserted } = useOthers();
  const seatKept = room?.queue?.some((it) => it.player === connection.me.player && it.turn_ends_at);
  const midSeries = race.room.settings.series > 1 && !race.room.series_winner;
  let news = "";
  const want = midSeries ? t.result.wantNext : t.result.wantRematch;
  if (keen[0]) news = want({ count: keen.length, name: keen[0] });
  else if (!seat) news = seatKept ? "" : t.result.stayToWatch;
  else if (deserted) news = whenDeserted ?? t.result.everyoneLeft;
  return (
    <>
      <p class="result-news" role="status" data-expected={expectsNews}>
        {withNames(news)}
      </p>
      <div class="row result-next">{children}</div>
    </>
  );
}

type RematchProps = { label: string; look?: string | undefined; keepResult?: boolean };

export function RematchButton({ label, look = "primary large wide", keepResult }: RematchProps) {
  const { membership, requests, races } = useSession();
  const { seat } = membership;
  const ask = () => {
    requests.send({ type: "rematch" });
    if (!keepResult) races.dismiss();
  };
  return seat && <Button look={look} label={seat.ready ? t.result.waiting : label} onClick={ask} />;
}
