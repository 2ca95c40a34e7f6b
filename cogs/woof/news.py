"""What a public board tells: every move since a person last made one, and a tie's weeks."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import msgspec

from cogs.chat.posts import Board, Post
from cogs.tables.seats import message_names, news_names, session_names
from cogs.turns.boards import room_for_news
from cogs.woof.actions import WoofSession
from games.rules import IllegalMove, Seat
from games.woof import Move, State
from games.woof.model import Ended, Event, Tied
from games.woof.narration import last_moves, tell
from language import Words
from rendering import woof as pictures
from sessions.store import Store

#: Kept free for the warning of a last turn.
_ROOM_FOR_WARNING = 300


def news_lines(session: WoofSession, words: Words) -> list[str]:
    names, movers = message_names(session.table, words), news_names(session.table, words)
    events = last_moves(session.view(), _moves_to_tell(session))
    lines = [words.say(tell(event, names, movers)) for event in events]
    room = room_for_news(session, words) - _ROOM_FOR_WARNING
    while len(lines) > len(session.table.players) and len("\n".join(lines)) > room:
        del lines[0]
    return lines


async def with_all_news(session: WoofSession, store: Store) -> WoofSession:
    """At a large table, plans can make more moves in a row than a state remembers."""
    if session.state is None or not session.table.unattended:
        return session
    kept = sum(not isinstance(event, Tied | Ended) for event in session.state.recent)
    if _moves_to_tell(session) <= kept:
        return session
    events = await asyncio.to_thread(_events, session, *await store.history(session))
    if not events:
        return session
    return replace(session, state=msgspec.structs.replace(session.state, recent=events))


def after_any_tie(
    session: WoofSession, words: Words, board_of: Callable[[WoofSession], Board]
) -> Board:
    """A deciding game's keys name its deal, so that its first board is fresh, under the tie."""
    view, shown = session.view(), session.shown
    # A board that was posted without that name keeps its key until the next move.
    if not view.ties or shown.key.startswith(f"play/{session.turn}/"):
        return board_of(session)
    deal, tie = f"deal{len(view.ties)}/", view.ties[-1]
    unnamed = msgspec.structs.replace(shown, key=shown.key.removeprefix(deal))
    board = board_of(replace(session, shown=unnamed))
    board = replace(board, key=deal + board.key)
    if shown.key.startswith(deal) or tie not in view.recent:
        return board
    picture = partial(pictures.tied_weeks, view, session_names(session, words), words)
    return replace(board, prelude=Post(words("woof.tied_weeks"), picture))


def _moves_to_tell(session: WoofSession) -> int:
    table, playing = session.table, session.position.playing
    watched = any(table.players[seat].level is None for seat in playing)
    return max(len(playing), table.unattended + 1 if watched else 0)


def _events(
    session: WoofSession, state: State, moves: list[tuple[Seat, Move]]
) -> tuple[Event, ...]:
    """None if the log does not lead to the stored position."""
    game, noted = session.game, dict(session.table.ranked_last_since)
    events: list[Event] = []
    last: tuple[Seat, ...] = ()
    for step, (seat, move) in enumerate(moves[: session.table.step], 1):
        last = noted.get(step, last)
        try:
            state, happened = game.apply(game.told(state, last), seat, move)
        except IllegalMove:
            return ()
        events += happened
    return tuple(events) if game.told(state, ()) == session.state else ()
