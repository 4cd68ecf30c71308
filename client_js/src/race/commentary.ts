// Says who is winning, and picks the facts that best show why.
import type { Outlook, Seat } from "../protocol/index.ts";
import { type Race, racerName } from "../session/index.ts";
import { section } from "../text/index.ts";

const say = section("commentary");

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

/** Something true of a racer, with the numbers that its words give. */
interface Fact<Kind = keyof typeof say.facts> {
  kind: Kind;
  cards: number;
  theirs: number;
  moves: number;
}

/** A fact that counts against a racer. */
type Trouble = Fact<keyof typeof say.sentences.but>;

const fact = <Kind extends Fact["kind"]>(
  kind: Kind,
  numbers?: Partial<Fact<Kind>>,
): Fact<Kind> => ({
  kind,
  cards: 0,
  theirs: 0,
  moves: 0,
  ...numbers,
});

const clause = ({ name }: Racer, told: Fact) => say.facts[told.kind]({ ...told, name });

const sentence = (racer: Racer, told: Fact) => say.sentences.one({ fact: clause(racer, told) });

function but(racer: Racer, told: Fact, trouble: Trouble): string {
  return say.sentences.but[trouble.kind]({ ...trouble, fact: clause(racer, told) });
}

const isDoubt = (told: Fact | undefined) =>
  told?.kind === "doubtful" || told?.kind === "doubtfulForGood";

export function nameIn(race: Race, seat: Seat): string {
  return seat === race.seat ? say.reader({ name: racerName(seat) }) : racerName(seat);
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
  if (!race.leader)
    return { headline: chances ? say.headlines.close : say.headlines.level, reason: both };
  if (!chances) {
    const tied = first.best === second.best;
    const reason = tied ? sentence(first, fact("gotThereFirst", { cards: first.best })) : both;
    return { headline: say.headlines.onCards({ name: first.name }), reason };
  }
  // Whoever shows a higher score looks like the leader, so it is they who need explaining.
  const rival =
    racers.find((racer) => racer.score > first.score) ??
    racers.find((racer) => racer.best > first.best) ??
    second;
  const headline = first.chance >= LIKELY ? say.headlines.winning : say.headlines.favourite;
  return { headline: headline({ name: first.name }), reason: whyAhead(first, rival) };
}

function aloneHeadline({ name, chance }: Racer, forecast: boolean): string {
  if (!forecast) return say.headlines.alone({ name });
  if (chance >= LIKELY) return say.headlines.willFinish({ name });
  return chance < UNLIKELY ? say.headlines.wontFinish({ name }) : say.headlines.mayFinish({ name });
}

/** The moves to the finish, if this try will probably get there. Rounded, so that it stays still. */
function movesLeft({ outlook, movesInTime }: Racer): number | undefined {
  if (!outlook?.moves_left || outlook.moves_left > movesInTime) return undefined;
  if (outlook.this_try < 0.5) return undefined;
  const step = outlook.moves_left > 10 ? 5 : 1;
  return Math.round(outlook.moves_left / step) * step;
}

/** What keeps a racer from finishing, if anything does. */
function setback(racer: Racer): Trouble | undefined {
  const { status, best, outlook, connected, idle, undo, movesInTime } = racer;
  if (status === "stopped") return fact("stopped", { cards: best });
  if (outlook?.stuck) return fact(undo ? "stuck" : "stuckForGood");
  if (!connected) return fact("offline");
  if (idle) return fact("idle");
  if (outlook && (outlook.moves_left ?? 0) > movesInTime) return fact("shortOfTime");
  return outlook && outlook.this_try < UNLIKELY
    ? fact(undo ? "doubtful" : "doubtfulForGood")
    : undefined;
}

/** How one racer stands, with no comparison. A `trouble` of null leaves theirs unsaid. */
function stateOf(racer: Racer, trouble: Trouble | null = setback(racer) ?? null): string {
  const { score, best, status } = racer;
  const moves = movesLeft(racer);
  if (status === "stopped") return sentence(racer, fact("stopped", { cards: best }));
  const cards =
    best > score ? fact("hadCardsHome", { cards: best }) : fact("cardsHome", { cards: score });
  if (trouble) return but(racer, cards, trouble);
  return sentence(racer, moves ? fact("movesLeft", { moves }) : cards);
}

/** Two racers side by side. A doubt is not held against one if the other is hardly better off. */
function stateOfBoth(one: Racer, other: Racer): string {
  const apart = Math.abs((one.outlook?.this_try ?? 1) - (other.outlook?.this_try ?? 1));
  const troubles = [setback(one), setback(other)];
  const plain = `${stateOf(one, null)} ${stateOf(other, null)}`;
  if (troubles.every(isDoubt)) return `${plain} ${say.sentences.bothDoubtful({ undo: one.undo })}`;
  if (apart < CLEAR_CHANCE && troubles.every((each) => !each || isDoubt(each))) return plain;
  return `${stateOf(one)} ${stateOf(other)}`;
}

function whyAhead(favourite: Racer, rival: Racer): string {
  const [strong, weak] = [strength(favourite, rival), weakness(rival, favourite)];
  const onCards = cardsAgainst(favourite, rival);
  const forFavourite = strong ?? fact("playsOutBetter");
  if (!weak) {
    // A count of moves says nothing of the race unless it stands beside something of the rival's.
    const moves = movesLeft(favourite);
    if (moves && strong?.kind === "movesLeft" && !onCards && favourite.score > rival.score) {
      return say.sentences.nearAndAhead({
        name: favourite.name,
        moves,
        cards: favourite.score,
        theirs: rival.score,
      });
    }
    return onCards
      ? say.sentences.contrast({
          fact: clause(rival, onCards),
          factOfAnother: clause(favourite, forFavourite),
        })
      : sentence(favourite, forFavourite);
  }
  const against = onCards ? but(rival, onCards, weak) : sentence(rival, weak);
  return strong ? `${sentence(favourite, strong)} ${against}` : against;
}

function cardsAgainst(favourite: Racer, rival: Racer): Fact | undefined {
  if (rival.score > favourite.score) return fact("aheadOnCards");
  return rival.best > favourite.best ? fact("wasAheadOnCards") : undefined;
}

/** The favourite's most telling advantage. Every fact here is one in which they beat the rival. */
function strength(own: Racer, rival: Racer): Fact | undefined {
  if (own.firstOnCards && (setback(own) || rival.status === "stopped")) {
    return fact("bestScore", { cards: own.best });
  }
  const moves = movesLeft(own);
  if (moves && moves < (movesLeft(rival) ?? Infinity)) return fact("movesLeft", { moves });
  if (own.status !== "racing") return undefined;
  const [reserve, theirs] = [own.reserve ?? 0, rival.reserve ?? 0];
  if (reserve === 0 && theirs > 0) return fact("emptiedReserve");
  const [mine, other] = [own.outlook, rival.outlook];
  if (mine && other && mine.this_try - other.this_try >= CLEAR_CHANCE) return fact("betterBoard");
  if (own.score > rival.score) return fact("moreCards", { cards: own.score, theirs: rival.score });
  if (reserve < theirs) return fact("smallerReserve", { cards: reserve, theirs: theirs });
  return mine && other && mine.n > other.n * CLEAR_PACE ? fact("faster") : undefined;
}

/** Where the rival is worse off. A setback that both have explains nothing. */
function weakness(rival: Racer, favourite: Racer): Trouble | undefined {
  const trouble = setback(rival);
  const theirs = setback(favourite);
  if (trouble && (trouble.kind !== theirs?.kind || trouble.cards !== theirs.cards)) return trouble;
  const [moves, fewer] = [movesLeft(rival), movesLeft(favourite)];
  if (moves && fewer && moves > fewer) return fact("needsMore", { moves });
  return rival.restarts > favourite.restarts ? fact("restarted") : undefined;
}
