import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readRecord } from "../src/review/record.ts";
import {
  momentAt,
  playedBy,
  raceReplay,
  START,
  solverReplay,
  stepFrom,
} from "../src/review/replay.ts";
import { resultOf } from "../src/review/summary.ts";
import { faultIn } from "../src/review/verify.ts";
import { commitmentOf, dealSeed } from "../src/rules/deal.ts";
import { movesOf, openDeal, vectors } from "./vectors.ts";

function record(change = (_record) => {}) {
  const stored = JSON.parse(readFileSync("../tests/fixtures/duel.json", "utf8"));
  change(stored);
  return stored;
}

const check = (checked) => faultIn(checked, raceReplay(checked));

/** A race that nobody finished, from each racer's moves and the order that they came in. */
function unfinished(lines, order, places, outcome, winner) {
  return record((made) => {
    made.racers = lines.map((line, seat) => ({
      player: `p${seat}`,
      name: "Anonymous",
      place: places[seat],
      moves: line.map((move) => [5, move]),
    }));
    Object.assign(made, { order, outcome, winner });
  });
}

test("every seed gives the deal and the commitment in the vectors", () => {
  for (const { variant, seed, commitment, base, reserve, tableau, stock } of vectors("deals")) {
    assert.deepEqual(dealSeed(variant, seed), { base, reserve, tableau: tableau.flat(), stock });
    assert.equal(commitmentOf(seed), commitment);
  }
});

test("a line is shown as the solver's only if it wins", () => {
  for (const game of vectors("games").filter(({ seed }) => seed)) {
    const replay = solverReplay(openDeal(game.variant, game.seed), movesOf(game));
    assert.equal(replay !== null, game.won);
  }
});

test("a real record is read, and holds", () => {
  assert.deepEqual(readRecord(record()), record());
  assert.equal(check(record()), null);
  const [winner, second] = raceReplay(record()).runs;
  assert.deepEqual([winner.best, winner.end.ms, second.end.ms], [52, 640, 643]);
  assert.deepEqual(second.scores.at(-1), [307, 1], "the restart shows in the chart");
});

test("each kind of tampering is named", () => {
  const tamperings = [
    [(r) => Object.assign(r, { seed: "another" }), /does not match the fingerprint/],
    [(r) => Object.assign(r, { commitment: "0".repeat(64) }), /does not match the fingerprint/],
    [(r) => r.racers[1].moves[5].splice(1, 1, "w>f"), /Move 6 by .Teal Wren. breaks the rules/],
    [(r) => r.racers[1].moves[5].splice(0, 1, 0), /Move 6 .* is timed before/],
    [(r) => Object.assign(r.settings, { undo: false }), /Move 31 .* undo off/],
    [(r) => r.order.pop(), /leaves out a move/],
    [(r) => r.order.push(0), /never made/],
    [(r) => r.order.push(7), /never made/],
    [(r) => r.solution.pop(), /does not win/],
    [(r) => Object.assign(r, { winner: r.racers[1].player }), /result/],
    [(r) => Object.assign(r.racers[1], { place: 1 }), /result/],
    [(r) => Object.assign(r, { outcome: "called_off" }), /result/],
  ];
  for (const [tamper, named] of tamperings) assert.match(check(record(tamper)), named);
});

test("every ending holds, and has its own headline", () => {
  const endings = [
    [unfinished([["r>f"], ["r>f"]], [1, 0], [2, 1], "cards", "p1"), /Anonymous. won on cards/],
    [unfinished([["d"], []], [0], [1, 1], "draw", null), /A draw/],
    [unfinished([["r>f", "stop"]], [0, 0], [1], "none", null), /Not finished/],
    [unfinished([[], []], [], [null, null], "called_off", null), /Called off/],
  ];
  for (const [ending, headline] of endings) {
    assert.equal(check(ending), null);
    assert.match(resultOf(ending, raceReplay(ending)).headline, headline);
  }
});

test("a ghost is labelled a ghost, though it is also a bot", () => {
  const haunted = record(({ racers }) => Object.assign(racers[0], { bot: true, ghost: true }));
  assert.match(resultOf(haunted, raceReplay(haunted)).headline, /\(ghost\) won$/);
});

test("stepping visits every move, even those that share a millisecond", () => {
  const replay = raceReplay(record());
  const walk = (run, from, by) => {
    const next = stepFrom(replay, run, from, by);
    return next ? 1 + walk(run, next, by) : 0;
  };
  const end = momentAt(replay, Number.POSITIVE_INFINITY);
  assert.equal(walk(null, START, 1), record().order.length);
  assert.equal(walk(null, end, -1), record().order.length);
  assert.equal(walk(replay.runs[0], START, 1), record().racers[0].moves.length);
  assert.equal(playedBy(replay.runs[0], momentAt(replay, 173).step), 12);
});

test("what is not a record of this format is told apart", () => {
  assert.equal(readRecord({ format: 2 }), "newer");
  assert.equal(readRecord({ ...record(), variant: "klondike" }), "newer");
  const broken = [{ racers: [] }, { racers: [null] }, { seed: 7 }, { settings: null }];
  for (const json of [null, "text", ...broken.map((part) => ({ ...record(), ...part }))]) {
    assert.equal(readRecord(json), "damaged");
  }
});
