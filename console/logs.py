"""Logging that cannot show the token, or a proxy's password."""

import logging
import re
import sys
import threading
from types import TracebackType

HIDDEN = "[token hidden]"
# Any bot's token, and the short-lived ones in the addresses of interaction replies.
_TOKENS = re.compile(
    r"[\w-]{23,}\.[\w-]{6,7}\.[\w-]{27,}|(?P<route>/(?:webhooks|interactions)/\d+/)[\w.-]+"
)
# aiohttp's errors quote the proxy's address, and the headers that were sent to it.
_LOGIN_IN_ADDRESS = re.compile(r"(?<=://)[^/\s]+@")
_LOGIN_IN_HEADER = re.compile(r"(?i)(Proxy-Authorization\W+Basic )[\w+/=]+")


def redact(text: str, token: str = "") -> str:
    if token:
        text = text.replace(token, HIDDEN)
    text = _LOGIN_IN_HEADER.sub(r"\1[hidden]", _LOGIN_IN_ADDRESS.sub("", text))
    return _TOKENS.sub(lambda match: (match["route"] or "") + HIDDEN, text)


class RedactingFormatter(logging.Formatter):
    """Hides tokens in the finished line, so that arguments and tracebacks are covered too."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record), self._token)


def start_logging(level: str, token: str = "") -> None:
    """Send the log, warnings and uncaught errors to standard error."""
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(token))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    logging.captureWarnings(True)
    # logging's own report of a bad call would print its arguments past the formatter.
    logging.raiseExceptions = False
    # At DEBUG these would write out people's messages and hidden hands.
    for library in ("discord", "aiosqlite", "PIL", "filelock", "asyncio"):
        logging.getLogger(library).setLevel(max(logging.INFO, logging.root.level))
    # discord.py announces each login, and that it has no voice support.
    logging.getLogger("discord.client").addFilter(_is_worth_reading)
    sys.excepthook = _log_uncaught
    threading.excepthook = lambda hook: _log_uncaught(
        hook.exc_type, hook.exc_value or hook.exc_type(), hook.exc_traceback
    )


def _is_worth_reading(record: logging.LogRecord) -> bool:
    return record.levelno > logging.INFO and "voice will NOT" not in str(record.msg)


def _log_uncaught(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    logging.getLogger("barkade").critical("Unexpected error", exc_info=(kind, error, trace))
