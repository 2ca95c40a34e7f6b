"""What a table of a game night adds to any game's boards: the call, the limit and the way back."""

from dataclasses import replace

from cogs.chat.posts import Board, Post, SidePost
from cogs.chat.text import MESSAGE_LIMIT
from language import Words
from sessions.session import Session


def playing(board: Board, session: Session, words: Words) -> Board:
    """A thread's first board calls everybody at the table, which also adds them to the thread."""
    table, limit = session.table, session.table.round
    if limit is None:
        return board
    title = words("night.round", number=limit.number, rounds=limit.rounds)
    when, is_first = f"<t:{int(limit.ends_at)}:R>", session.shown.message_id is None
    if limit.time_up:
        line = words("night.table.last_turns")
    else:
        line = words("night.table.limit", round=title, when=when)
    if is_first or not table.step:
        people = tuple(each.person.id for each in table.players if each.person and each.present)
        mentions = words.join([f"<@{each}>" for each in people])
        line = f"{words('night.table.call', mentions=mentions)}\n{line}"
        board = replace(board, called=people, silent=False) if is_first else board
    return _with_text(board, f"{line}\n{board.post.text}")


def finished(board: Board, session: Session, words: Words) -> Board:
    limit = session.table.round
    if limit is None:
        return board
    key = "standings" if limit.number == limit.rounds else "next_round"
    line = words(f"night.table.{key}", channel=f"<#{session.table.parent_id}>")
    return _with_text(board, f"{board.post.text}\n{line}")


def warning(session: Session, words: Words) -> dict[str, SidePost]:
    limit = session.table.round
    if limit is None or not limit.warned or limit.time_up:
        return {}
    line = words("night.table.warning", when=f"<t:{int(limit.ends_at)}:R>")
    return {"round": SidePost(Post(line))}


def _with_text(board: Board, text: str) -> Board:
    """The game's own text comes first if there is no room for both."""
    fits = len(text) <= MESSAGE_LIMIT
    return replace(board, post=replace(board.post, text=text)) if fits else board
