import { useEffect, useMemo } from "preact/hooks";
import { Play } from "../play/play.ts";
import { type PracticeGame, practiceTransport } from "./transport.ts";

type Store = (moves: readonly string[]) => void;

/**
 * A game on a channel of its own. It shares nothing with the page's session, so the player, their
 * seats and their unsent moves are as they were, whatever the network does meanwhile.
 */
export function openPractice(game: PracticeGame, store: Store): { play: Play; close(): void } {
  const { race, variant } = game;
  const channel = practiceTransport(
    game,
    store,
  )({
    opened() {
      channel.send({ type: "hello" });
      channel.send({ type: "join", room: race, role: "racer" });
    },
    receive(message) {
      const { type } = message;
      if (type === "board" || type === "ack" || type === "error" || type === "stuck") {
        play.receive(message);
      }
    },
    closed() {},
  });
  const draft = { read: () => ({ moves: [], stop: false }), write() {} };
  const play = new Play({ race, variant, undo: true, draft, lost() {}, send: channel.send });
  const close = () => {
    play.close();
    channel.close();
  };
  return { play, close };
}

/** The game for as long as the component shows it. Another `game` object begins anew. */
export function usePractice(game: PracticeGame, store: Store = () => {}): Play {
  const { play, close } = useMemo(() => openPractice(game, store), [game]);
  useEffect(() => close, [close]);
  return play;
}
