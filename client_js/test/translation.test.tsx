import "./page.ts";
import assert from "node:assert/strict";
import { test } from "node:test";
import { options } from "preact";
import { render } from "preact-render-to-string";
import { App } from "../src/app/app.tsx";
import { modes } from "../src/modes/index.ts";
import { Overlay } from "../src/pages/overlay.tsx";
import { AppContext } from "../src/ui/index.ts";
import { onlineSession, room, seat } from "./fakes.ts";

/** The words of a screen that a translator may change. */
function translatable(session, screen): string {
  const { vnode: before } = options;
  options.vnode = (vnode) => {
    if (vnode.props.translate === false) vnode.props.children = "(kept)";
    before?.(vnode);
  };
  const html = render(<AppContext value={{ session, modes }}>{screen}</AppContext>);
  options.vnode = before;
  return html.replace(/<[^>]*>/g, " ").replace(/\s+/g, " ");
}

test("a translator is given no name, code or seed, at any stage of a race", (context) => {
  const invitation = { code: "ACD346", role: "spectator" };
  const { session, server, wait } = onlineSession(context, modes, {}, invitation);
  const race = { race: "one", starts_at: 0, ends_at: 600_000, commitment: "cafe" };
  const won = { ...race, winner: "Hunter", outcome: "finish" };
  const seats = (status) => [
    seat("Hunter", { status, place: 1, time_ms: status === "finished" ? 9_000 : null }),
    seat("Rose", { ready: true }),
  ];
  for (const [state, sentence] of [
    [{ seats: seats("waiting") }, /Waiting for \(kept\)/],
    [{ ...race, phase: "countdown", seats: seats("waiting") }, /fingerprint: \(kept\)/],
    [{ ...won, phase: "racing", seats: seats("finished") }, /\(kept\) finished 1st/],
    [{ ...won, phase: "over", seed: "apple", seats: seats("finished") }, /\(kept\) wants a/],
  ]) {
    server.say(room(state));
    wait(1_000);
    const words = translatable(session, <App />) + translatable(session, <Overlay />);
    assert.match(words, sentence);
    assert.doesNotMatch(words, /Ada|Hunter|Rose|ACD346|cafe|apple/);
  }
});
