"""The log: a line of JSON for each entry, or plain lines for a terminal. It holds no secret.

gunicorn's master imports this before gevent has patched, so it imports nothing of the service.
"""

import logging
import os
import re
import select
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any, TextIO

import msgspec

from mus.rules.refusal import Refusal

FORMATS = ("json", "text")
LEVELS = ("debug", "info", "warning", "error")
REPEAT_SECONDS = 10

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

_TOKEN = re.compile(r"(?<=/enter/)[^\s'\"]+|(?<=token=)[^\s&'\"]+|_[a-z2-7]{32}")
# Any other exception may quote what it choked on, and that may be a hand.
_QUOTABLE = (OSError, ImportError, NameError, AttributeError, TypeError)
_OWN_QUOTABLE = ("BrokenHistory",)


@contextmanager
def on_behalf_of(request: str | None) -> Iterator[None]:
    before = request_id.set(request)
    try:
        yield
    finally:
        request_id.reset(before)


def chosen(environment: Mapping[str, str], *, terminal: bool = False) -> tuple[str, str]:
    """Read the log's format and level. On a terminal the defaults are text, and only trouble."""
    return (
        _one_of(environment, "MUS_LOG_FORMAT", FORMATS, "text" if terminal else "json"),
        _one_of(environment, "MUS_LOG_LEVEL", LEVELS, "warning" if terminal else "info"),
    )


def start_logging(environment: Mapping[str, str] = os.environ) -> None:
    style, level = chosen(environment, terminal=sys.stderr.isatty())
    handler = Unblocking(sys.stderr)
    handler.setFormatter(LineFormatter(style, environment.get("MUS_ADMIN_TOKEN")))
    handler.addFilter(Repeats())
    # Libraries stay at warnings: below that they quote requests and messages.
    logging.basicConfig(handlers=[handler], level=max(_number(level), logging.WARNING), force=True)
    logging.getLogger("mus").setLevel(_number(level))
    logging.captureWarnings(True)
    logging.logThreads = logging.logMultiprocessing = False


class LineFormatter(logging.Formatter):
    """Writes JSON or text, without tokens. `extra={"facts": {...}}` adds keys to an entry."""

    def __init__(self, style: str, admin_token: str | None = None) -> None:
        super().__init__()
        self._as_json = style == "json"
        self._admin_token = admin_token

    def format(self, record: logging.LogRecord) -> str:
        facts: dict[str, Any] = {"message": record.getMessage(), **getattr(record, "facts", {})}
        if request := request_id.get():
            facts["request_id"] = request
        if record.exc_info and record.exc_info[1]:
            facts["error"] = _describe(record.exc_info[1])
        facts = {key: self._scrub(v) if isinstance(v, str) else v for key, v in facts.items()}
        return _json(record, facts) if self._as_json else _text(record, facts)

    def _scrub(self, text: str) -> str:
        if self._admin_token:
            text = text.replace(self._admin_token, "-")
        return _TOKEN.sub("-", text)


class Repeats(logging.Filter):
    """Drops a warning that has just been written, as an outage repeats it many times a second."""

    def __init__(self) -> None:
        super().__init__()
        self._last: dict[tuple[str, int], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno != logging.WARNING:
            return True
        place = (record.pathname, record.lineno)
        if 0 <= record.created - self._last.get(place, 0) < REPEAT_SECONDS:
            return False
        self._last[place] = record.created
        return True


class Unblocking(logging.Handler):
    """Drops entries while nobody reads the log: a paused terminal must not stop the play."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__()
        self._stream = stream
        self._may_block = not stream.seekable()
        self._dropped = 0

    def emit(self, record: logging.LogRecord) -> None:
        try:
            if self._may_block and not select.select([], [self._stream], [], 0)[1]:
                self._dropped += 1
                return
            if self._dropped:
                record.facts = {**getattr(record, "facts", {}), "dropped_before": self._dropped}
                self._dropped = 0
            self._stream.write(self.format(record) + "\n")
            self._stream.flush()
        except OSError:
            self._dropped += 1


def _json(record: logging.LogRecord, facts: dict[str, Any]) -> str:
    entry = {
        "time": datetime.fromtimestamp(record.created, UTC),
        "level": record.levelname.lower(),
        "logger": record.name,
        "process": record.process,
    }
    return msgspec.json.encode(entry | facts, enc_hook=str).decode()


def _text(record: logging.LogRecord, facts: dict[str, Any]) -> str:
    time = datetime.fromtimestamp(record.created).astimezone()
    message, error = facts.pop("message"), facts.pop("error", None)
    words = [f"{time:%H:%M:%S}", record.levelname.lower(), " ".join(message.split())]
    line = " ".join([*words, *(f"{key}={value!r}" for key, value in facts.items())])
    return f"{line}\n{error}" if error else line


def _describe(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, Refusal):
        name += f": {error.code}"
    elif isinstance(error, _QUOTABLE) or name in _OWN_QUOTABLE:
        name += f": {error}"
    earlier = f"{_describe(error.__cause__)}\n" if error.__cause__ else ""
    return earlier + "".join(traceback.format_tb(error.__traceback__)) + name


def _number(level: str) -> int:
    return logging.getLevelNamesMapping()[level.upper()]


def _one_of(environment: Mapping[str, str], name: str, choices: tuple[str, ...], usual: str) -> str:
    given = environment.get(name, "").strip().lower() or usual
    if given not in choices:
        raise Refusal(
            "setting_invalid",
            "{name} must be one of: {choices}",
            name=name,
            choices=", ".join(choices),
        )
    return given
