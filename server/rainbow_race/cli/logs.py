"""Logs, as one JSON object a line on stderr.

Text that this project did not write is left out: an exception's or a library's message can quote a
command to the store, and so a password, a token or a live seed.
"""

import errno
import json
import logging
import sys
import threading
import traceback
from datetime import UTC, datetime

log = logging.getLogger(__name__)

LEVELS = ("debug", "info", "warning", "error")

_IN_EVERY_RECORD = {*vars(logging.makeLogRecord({})), "message", "asctime"}


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
        }
        if record.name.partition(".")[0] == "rainbow_race":
            line["message"] = record.getMessage()
            for name, value in vars(record).items():
                if name not in _IN_EVERY_RECORD:
                    line.setdefault(name, value)
        else:
            line["message"] = "A library reported a problem."
            line["at"] = f"{record.pathname}:{record.lineno}"
        if record.exc_info and record.exc_info[1]:
            line["exceptions"] = _exception_chain(record.exc_info[1])
        # ASCII only, so that no text can break the line or steer a terminal.
        return json.dumps(line, default=str)


def start_logging(level: str) -> None:
    """Also takes over what Python would print by itself: warnings and uncaught exceptions."""
    stderr = logging.StreamHandler()
    stderr.setFormatter(JsonLines())
    own = logging.getLogger("rainbow_race")
    own.setLevel(level.upper())
    logging.basicConfig(handlers=[stderr], level=max(own.level, logging.WARNING), force=True)
    logging.captureWarnings(True)
    sys.excepthook = lambda _kind, error, _stack: _uncaught(error)
    sys.unraisablehook = lambda report: _uncaught(report.exc_value)
    threading.excepthook = lambda report: _uncaught(report.exc_value)


def _uncaught(error: BaseException | None) -> None:
    log.error("An exception was not caught.", exc_info=error)


def _exception_chain(last: BaseException) -> list[dict[str, object]]:
    """An exception, then those that led to it or that it groups."""
    errors = [last]
    for error in errors:
        members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
        for other in (error.__cause__ or error.__context__, *members):
            if other is not None and other not in errors:
                errors.append(other)
    return [_summary(error) for error in errors]


def _summary(error: BaseException) -> dict[str, object]:
    stack = [
        f"{frame.f_code.co_filename}:{line} in {frame.f_code.co_name}"
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    summary: dict[str, object] = {"type": type(error).__name__, "stack": stack}
    if isinstance(error, OSError) and isinstance(error.errno, int):
        summary["errno"] = errno.errorcode.get(error.errno, error.errno)
    return summary
