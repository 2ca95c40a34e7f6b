"""What any game shows, whatever its status, from the hooks of its declaration."""

from collections.abc import Mapping
from functools import partial

from discord import ButtonStyle

from cogs.chat.posts import Board, Button, EndedBoard, Post, SidePost
from cogs.tables.boards import rounds
from cogs.tables.boards.lobby import lobby_board
from cogs.tables.boards.podium import Standings
from cogs.tables.controls import YES, TableAction, control, rematch_button
from cogs.tables.declaration import SomeGame
from cogs.tables.seats import message_names, owner_message_names
from language import Words
from sessions import stopping
from sessions.session import Session

_MOST_NAMED = 8


def board(game: SomeGame, session: Session, words: Words) -> Board:
    match session.table.status:
        case "lobby":
            return lobby_board(game, session, words)
        case "playing":
            own = game.playing_board(session, words)
            return rounds.playing(own, session, words, in_turns=game.can_wait)
        case "finished":
            return rounds.finished(game.finished_board(session, words), session, words)
        case "closed":
            line = words(f"closed.{session.table.closed_because}", game=game.title(words))
            post = Post(
                line + _who_ended_it(session, words), rows=[[rematch_button(session, words)]]
            )
            begun, ended = session.state is not None, EndedBoard(words("closed.last_board"))
            return Board(post, "closed/", keep_previous=begun, previous_ends_as=ended)


def _who_ended_it(session: Session, words: Words) -> str:
    table = session.table
    if table.closed_because not in ("stopped", "abandoned") or not table.ended_by:
        return ""
    names = owner_message_names(table, words)
    who = words.join([f"**{names[seat]}**" for seat in table.ended_by[:_MOST_NAMED]])
    return " " + words("closed.by", names=who + " …" * (len(table.ended_by) > _MOST_NAMED))


def side_posts(game: SomeGame, session: Session, words: Words) -> Mapping[str, SidePost]:
    """A vote to stop, and the game's own."""
    table = session.table
    if not table.is_open:
        return {}
    voters = stopping.votes(table)
    own = game.side_posts(session, words) if table.status == "playing" else {}
    own = {**own, **rounds.notice(session, words)}
    if not voters:
        return own
    names = message_names(table, words)
    line = words(
        "stop.vote",
        name=words.join([names[seat] for seat in voters]),
        game=game.title(words),
        count=max(1, stopping.votes_missing(session)),
    )
    agree = Button(
        control(TableAction.STOP, session, YES), words("stop.agree"), "🛑", ButtonStyle.danger
    )
    return {**own, "vote": SidePost(Post(line, rows=[[agree]]))}


def status(game: SomeGame, session: Session, words: Words) -> str:
    """One line on where the game stands."""
    if session.table.status == "playing":
        return game.playing_status(session, words)
    return words("table.in_lobby" if session.table.is_open else "refused.over")


def standings(game: SomeGame, session: Session, words: Words) -> Standings:
    texts, sprites = game.score_texts(session, words), game.podium_sprites(session)
    colours = game.podium_colours(session)
    return Standings(session.table, words, game.scores(session), texts, sprites, colours)


def podium_post(game: SomeGame, session: Session, words: Words, why: str, *extra: Button) -> Post:
    result, row = standings(game, session, words), [rematch_button(session, words), *extra]
    return Post(result.text(why), partial(result.picture, game.title(words)), [row])
