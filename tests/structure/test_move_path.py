"""How much of the server a newcomer must read to follow one move."""

import sys
from pathlib import Path

import rainbow_race
from tests.support.vectors import winning_game
from tests.support.wire import start_race

SERVER = Path(rainbow_race.__file__).parent


async def files_run_during(step):
    codes = set()
    sys.setprofile(lambda frame, event, _: event == "call" and codes.add(frame.f_code))
    try:
        await step
    finally:
        sys.setprofile(None)
    paths = {Path(code.co_filename) for code in codes}
    return {str(path.relative_to(SERVER)) for path in paths if path.is_relative_to(SERVER)}


async def test_a_moves_path_crosses_at_most_ten_files(serve, guest):
    """From the racer's socket to the store, and back to their ack and the opponent's progress."""
    server = await serve(moves_per_second=10_000, move_burst=10_000)
    ada, ben = await guest(server), await guest(server)
    seed, line = winning_game()
    await start_race(ada, ben, seed=seed)
    traces = {n: await files_run_during(ada.play(move)) for n, move in enumerate(line[:-1])}
    await ben.expect("progress", score=51)
    # Background work shows in some traces, and a scoring move's own path in all of theirs.
    files = set.intersection(*(trace for n, trace in traces.items() if line[n].endswith("f")))
    assert {"web/connection.py", "store/steps.py", "rooms/views.py"} <= files
    assert len(files | {"store/lua/append.lua"}) <= 10, sorted(files)
