import "./page.ts";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openPractice } from "../src/practice/play.ts";
import { fateOf } from "../src/review/attempts.tsx";
import { chancesAt } from "../src/review/chances.tsx";
import { betterInWords, judgedIn, mistakesIn, reasonFor } from "../src/review/mistakes.ts";
import { lineTo, raceReplay } from "../src/review/replay.ts";
import { timeInWords } from "../src/review/time-panel.tsx";
import { timeSpent } from "../src/review/time-spent.ts";

const duel = JSON.parse(readFileSync("../tests/fixtures/duel.json", "utf8"));
const WIN = duel.racers[0].moves.map(([, move]) => move);

/** Each racer is a list of `[ms since their last move, move]`. */
function race(...lines) {
  const racers = lines.map((line, seat) => {
    let ms = 0;
    const moves = line.map(([wait, move]) => {
      ms += wait;
      return [ms, move];
    });
    return { name: "ABC"[seat], moves };
  });
  const timed = racers.flatMap(({ moves }, seat) => moves.map(([ms]) => [ms, seat]));
  const order = timed.sort((a, b) => a[0] - b[0]).map(([, seat]) => seat);
  const replay = raceReplay({ ...duel, racers, order });
  assert.equal(replay.fault, null);
  return replay;
}

const paced = (moves, ms) => moves.map((move) => [ms, move]);
const byCause = ({ parts }) => Object.fromEntries(parts.map(({ cause, ms }) => [cause, ms]));
const plain = (words) => words.replaceAll(/[\u2068\u2069]/g, "");

test("the gap to the winner is split into its causes", () => {
  const slower = [
    ...paced(["d", "d", "d", "restart"], 2000),
    ...paced(["d", "d", "undo", "undo"], 500),
    [12_000, WIN[0]],
    ...paced(WIN.slice(1), 1500),
  ];
  const [winner, second] = race(paced(WIN, 1000), slower).runs;
  const spent = timeSpent(second, winner, 0);
  const pace = 4000 + 500 * (WIN.length - 1);
  assert.deepEqual(byCause(spent), { restarts: 8000, undone: 2000, pauses: 7000, pace });
  assert.equal(spent.ms, second.end.ms - winner.end.ms);
  assert.match(plain(timeInWords(second, winner, spent)), /^B finished .* behind A. A slower pace/);
  assert.deepEqual(byCause(timeSpent(winner, winner, 0)), { moves: 1000 * WIN.length });
});

test("a racer who fell short is compared at their best score, and the parts always add up", () => {
  const short = [...paced(WIN.slice(0, 40), 1337), ...paced(["restart", "d"], 7001)];
  const [winner, second, idle] = race(paced(WIN, 911), short, []).runs;
  const reached = winner.scores.find(([, score]) => score >= second.best)[0];
  for (const [run, against, total] of [
    [second, winner, 200_000 - Math.floor(reached / 100) * 100],
    [second, undefined, 200_000],
    [idle, winner, 200_000],
  ]) {
    const { ms, parts } = timeSpent(run, against, 200_050);
    assert.deepEqual([ms, parts.reduce((sum, part) => sum + part.ms, 0)], [total, total]);
    assert.ok(parts.every((part) => part.ms % 100 === 0));
  }
});

test("extra moves are priced at the winner's pace", () => {
  const [direct, roundabout] = [["r>t1"], ["r>t1", "d", "d"]].map((moves) => ({
    best: 2,
    end: { ms: moves.length * 2000 },
    frames: ["", ...moves].map((move, number) => ({
      move,
      ms: number * 2000,
      position: { piles: { fC: [0], fD: number === moves.length ? [1] : [], fH: [], fS: [] } },
    })),
  }));
  assert.deepEqual(byCause(timeSpent(roundabout, direct, 0)), { moves: 4000 });
});

test("practice begins where the racer stood, and learns a card only as it turns", async () => {
  const [run] = race(paced(["d", "d", "d", "restart", "d", "d", "undo"], 1)).runs;
  assert.deepEqual(lineTo(run, 7), ["d"]);
  let kept = [];
  const game = { ...duel, race: "practice", moves: ["d", "no move", "d"] };
  const { play, close } = openPractice(game, (moves) => {
    kept = moves;
  });
  await new Promise(setImmediate);
  const known = () => play.deal.faces.filter(Boolean).length;
  assert.deepEqual([play.board.stock, known()], [33, 7]);
  assert.equal(play.move("d"), null);
  await Promise.resolve();
  assert.deepEqual([play.awaitsFaces, play.unacknowledged, known()], [false, 0, 8]);
  assert.deepEqual(kept, ["d", "d"]);
  close();
});

test("a verdict says no more than was proven", () => {
  const [run] = race(paced(["d", "d", "d", "restart", "d"], 1)).runs;
  const said = (outcome, winnable_after, lost_after, last = 3) =>
    fateOf({ first: 1, last, outcome, winnable_after, lost_after, mistake: null }, run)[0];
  assert.match(said("winnable", 3, null), /^Restarted while/);
  assert.match(said("winnable", 5, null, 5), /at the end$/);
  assert.match(said("lost", 1, 3), /moves 2 to 3; the search could not tell/);
  assert.match(said("lost", null, 3), /perhaps none from the deal/);
  assert.match(said("lost", null, 0), /^No way to win from the deal/);
  assert.match(said("undecided", 1, null), /could not tell/);
  const tally = { verdict: "undecided", unseen: 8, deals: 24, played: 3, better: 9, undecided: 11 };
  assert.match(reasonFor(tally), /could not tell.* 3 after this move and 9 .* 11 were not settled/);
  assert.match(reasonFor(null), /could not tell/);
});

test("a better line is put into words, and an older server's losing move is still marked", () => {
  const replay = race(paced(["d", "d"], 1), []);
  const [marked, ...others] = mistakesIn(judgedIn({ losing_moves: [1, null] }, replay), replay);
  assert.deepEqual([marked.move, marked.better, others], [1, [], []]);
  assert.deepEqual(betterInWords(replay.deal, { ...marked, better: ["d", "d"] }), ["Draw 2 times"]);
  assert.equal(betterInWords(replay.deal, { ...marked, better: WIN }).length, 3);
});

test("chances run straight from point to point, and hold at the end", () => {
  const points = [
    [0, [0.5, 0.5]],
    [1000, [1, 0]],
  ];
  assert.deepEqual(chancesAt(points, 500), [0.75, 0.25]);
  assert.deepEqual(chancesAt(points, 9000), [1, 0]);
});
