"""Keeping people's text as text in a message."""

import re

MESSAGE_LIMIT = 2000

_MARKUP = re.compile(r"[\\*_~|`<>\[\]#]|^[-+]|(?<=\S)[.:](?=\S)|:(?=\w)|(?<=^\d)\.", re.MULTILINE)
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """Shows as typed: no markdown, link, emoji code or mention comes alive."""
    escaped = _MARKUP.sub(lambda found: "\\" + found[0], _CONTROLS.sub("", text))
    return escaped.replace("@", "@\u200b")


def quoted(typed: str) -> str:
    """Something that a person typed, short enough to repeat back to them."""
    return plain(shorten(" ".join(typed.split()), 60))


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def split_message(text: str) -> list[str]:
    """Whole lines, in as few messages as hold them."""
    parts = [""]
    for line in text.splitlines():
        if len(parts[-1]) + len(line) >= MESSAGE_LIMIT:
            parts.append("")
        parts[-1] += shorten(line, MESSAGE_LIMIT - 1) + "\n"
    return [part.strip() for part in parts if part.strip()]


def message_link(guild_id: int, channel_id: int, message_id: int | None) -> str:
    channel = f"https://discord.com/channels/{guild_id}/{channel_id}"
    return f"{channel}/{message_id}" if message_id else channel
