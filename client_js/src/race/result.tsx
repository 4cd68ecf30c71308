import { useState } from "preact/hooks";
import type { Room, Seat } from "../protocol/index.ts";
import { ProofRow } from "../review/index.ts";
import { describeResult } from "../session/index.ts";
import { ordinal, scoreText, t, waitTime } from "../text/index.ts";
import {
  Avatar,
  Button,
  hueOf,
  Logo,
  Page,
  type RaceProps,
  ReviewLink,
  SeatName,
  Slot,
  useMode,
  useSecondsTo,
  useSession,
  useTerms,
  withNames,
} from "../ui/index.ts";
import { Rating, SeriesWins } from "./badges.tsx";
import { causeOfEnd } from "./ending.tsx";
import { hasCompany, ReactionBubble, ReactionRow } from "./reactions.tsx";
import { Watching } from "./watching.tsx";
import "./result.css";

export function Result({ race }: RaceProps) {
  const { connection, races } = useSession();
  const [looking, setLooking] = useState(false);
  const { room } = race;
  const mode = useMode(room);
  const terms = useTerms(room);
  const opensIn = useSecondsTo(room.revealed_at ?? 0, connection.clock);
  if (looking) return <Watching race={race} onResult={() => setLooking(false)} />;
  const { headline, reason } = describeResult(room, connection.me.player);
  const placed = [...room.seats].sort((a, b) => (a.place ?? 9) - (b.place ?? 9));
  const raced = room.outcome !== "called_off";
  const reviewable = raced && opensIn === 0;
  const ownHeadline = opensIn > 0 ? mode.sealedHeadline?.(race) : undefined;
  const cause = causeOfEnd(room, connection.me.player);
  const whyCalledOff = race.moved ? t.result.opponentIdle : t.result.youIdle;
  const showBoards = () => setLooking(true);
  const showLobby = () => races.dismiss();
  return (
    <Page name="result">
      <div class="verdict" data-won={room.winner === connection.me.player}>
        <Logo />
        <h1>{ownHeadline ?? withNames(headline)}</h1>
        <p>{raced || !race.seat ? reason : whyCalledOff}</p>
        {cause && <p>{withNames(cause)}</p>}
        <p class="verdict-terms">{terms}</p>
        <Slot at="verdict" props={{ race }} />
      </div>
      <div class="result-body stack">
        <ol class="seats" aria-label={t.result.places}>
          {placed.map((seat) => (
            <Placing key={seat.player} race={race} seat={seat} />
          ))}
        </ol>
        {hasCompany(room) && <ReactionRow />}
        {mode.Result && <mode.Result race={race} />}
        {reviewable && (
          <div class="row">
            <ReviewLink race={race.id} look="button wide" label={t.review.title} />
            <Button
              look="wide"
              label={t.result.boards({ count: room.seats.length })}
              onClick={showBoards}
            />
            {mode.hosted && race === races.current && (
              <Button look="wide" label={t.race.titles.lobby} onClick={showLobby} />
            )}
          </div>
        )}
        {raced && !reviewable && !ownHeadline && (
          <p class="result-aside aside">{t.result.reviewOpens({ wait: waitTime(opensIn) })}</p>
        )}
        {reviewable && race.moved && <Slot at="afterResult" props={{ race }} />}
        {raced && room.seed !== null && <DealProof race={race} />}
      </div>
    </Page>
  );
}

function Placing({ race: { room, seat: own }, seat }: RaceProps & { seat: Seat }) {
  const reaction = useSession().reactions.of(seat.player);
  const note = noteOn(seat, room);
  return (
    <li class={`seat ${hueOf(seat, room)}`} data-winner={seat.player === room.winner}>
      {room.seats.length > 1 && seat.place && <span class="placing">{ordinal(seat.place)}</span>}
      <Avatar seat={seat} />
      <div class="placed">
        <p>
          <SeatName seat={seat} linked />
          {seat === own && <span class="tag">{t.you}</span>}
        </p>
        <p>
          <Rating seat={seat} room={room} />
          <SeriesWins seat={seat} room={room} />
        </p>
        {note && <p class="aside">{note}</p>}
      </div>
      <span class="seat-state">
        <ReactionBubble reaction={reaction} />
        {!reaction && room.outcome !== "called_off" && scoreText(seat)}
      </span>
    </li>
  );
}

/** What a racer's figures leave unexplained. */
function noteOn(
  { rating_note, rating_change, out_of_moves }: Seat,
  room: Room,
): string | undefined {
  if (rating_note) return t.result.ratingNotes[rating_note];
  if (rating_change === 0) return t.result.ratingUnmoved;
  return out_of_moves && room.seats.length > 1 ? t.race.outOfMoves : undefined;
}

function DealProof({ race: { id, room } }: RaceProps) {
  return (
    <details class="seal aside">
      <summary>{t.result.dealProof}</summary>
      <p>{t.result.aboutFingerprint}</p>
      <dl>
        <ProofRow term={t.review.seed} digits={room.seed} />
        <ProofRow term={t.review.fingerprint} digits={room.commitment} />
      </dl>
      {room.solution && (
        <p>
          {t.result.winnableIn({ moves: room.solution.length })}{" "}
          <ReviewLink race={id} label={t.result.seeSolution} />
        </p>
      )}
    </details>
  );
}
