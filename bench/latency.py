"""Time one scripted race in a real browser, on a fast line and on a slow one.

The script is the expert bot's game, with its pauses. As a person must, it sees each new card before
it begins to think, but it never waits for an ack. The times are the server's own.
"""

import argparse
import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from itertools import count
from typing import Any, NamedTuple

from bench.rig import guest_of, server_on
from rainbow_engine import Game
from rainbow_engine.moves import read_move
from rainbow_engine.players import STOP, Bot
from tests.browser.chromium import PHONE, Visitors, built_client, chromium
from tests.browser.steps import Rival, button
from tests.setup.processes import Command

TARGET = 1.02

# It runs in the page, so that the trips between Python and the browser add nothing to the time.
PLAY = """async (script) => {
  const until = (done) => new Promise((resolve) => {
    const observer = new MutationObserver(check);
    function check() {
      if (!done()) return;
      observer.disconnect();
      resolve();
    }
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    check();
  });
  const piles = (which) => document.querySelectorAll(`.play-table .pile-button${which}`).length;
  const turning = () => piles('[aria-label*="still turning"]');
  await until(() => piles('[aria-disabled="false"]:not([hidden])'));
  let waited = 0;
  // Each pause runs from when the last move was due, so a busy machine's late timers do not add up.
  let due = performance.now();
  for (const [pause, keys] of script) {
    due += pause;
    await new Promise((resolve) => setTimeout(resolve, due - performance.now()));
    for (const key of keys) document.dispatchEvent(new KeyboardEvent("keydown", { key }));
    if (!turning()) continue;
    waited += turning();
    const since = performance.now();
    await until(() => !turning());
    due += performance.now() - since;
  }
  return waited;
}"""


class Script(NamedTuple):
    seed: str
    steps: list[tuple[int, list[str]]]
    """For each move, the pause before it and its keys."""


class Timing(NamedTuple):
    ms: int
    cards_waited: int


def keys_for(text: str) -> list[str]:
    if text == "d":
        return ["d"]
    move = read_move(text)
    return [move.source[-1], *["ArrowUp"] * (move.cards - 1), move.target[-1]]


def script_for(seed: str) -> Script | None:
    """None unless the bot wins at the first try, as it must in a room without undo."""
    game, bot = Game.deal("rainbow", seed, undo=False), Bot("expert", seed)
    moves: list[str] = []
    while not game.can_finish():
        if (move := bot.choose(game, moves)) == STOP:
            return None
        game = game.play(move)
        moves.append(move)
    return Script(seed, [(bot.pause_ms(m, n), keys_for(m)) for n, m in enumerate(moves, 1)])


@asynccontextmanager
async def slow_line(port: int, round_trip_ms: int) -> AsyncIterator[str]:
    """The address of a relay to `port`, which holds bytes for half the time each way."""
    loop = asyncio.get_running_loop()
    links: set[asyncio.Task[None]] = set()

    async def carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        def deliver(data: bytes) -> None:
            if not writer.is_closing():
                writer.write(data)

        with closing(writer), suppress(OSError):
            while data := await reader.read(65536):
                loop.call_later(round_trip_ms / 2000, deliver, data)
            await asyncio.sleep(round_trip_ms / 2000)

    async def link(from_page: asyncio.StreamReader, to_page: asyncio.StreamWriter) -> None:
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(from_page, to_server), carry(from_server, to_page))

    def accept(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        links.add(asyncio.create_task(link(reader, writer)))

    with closing(await asyncio.start_server(accept, "127.0.0.1", 0)) as relay:
        yield f"http://127.0.0.1:{relay.sockets[0].getsockname()[1]}"
        for task in links:
            task.cancel()


def winning_ms(room: dict[str, Any]) -> int:
    return max(int(seat["time_ms"] or 0) for seat in room["seats"])


async def race(
    server: Command, visitors: Visitors, script: Script, round_trip_ms: int, *, undo: bool
) -> Timing:
    async with guest_of(server) as host, slow_line(server.port, round_trip_ms) as url:
        room = await Rival.hosting(host, seed=script.seed, undo=undo)
        page = await visitors.arrive(f"{url}/r/{room.code}", **PHONE)
        await button(page, "I'm ready").click()
        waited = await asyncio.wait_for(page.evaluate(PLAY, script.steps), 600)
        won = await host.expect("room", where=winning_ms)
        await page.close()
    return Timing(winning_ms(won), waited)


async def compare(round_trip_ms: int) -> bool:
    built_client()
    script = next(filter(None, (script_for(f"bench-latency-{number}") for number in count())))
    print(f"{len(script.steps)} moves on the seed {script.seed}")
    lines = {
        "nothing added": (0, True),
        f"{round_trip_ms} ms added": (round_trip_ms, True),
        f"{round_trip_ms} ms added, no cards ahead": (round_trip_ms, False),
    }
    async with server_on(None) as server, chromium() as browser:
        visitors = Visitors(browser)
        timings = await asyncio.gather(
            *(race(server, visitors, script, ms, undo=undo) for ms, undo in lines.values())
        )
    for name, (ms, waited) in zip(lines, timings, strict=True):
        print(f"{name}: {ms / 1000:.2f} s, ratio {ms / timings[0].ms:.3f}, {waited} cards waited")
    met = timings[1].ms <= TARGET * timings[0].ms
    print(f"The target, a ratio of at most {TARGET}, is {'met' if met else 'missed'}.")
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--round-trip", type=int, default=300, metavar="MS")
    raise SystemExit(0 if asyncio.run(compare(parser.parse_args().round_trip)) else 1)


if __name__ == "__main__":
    main()
