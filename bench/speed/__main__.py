"""Measures Rainbow Race beside its peers. The method is in docs/performance.md."""

import argparse
import asyncio
import os
import resource
import signal
import sys
import time
from dataclasses import asdict
from pathlib import Path
from subprocess import CalledProcessError

from rainbow_race.embedded.programs import MissingProgram

from . import deals, programs, report
from .plan import LOADS, ROWS, SERVERS, schedule
from .profile import hottest
from .programs import RESULTS, Failed
from .store import new_store
from .targets import Trial, standings
from .trial import run_trial


def read_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.speed", description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=ROWS, default=list(ROWS), help="the rows to run")
    add("--servers", nargs="+", choices=SERVERS, default=list(SERVERS))
    add("--rounds", type=int, default=3)
    add("--seconds", type=float, default=10, help="measured in a trial; longer ones scale too")
    add("--scale", type=float, default=1, help="the share of rooms and spectators, for a quick try")
    add("--profile", action="store_true", help="sample Rainbow Race with py-spy")
    add("--out", type=Path, default=RESULTS / "speed", help="writes OUT.json and OUT.svg")
    flags = parser.parse_args()
    if min(flags.rounds, flags.seconds, flags.scale) <= 0:
        parser.error("--rounds, --seconds and --scale must be above 0")
    return flags


def allow_files(wanted: int) -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if most < wanted:
        raise Failed(f"This needs {wanted} open files, and {most} are allowed: raise `ulimit -Hn`.")
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


async def run(flags: argparse.Namespace) -> None:
    began, task = time.monotonic(), asyncio.current_task()
    assert task
    # So that being terminated, like Ctrl-C, leaves no server behind.
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    plan = schedule(flags.only, flags.servers, flags.rounds)
    if "dealing" in flags.only and "rainbow" in flags.servers:
        plan += [(turn + 1, "dealing", "rainbow") for turn in range(flags.rounds)]
    if not plan:
        raise Failed("None of those rows runs on those servers.")
    servers, names = {server for *_, server in plan}, {name for _, name, _ in plan}
    loads = {name: LOADS[name].resized(flags.scale, flags.seconds) for name in names & set(LOADS)}
    allow_files(max((load.connections for load in loads.values()), default=0) + 500)
    for folder in (RESULTS, flags.out.parent):
        folder.mkdir(parents=True, exist_ok=True)
    if flags.profile or servers & {"socketio", "floor"}:
        programs.install_python_peers()
    if "colyseus" in servers:
        programs.install_colyseus()
    lines = deals.winning_lines()
    os.sched_setaffinity(0, programs.cores()[1])

    trials: list[Trial] = []
    async with new_store() as store:
        record = {
            "flags": {name: value for name, value in vars(flags).items() if name != "out"},
            "setting": report.setting(store, servers),
            "loads": {name: asdict(load) for name, load in sorted(loads.items())},
            "trials": trials,
        }
        for turn, name, server in plan:
            profiled = flags.profile and server == "rainbow" and name in loads
            stacks = Path(f"{flags.out}-{name}-{turn}.stacks") if profiled else None
            started = time.monotonic()
            try:
                if name == "dealing":
                    figures = await deals.time_dealing(flags.seconds)
                else:
                    figures = await run_trial(server, loads[name], store, lines, stacks)
            except Failed as failure:
                raise Failed(f"Round {turn} of {name} failed on {server}: {failure}.") from None
            which = {"round": turn, "load": name, "server": server}
            trials.append({**which, **figures, "took_seconds": time.monotonic() - started})
            print(report.trial_line(trials[-1]), flush=True)
            if stacks:
                print(hottest(stacks), flush=True)
            record["complete"] = len(trials) == len(plan)
            report.write(flags.out, record, standings(trials, flags.only))
    print(f"\n{report.table(standings(trials, flags.only))}")
    print(f"\nWrote {flags.out}.json and .svg, after {time.monotonic() - began:.0f} s.")


if __name__ == "__main__":
    if sys.platform != "linux":
        sys.exit("The benchmark pins processes to cores, which needs Linux.")
    try:
        asyncio.run(run(read_flags()))
    except (Failed, MissingProgram, CalledProcessError) as failure:
        sys.exit(str(failure))
    except (KeyboardInterrupt, asyncio.CancelledError):
        sys.exit(130)
