// Says who is winning, and picks the facts that best show why.
import type { Outlook, Seat } from "../protocol/index.ts";
import { type Race, racerName } from "../session/index.ts";
import { t } from "../text/index.ts";

const { headlines, facts, sentences, reader } = t.race.commentary;

/** A chance from which something is called likely, and one below which it is called unlikely. */
const LIKELY = 0.7;
const UNLIKELY = 0.3;
/** The least differences between two racers that are given as a reason. */
const CLEAR_CHANCE = 0.2;
const CLEAR_PACE = 1.15;
/** A quick racer's time for a move. */
const QUICK_MOVE_MS = 600;

export interface Commentary {
  headline: string;
  reason: string;
}

/** A seat under the name that sentences use, with what the forecast says of it. */
interface Racer extends Seat {
  chance: number;
  outlook: Outlook | undefined;
  idle: boolean;
  undo: boolean;
  movesInTime: number;
  firstOnCards: boolean;
}

export function nameIn(race: Race, seat: Seat): string {
  return seat === race.seat ? reader(racerName(seat)) : racerName(seat);
}

/** For a race that is not yet decided. */
export function commentaryOn(race: Race): Commentary {
  const { chances, outlooks } = race.forecast;
  const { settings } = race.room;
  const racers = race.room.seats.map((seat) => ({
    ...seat,
    name: nameIn(race, seat),
    chance: chances?.[seat.player] ?? 0,
    outlook: seat.status === "racing" ? outlooks[seat.player] : undefined,
    idle: race.forecast.isIdle(seat.player),
    undo: settings.undo,
    movesInTime: (settings.seconds * 1000 - race.elapsed) / QUICK_MOVE_MS,
    firstOnCards: seat.player === race.cardLeader,
  }));
  const leads = (racer: Racer) => Number(racer.player === race.leader);
  racers.sort((a, b) => leads(b) - leads(a) || b.chance - a.chance || b.best - a.best);
  const [first, second] = racers;
  if (!first) return { headline: "", reason: "" };
  if (!second) return { headline: aloneHeadline(first, Boolean(chances)), reason: stateOf(first) };
  const both = stateOfBoth(first, second);
  if (!race.leader) return { headline: chances ? headlines.close : headlines.level, reason: both };
  if (!chances) {
    const tied = first.best === second.best;
    const reason = tied ? sentences.one(first.name, facts.gotThereFirst(first.best)) : both;
    return { headline: headlines.onCards(first.name), reason };
  }
  // Whoever shows a higher score looks like the leader, so it is they who need explaining.
  const rival =
    racers.find((racer) => racer.score > first.score) ??
    racers.find((racer) => racer.best > first.best) ??
    second;
  const headline = first.chance >= LIKELY ? headlines.winning : headlines.favourite;
  return { headline: headline(first.name), reason: whyAhead(first, rival) };
}

function aloneHeadline({ name, chance }: Racer, forecast: boolean): string {
  if (!forecast) return headlines.alone(name);
  if (chance >= LIKELY) return headlines.willFinish(name);
  return chance < UNLIKELY ? headlines.wontFinish(name) : headlines.mayFinish(name);
}

/** The moves to the finish, if this try will probably get there. Rounded, so that it stays still. */
function movesLeft({ outlook, movesInTime }: Racer): number | undefined {
  if (!outlook?.moves_left || outlook.moves_left > movesInTime) return undefined;
  if (outlook.this_try < 0.5) return undefined;
  const step = outlook.moves_left > 10 ? 5 : 1;
  return Math.round(outlook.moves_left / step) * step;
}

/** What keeps a racer from finishing, if anything does. */
function setback(racer: Racer): string | undefined {
  const { status, best, outlook, connected, idle, undo, movesInTime } = racer;
  if (status === "stopped") return facts.stopped(best);
  if (outlook?.stuck) return facts.stuck(undo);
  if (!connected) return facts.offline;
  if (idle) return facts.idle;
  if (outlook && (outlook.moves_left ?? 0) > movesInTime) return facts.shortOfTime;
  return outlook && outlook.this_try < UNLIKELY ? facts.doubtful(undo) : undefined;
}

/** How one racer stands, with no comparison. A `trouble` of null leaves theirs unsaid. */
function stateOf(racer: Racer, trouble: string | null = setback(racer) ?? null): string {
  const { name, score, best, status } = racer;
  const moves = movesLeft(racer);
  if (status === "stopped") return sentences.one(name, facts.stopped(best));
  const cards = best > score ? facts.hadCardsHome(best) : facts.cardsHome(score);
  if (trouble) return sentences.but(name, cards, trouble);
  return sentences.one(name, moves ? facts.movesLeft(moves) : cards);
}

/** Two racers side by side. A doubt is not held against one if the other is hardly better off. */
function stateOfBoth(one: Racer, other: Racer): string {
  const doubt = facts.doubtful(one.undo);
  const apart = Math.abs((one.outlook?.this_try ?? 1) - (other.outlook?.this_try ?? 1));
  const troubles = [setback(one), setback(other)];
  const plain = `${stateOf(one, null)} ${stateOf(other, null)}`;
  if (troubles.every((each) => each === doubt)) return `${plain} ${sentences.each(doubt)}`;
  if (apart < CLEAR_CHANCE && troubles.every((each) => !each || each === doubt)) return plain;
  return `${stateOf(one)} ${stateOf(other)}`;
}

function whyAhead(favourite: Racer, rival: Racer): string {
  const [strong, weak] = [strength(favourite, rival), weakness(rival, favourite)];
  const onCards = cardsAgainst(favourite, rival);
  const forFavourite = strong ?? facts.playsOutBetter;
  if (!weak) {
    // A count of moves says nothing of the race unless it stands beside something of the rival's.
    const moves = movesLeft(favourite);
    if (moves && strong === facts.movesLeft(moves) && !onCards && favourite.score > rival.score) {
      return sentences.and(favourite.name, strong, facts.moreCards(favourite.score, rival.score));
    }
    return onCards
      ? sentences.butRival(rival.name, onCards, favourite.name, forFavourite)
      : sentences.one(favourite.name, forFavourite);
  }
  const against = onCards
    ? sentences.but(rival.name, onCards, weak)
    : sentences.one(rival.name, weak);
  return strong ? `${sentences.one(favourite.name, strong)} ${against}` : against;
}

function cardsAgainst(favourite: Racer, rival: Racer): string | undefined {
  if (rival.score > favourite.score) return facts.aheadOnCards;
  return rival.best > favourite.best ? facts.wasAheadOnCards : undefined;
}

/** The favourite's most telling advantage. Every fact here is one in which they beat the rival. */
function strength(own: Racer, rival: Racer): string | undefined {
  if (own.firstOnCards && (setback(own) || rival.status === "stopped")) {
    return facts.bestScore(own.best);
  }
  const moves = movesLeft(own);
  if (moves && moves < (movesLeft(rival) ?? Infinity)) return facts.movesLeft(moves);
  if (own.status !== "racing") return undefined;
  const [reserve, theirs] = [own.reserve ?? 0, rival.reserve ?? 0];
  if (reserve === 0 && theirs > 0) return facts.emptiedReserve;
  const [mine, other] = [own.outlook, rival.outlook];
  if (mine && other && mine.this_try - other.this_try >= CLEAR_CHANCE) return facts.betterBoard;
  if (own.score > rival.score) return facts.moreCards(own.score, rival.score);
  if (reserve < theirs) return facts.smallerReserve(reserve, theirs);
  return mine && other && mine.n > other.n * CLEAR_PACE ? facts.faster : undefined;
}

/** Where the rival is worse off. A setback that both have explains nothing. */
function weakness(rival: Racer, favourite: Racer): string | undefined {
  const trouble = setback(rival);
  if (trouble && trouble !== setback(favourite)) return trouble;
  const [moves, fewer] = [movesLeft(rival), movesLeft(favourite)];
  if (moves && fewer && moves > fewer) return facts.needsMore(moves);
  return rival.restarts > favourite.restarts ? facts.restarted : undefined;
}
