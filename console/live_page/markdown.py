"""Discord's markdown as HTML, in which everything that a person typed is escaped.

Discord's blocks go line by line, unlike CommonMark's, so markdown-it gets only what is in them.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

_FENCE = re.compile(r"\n?```(?:\w*\n)?(.+?)\n?```\n?", re.DOTALL)
_LINE_START = re.compile(r" *(?:(#{1,3}|-#|[-*]|\d{1,3}\.) +(?=\S))|(>) ")
_MENTION = re.compile(r"<(@|#)!?([0-9]{1,20})>")
_COMMAND = re.compile(r"<(/[\w -]{1,100}):[0-9]{1,20}>")
_TIME = re.compile(r"<t:(-?[0-9]{1,12})(?::([tTdDfFR]))?>")
_SPOILER = re.compile(r"\|\|(.+?)\|\|", re.DOTALL)
_DISCORD_LINK = re.compile(r"https://discord\.com/channels/[0-9]+/([0-9]+)(?:/([0-9]+))?")


def to_html(text: str, names: Mapping[str, str], unknown: str) -> str:
    """`names` is `Scene.names()`, and `unknown` stands in for a name that it lacks."""

    def inline(line: str) -> str:
        return "".join(_html(_PARSER.parseInline(line)[0].children or (), names, unknown))

    def blocks(part: str, *, quoted: bool = False) -> Iterator[str]:
        lines = [_split_marker(line, quoted) for line in part.split("\n")]
        for kind, run in groupby(lines, key=lambda line: "1." if line[0][-1:] == "." else line[0]):
            markers, rests = zip(*run, strict=True)
            if kind == ">":
                inner = "".join(blocks("\n".join(rests), quoted=True))
                yield f"<blockquote>{inner}</blockquote>"
            elif kind in ("-", "*", "1."):
                items = "".join(f"<li>{inline(rest)}</li>" for rest in rests)
                numbered = f'<ol start="{escape(markers[0][:-1])}">{items}</ol>'
                yield numbered if kind == "1." else f"<ul>{items}</ul>"
            elif kind:
                tag = "small" if kind == "-#" else f"h{len(kind)}"
                yield from (f"<{tag}>{inline(rest)}</{tag}>" for rest in rests)
            else:
                yield "<p>" + inline("\n".join(rests)) + "</p>"

    return "".join(
        f"<pre>{escape(part)}</pre>" if is_code % 2 else "".join(blocks(part))
        for is_code, part in enumerate(_FENCE.split(text))
        if part
    )


def _split_marker(line: str, quoted: bool) -> tuple[str, str]:
    found = _LINE_START.match(line)
    if not found or (quoted and found[2]):
        return "", line
    return found[1] or found[2], line[found.end() :]


def _html(tokens: Sequence[Token], names: Mapping[str, str], unknown: str) -> Iterator[str]:
    def name(key: str) -> str:
        return escape(names.get(key, key[0] + unknown))

    bare_link = False
    for token in tokens:
        if token.type == "link_close":
            bare_link = False
            yield "</a>"
        elif bare_link:
            continue
        elif token.type == "link_open":
            address = str(token.attrs["href"])
            if place := _DISCORD_LINK.fullmatch(address):
                bare_link = token.info == "auto"
                label = name(f"#{place[1]}") + (" › 💬" if place[2] else "")
                yield _link_to(place[1], place[2]) + (label if bare_link else "")
            else:
                yield f'<a href="{escape(address)}" target="_blank" rel="noopener noreferrer">'
        elif token.type == "mention" and token.content.startswith("#"):
            yield f"{_link_to(token.content[1:], None)}{name(token.content)}</a>"
        elif token.type in ("mention", "command"):
            label = name(token.content) if token.type == "mention" else escape(token.content)
            yield f'<span class="mention">{label}</span>'
        elif token.type == "time":
            yield f'<time data-at="{token.content}" data-style="{token.info}"></time>'
        elif token.type == "spoiler":
            hidden = _PARSER.parseInline(token.content)[0].children or ()
            inner = "".join(_html(hidden, names, unknown))
            yield f'<span class="spoiler" tabindex="0">{inner}</span>'
        elif token.type == "code_inline":
            yield f"<code>{escape(token.content)}</code>"
        elif token.nesting:
            tag = "u" if token.markup == "__" else token.tag
            yield f"<{tag}>" if token.nesting > 0 else f"</{tag}>"
        else:
            yield escape(token.content)


def _link_to(channel_id: str, message_id: str | None) -> str:
    return f'<a class="mention" href="#{channel_id}{f"/{message_id}" if message_id else ""}">'


def _discord_syntax(state: StateInline, silent: bool) -> bool:
    patterns = {"mention": _MENTION, "command": _COMMAND, "time": _TIME, "spoiler": _SPOILER}
    for kind, pattern in patterns.items():
        if found := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                token = state.push(kind, "", 0)
                token.content = found[1] + found[2] if kind == "mention" else found[1]
                token.info = (found[2] or "f") if kind == "time" else ""
            state.pos = found.end()
            return True
    return False


class _InlineParser(MarkdownIt):
    def __init__(self) -> None:
        super().__init__("zero", {"linkify": True})
        self.enable(
            ["escape", "backticks", "emphasis", "strikethrough", "link", "autolink", "linkify"]
        )
        self.inline.ruler.before("autolink", "discord", _discord_syntax)
        self.inline.add_terminator_char("|")
        self.linkify.set({"fuzzy_link": False, "fuzzy_email": False})  # type: ignore[union-attr]

    def validateLink(self, url: str) -> bool:
        return url.startswith(("https://", "http://"))


_PARSER = _InlineParser()
