import { describeResult, type Race } from "../session/index.ts";
import { section } from "../text/index.ts";
import { Icon, type RaceProps, withNames } from "../ui/index.ts";
import { ChanceBar } from "./chances.tsx";
import { type Commentary, commentaryOn } from "./commentary.ts";
import { describeEnd } from "./ending.tsx";
import "./summary.css";

const say = section("commentary");

function wordsFor(race: Race): Commentary {
  if (race.over) return describeEnd(race.room);
  return race.decided ? describeResult(race.room, race.seat?.player) : commentaryOn(race);
}

/** Who is winning and why. It changes too often to be spoken, so only a result is announced. */
export function Summary({ race }: RaceProps) {
  const { headline, reason } = wordsFor(race);
  const { chances } = race.forecast;
  const alone = race.room.seats.length === 1;
  return (
    <div class="summary">
      <p class="summary-words">
        <b class="summary-headline">
          {race.leader && <Icon name="crown" />}
          <span aria-live="polite">{race.decided && withNames(headline)}</span>
          {!race.decided && withNames(headline)}
        </b>{" "}
        <span>{withNames(reason)}</span>
      </p>
      {chances && <ChanceBar race={race} chances={chances} />}
      <p class="summary-key">
        {chances && <b>{say.barTitle({ alone })}</b>}
        {!race.decided && <span>{say.goal({ alone })}</span>}
      </p>
    </div>
  );
}
