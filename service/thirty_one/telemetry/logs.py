"""One JSON object a line, on standard error."""

import logging
import sys
import traceback
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import msgspec

_RANKS = {"info": logging.INFO, "warning": logging.WARNING, "error": logging.ERROR}
_least = logging.INFO


def start_logging(level: str) -> None:
    """Sets the level, and brings the libraries' warnings into the same form."""
    global _least
    _least = _RANKS[level]
    logging.basicConfig(level=logging.WARNING, handlers=[LibraryHandler()], force=True)
    logging.captureWarnings(True)


def log(level: str, message: str, **facts: Any) -> None:
    if _RANKS[level] >= _least:
        line = msgspec.json.encode({"time": datetime.now(UTC), "level": level, "message": message, **facts})
        with suppress(OSError):  # a full disk or a closed pipe must not fail a move
            sys.stderr.buffer.write(line + b"\n")
            sys.stderr.buffer.flush()


def log_failure(message: str, error: BaseException, **facts: Any) -> None:
    """Says where it failed but not the exception's own words, which may quote cards or a token."""
    frames = traceback.extract_tb(error.__traceback__)
    trace = [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames]
    log("error", message, error=type(error).__name__, trace=trace, **facts)


class LibraryHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage().encode("ascii", "backslashreplace").decode()
        if record.exc_info and record.exc_info[1]:
            log_failure(message, record.exc_info[1], source=record.name)
        else:
            level = next((name for name, rank in _RANKS.items() if record.levelno <= rank), "error")
            log(level, message, source=record.name)
