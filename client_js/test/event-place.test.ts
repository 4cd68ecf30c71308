import "./page.ts";
import assert from "node:assert/strict";
import { test } from "node:test";
import { readEventLink } from "../src/modes/event/address.ts";
import { fieldPlace } from "../src/modes/event/place.ts";
import { nextRound, standingOf, whyNoEntry } from "../src/modes/event/waiting.ts";
import { entrant, eventView, KNOCKOUT, progress } from "./entrant.ts";

const said = ({ headline, detail, tone }) => [headline, detail, tone].filter(Boolean).join(" | ");
const RAN = [{ place: 3, best: 9, time_ms: null, points: 5, race: "one", racer: 0 }];

test("a racer in a knockout is told what they need, and never more than 52 cards", () => {
  const told = (through, change, done = false) => {
    const event = eventView({ settings: KNOCKOUT, phase: "round", round: 1, through });
    return said(fieldPlace(event, progress(change), done));
  };
  const behind = { place: 5, going_through: false, line: 11 };
  assert.equal(told(4, {}), "Round 1 of 3 | Top 4 of 8 go through");
  assert.equal(told(4, behind), "5th of 8 | Get 12 cards to go through | bad");
  assert.equal(told(1, behind), "5th of 8 | Get 12 cards to lead the final | bad");
  assert.equal(told(4, behind, true), "5th of 8 | Only the top 4 go through | bad");
  assert.equal(told(4, { ...behind, line: 52 }), "5th of 8 | Only the top 4 go through | bad");
  assert.match(told(4, { place: 4, going_through: true }), /going through \| good$/);
});

test("a racer in a league is told the leader's cards until someone has finished", () => {
  const event = eventView({ phase: "round", round: 2 });
  const told = (place, best) =>
    said(fieldPlace(event, progress({ place, leaders: [{ best }] }), false));
  assert.equal(told(2, 30), "2nd of 8 | The leader has 30 cards");
  assert.equal(told(2, 52), "2nd of 8 | Round 2 of 3");
  assert.equal(told(1, 30), "1st of 8 | Round 2 of 3");
});

test("an entrant's standing is told at each stage", () => {
  const told = (change, now = 0) =>
    said(standingOf(eventView({ round: 1, ...change }), null, undefined, now));
  const third = entrant({ place: 3, points: 5, rounds: RAN });
  const first = entrant({ place: 1, points: 8, rounds: RAN });
  const late = { phase: "round", you: entrant(), starts_at: 100 };
  assert.match(told(late, 99), /^Taking you to your heat/);
  assert.match(told(late, 101), /You race from round\s2/);
  assert.equal(
    told({ phase: "break", you: third, behind: 2 }),
    "You're 3rd of 8 | 5 points, 2 behind the next place up",
  );
  const knockout = { phase: "break", settings: KNOCKOUT };
  assert.equal(told({ ...knockout, you: third }), "You're through! | good");
  assert.match(told({ ...knockout, you: { ...third, out: true } }), /^You're out \| You came 3rd/);
  const idle = entrant({ out: true, rounds: [null] });
  assert.match(told({ ...knockout, you: idle }), /^You're out \| You made no move/);
  assert.match(told({ phase: "over", you: first, table: [first] }), /^You won!/);
  const tied = [first, { ...first, player: "other" }];
  assert.match(told({ phase: "over", you: first, table: tied }), /^You share first place!/);
  assert.match(told({ phase: "over", you: entrant({ rounds: [null] }) }), /You made no move/);
});

test("a newcomer is told why they cannot enter, and someone who left may come back", () => {
  const why = (change) => whyNoEntry(eventView(change));
  assert.equal(why({}), null);
  assert.equal(why({ phase: "round", round: 2 }), null);
  assert.equal(why({ closed: true }), "Entry is closed");
  assert.equal(why({ closed: true, you: entrant({ away: true }) }), null);
  assert.equal(why({ phase: "round", round: 3 }), "The last round has begun");
  assert.equal(why({ phase: "break", round: 1, settings: KNOCKOUT }), "This knockout has begun");
  assert.equal(why({ phase: "over", round: 3 }), "This event is over");
});

test("the wait for a round says what it is for", () => {
  const told = (change, seconds = 0) => nextRound(eventView(change), seconds);
  assert.equal(told({}), "Round 1 starts when the organiser is ready");
  assert.equal(told({ phase: "break", round: 1, next_at: 1 }, 25), "Round 2 starts in 0:25");
  assert.match(told({ next_at: 1, paused: true }, 25), /paused/);
  assert.match(told({ next_at: 1, entrants: 1 }), /once a second person has entered/);
  assert.equal(told({ next_at: 1 }), "Round 1 is about to start");
});

test("a link to an event is found in a message, with its key", () => {
  assert.equal(readEventLink("At ten: https://race.test/sub/e/ACD346!"), "e/ACD346");
  assert.equal(readEventLink("race.test/e/ACD346/organise#k-1"), "e/ACD346/organise#k-1");
  assert.equal(readEventLink("race.test/e/ACD346/overlay?boards#k"), "e/ACD346/watch#k");
  assert.equal(readEventLink("https://race.test/r/ACD346"), undefined);
});
