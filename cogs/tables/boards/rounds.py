"""What a table of a game night adds to any game's boards: the call, the limit and the way back."""

from dataclasses import replace

from discord import ButtonStyle

from cogs.chat.posts import Board, Button, Control, Post, SidePost
from cogs.chat.text import MESSAGE_LIMIT
from cogs.tables.seats import owner_message_names
from language import Words
from sessions.leagues.points import placings
from sessions.session import Session

_MOST_NAMED = 6


def playing(board: Board, session: Session, words: Words, *, in_turns: bool) -> Board:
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
        if in_turns:
            time = words.duration(table.pace.stand_in_after)
            line += " · " + words("night.table.move_time", time=time)
    if table.step and not (is_first or in_turns or table.paused):
        return board  # A race's card has a clock of its own.
    if is_first or not table.step:
        people = tuple(each.person.id for each in table.players if each.person and each.present)
        mentions = words.join([f"<@{each}>" for each in people])
        line = f"{words('night.table.call', mentions=mentions)}\n{line}"
        board = replace(board, called=people, silent=False) if is_first else board
    return _with_text(board, f"{line}\n{board.post.text}")


def finished(board: Board, session: Session, words: Words) -> Board:
    table, limit = session.table, session.table.round
    if limit is None or table.result is None:
        return board
    named = zip(owner_message_names(table, words), placings(table, table.result), strict=False)
    placed = sorted(named, key=lambda pair: -pair[1].points)
    points = " · ".join(
        words("night.table.no_move", name=name) if each.missed else f"{name} +{each.points}"
        for name, each in placed
    )
    lines = [words("night.table.points", points=points)] * (len(placed) <= _MOST_NAMED)
    key = "standings" if limit.is_last else "next_round"
    lines.append(words(f"night.table.{key}", channel=f"<#{table.parent_id}>"))
    if not limit.is_last and any(each.missed for _, each in placed):
        lines[-1] += " " + words("night.table.missed")
    # The way on is the next round, so a rematch must not look like it.
    rows = [[_unstressed(each) for each in row] for row in board.post.rows]
    board = replace(board, post=replace(board.post, rows=rows), reactions={})
    return _with_text(board, "\n".join([board.post.text, *lines]))


def notice(session: Session, words: Words) -> dict[str, SidePost]:
    """That the time is nearly up, or that the night is over."""
    if session.table.outlives_night:
        return {"no_night": SidePost(Post(words("night.table.outlives")))}
    limit = session.table.round
    if limit is None or not limit.warned or limit.time_up:
        return {}
    line = words("night.table.warning", when=f"<t:{int(limit.ends_at)}:R>")
    return {"round": SidePost(Post(line))}


def _unstressed(control: Control) -> Control:
    return replace(control, style=ButtonStyle.secondary) if isinstance(control, Button) else control


def _with_text(board: Board, text: str) -> Board:
    """The game's own text comes first if there is no room for both."""
    fits = len(text) <= MESSAGE_LIMIT
    return replace(board, post=replace(board.post, text=text)) if fits else board
