// A page's surroundings, with the server's part played by the test and time by fake timers.
import { signal } from "@preact/signals";
import { type ModeHooks, Session } from "../src/session/index.ts";

const timed = new WeakSet();

/** `kept` is what storage holds. Given another page's `saved`, this is a second tab beside it. */
export function fakeEnvironment(context, kept: Record<string, string> | Map<string, string> = {}) {
  if (!timed.has(context)) context.mock.timers.enable({ apis: ["setTimeout"] });
  timed.add(context);
  let now = 0;
  let shown = null;
  const saved = kept instanceof Map ? kept : new Map(Object.entries({ taught: "yes", ...kept }));
  const channels = [];
  const server = {
    channels,
    /** What the newest channel has carried since the last look, pings aside. */
    take() {
      const sent = channels.at(-1).sent.splice(0);
      return sent.filter(({ type }) => type !== "ping");
    },
    say: (message) => channels.at(-1).listener.receive(message),
    open: () => channels.at(-1).listener.opened(),
    drop: (replaced = false) => channels.at(-1).listener.closed(replaced),
    welcome(token = "secret") {
      server.open();
      const me = { player: "me", name: "Ada", rating: null };
      server.say({ type: "welcome", ...me, token, now, release: "one" });
      server.say({ type: "pong", sent: now, now });
    },
  };
  const environment = {
    now: () => now,
    hidden: signal(false),
    release: "one",
    storage: {
      survivesReload: true,
      get: (key) => saved.get(key) ?? null,
      set: (key, value) => saved.set(key, value),
      remove: (key) => saved.delete(key),
      clear: () => saved.clear(),
    },
    addressBar: {
      overlay: false,
      invitation: () => shown,
      show(invitation) {
        shown = invitation;
      },
      clear: () => environment.addressBar.show(null),
      listen() {},
    },
    transport(listener) {
      const channel = { listener, sent: [], closed: false };
      channels.push(channel);
      const close = () => Object.assign(channel, { closed: true });
      return { send: (message) => channel.sent.push(message), close };
    },
  };
  function wait(ms: number) {
    now += ms;
    context.mock.timers.tick(ms);
  }
  return { environment, server, saved, wait };
}

export const NO_MODES: ModeHooks = {
  intercept: () => false,
  followingAtAddress: () => undefined,
  hasSecretDeal: () => false,
  isHosted: () => true,
};

/** A session that the server has welcomed, and what it sent in `opening` the connection. */
export function onlineSession(context, modes = NO_MODES, kept = {}, invitation = null) {
  const fakes = fakeEnvironment(context, kept);
  fakes.environment.addressBar.show(invitation);
  const session = new Session(fakes.environment, modes);
  session.start();
  fakes.server.welcome();
  return { ...fakes, session, opening: fakes.server.take() };
}

export function seat(player: string, change = {}) {
  const figures = { score: 1, best: 1, wins: 0, time_ms: null, rating: null, rating_change: null };
  return { player, name: player, status: "waiting", connected: true, ...figures, ...change };
}

export function room(change = {}) {
  const rules = { variant: "rainbow", difficulty: "easy", undo: true, boards: "live" };
  return {
    ...{ type: "room", code: "ACD346", kind: "plain", phase: "lobby", host: "me", delay: 0 },
    ...{ race: null, last_race: null, starts_at: null, winner: null, seed: null },
    settings: { ...rules, seats: 2, seconds: 600, series: 1, public: false },
    seats: [seat("me")],
    ...change,
  };
}

/** Drops the socket, and returns what the page sends on the next one after its hello. */
export function reconnect({ server, wait }) {
  server.drop();
  wait(400);
  server.welcome();
  return server.take().slice(1);
}
