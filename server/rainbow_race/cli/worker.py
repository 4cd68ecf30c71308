"""A worker's process. It reads its settings, answers with one line, and ends with its input."""

import asyncio
import os
import pickle
import shutil
import signal
import socket
import sys
import threading
from contextlib import suppress

import uvloop

from rainbow_race import metric_files
from rainbow_race.errors import StartupError

from .logs import start_logging
from .process import StopSignal, serving_here, set_exit_deadline
from .workers import READY, WorkerSettings


def main() -> int:
    try:
        settings: WorkerSettings = pickle.load(sys.stdin.buffer)
    except EOFError:
        return 1
    start_logging(settings.log_level)
    orphaned = threading.Event()
    # A thread, so that even a worker whose loop is stuck goes with its parent.
    threading.Thread(target=_exit_with_parent, args=[orphaned], daemon=True).start()
    try:
        with suppress(asyncio.CancelledError):
            uvloop.run(_serve(settings))
    except StartupError as error:
        print(error, flush=True)
        return 1
    finally:
        if orphaned.is_set():
            shutil.rmtree(os.environ[metric_files.VARIABLE], ignore_errors=True)
    return 0


async def _serve(settings: WorkerSettings) -> None:
    stop = StopSignal()
    listener = socket.socket(fileno=settings.listener)
    # Or a child of ours could keep the port after we have gone.
    listener.set_inheritable(False)
    async with serving_here(settings.config, listener):
        print(READY, flush=True)
        await stop.wait()


def _exit_with_parent(orphaned: threading.Event) -> None:
    with suppress(OSError):
        os.read(sys.stdin.fileno(), 1)
    orphaned.set()
    set_exit_deadline()
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    sys.exit(main())
