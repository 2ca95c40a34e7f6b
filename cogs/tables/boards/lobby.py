"""How a lobby looks."""

from functools import partial

from discord import ButtonStyle

from cogs.chat.posts import Board, Button, Post
from cogs.chat.text import plain
from cogs.tables.controls import (
    LOBBY_REACTIONS,
    PAT_REACTION,
    TableAction,
    another_table_button,
    control,
)
from cogs.tables.declaration import SomeGame
from cogs.tables.finding.buttons import call_me_button, call_players_button
from cogs.tables.finding.vacancies import LOBBY
from cogs.tables.seats import message_names, picture_names
from language import Words
from rendering.lobbies import lobby as lobby_picture
from rendering.names import Name
from sessions.community.call_list import Venue
from sessions.lobby import has_free_seat
from sessions.results import unrated_by_setup
from sessions.session import EXPIRE, Session
from sessions.table import Table


def lobby_board(
    game: SomeGame, session: Session, words: Words, *, cards: int = 0, pitch: str | None = None
) -> Board:
    """`cards` is how many a race is set for. `pitch` takes the place of the game's own."""
    table = session.table
    reactions = {"🐾": TableAction.JOIN} if table.awaited else {**LOBBY_REACTIONS}
    if _may_pat(game, table):
        reactions |= PAT_REACTION
    names = picture_names(table, words)
    guest = table.invited
    invited = (
        Name(guest.name, guest.username) if guest and table.seat_of(guest.id) is None else None
    )
    kept = [seat for seat, player in enumerate(table.players) if player.awaited]
    picture = partial(
        lobby_picture,
        game.kind,
        names,
        _seats(table),
        words,
        game.look,
        invited,
        folded=table.options.party,
        kept=kept,
    )
    post = Post(_text(game, session, words, cards, pitch), picture, _rows(game, session, words))
    key = f"{LOBBY}/{table.calls}/" if table.calls else f"{LOBBY}/"
    calls = tuple(person.id for person in table.awaited)
    return Board(post, key, reactions, calls)


def _seats(table: Table) -> int:
    """A challenge or a rematch has no seat for anybody else."""
    return len(table.players) + (table.invited is not None) if table.awaited else table.most


def _may_pat(game: SomeGame, table: Table) -> bool:
    return game.patting_starts and not any(player.starts for player in table.players)


def _text(game: SomeGame, session: Session, words: Words, cards: int, pitch: str | None) -> str:
    table = session.table
    names = message_names(table, words)
    lines = [f"## {game.title(words)}", pitch or words(f"games.{game.kind}.pitch")]
    if table.invited:
        lines.append(words("lobby.challenge", name=names[0], mention=f"<@{table.invited.id}>"))
    elif table.awaited:
        host, mentions = (
            table.seat_of(table.host_id or 0),
            [f"<@{each.id}>" for each in table.awaited],
        )
        lines.append(words("lobby.rematch", name=names[host or 0], mentions=words.join(mentions)))
    elif len(names) < table.fewest:
        lines.append(words("lobby.waiting", count=table.fewest - len(names)))
    else:
        lines.append(words("lobby.ready" if has_free_seat(table) else "lobby.ready_and_full"))
    for person in table.awaited:
        if absence := table.absence_of(person.id):
            when = f"<t:{int(absence[1])}:f>"
            lines.append(words("lobby.is_away", name=plain(person.name), when=when))
    seated = [name for name, player in zip(names, table.players, strict=True) if not player.awaited]
    most = _seats(table)
    lines.append(words("lobby.seated", names=words.join(seated), taken=len(seated), most=most))
    missed = unrated_by_setup(table, cards)
    rated = missed is None
    starters = [name for name, player in zip(names, table.players, strict=True) if player.starts]
    if starters:
        lines.append(words("lobby.goes_first", name=starters[0]))
    elif rated and table.invited and table.starter_id == table.invited.id:
        lines.append(words("lobby.patted_back", name=plain(table.invited.name)))
    elif game.patting_starts and table.starter_id is None:
        key = "challenger_may_pat" if rated and table.invited else "pat_to_start"
        lines.append(words(f"lobby.{key}", name=names[0]))
    elif game.patting_starts:
        seat = table.seat_of(table.starter_id or 0)
        guest = plain(table.invited.name) if table.invited else ""
        lines.append(words("lobby.patted", name=guest if seat is None else names[seat]))
    facts = [
        *game.lobby_facts(table, words),
        words("lobby.rated" if rated else f"lobby.unrated.{missed}"),
        words("lobby.expires", when=f"<t:{int(table.deadlines[EXPIRE])}:R>"),
    ]
    return "\n".join([*lines, "-# " + " · ".join(facts)])


def _rows(game: SomeGame, session: Session, words: Words) -> list[list[Button]]:
    table = session.table

    def button(
        name: str, key: str, emoji: str, style: ButtonStyle = ButtonStyle.secondary
    ) -> Button:
        return Button(control(name, session), words(f"lobby.{key}"), emoji, style)

    if table.invited:
        first = [
            button(TableAction.JOIN, "accept", "🐾", ButtonStyle.success),
            button(TableAction.UNJOIN, "decline", "🚪"),
        ]
    elif table.awaited:
        answers = [
            button(TableAction.JOIN, "join", "🐾", ButtonStyle.success),
            button(TableAction.UNJOIN, "decline", "🚪"),
        ]
        hosts = [button(TableAction.OPEN_SEATS, "open_seats", "🔓")]
        if len(table.players) - len(table.awaited) >= table.fewest:
            hosts.append(button(TableAction.BEGIN, "start_without", "▶️"))
        return [answers, hosts]
    else:
        first = [
            button(TableAction.JOIN, "join", "🐾", ButtonStyle.primary),
            button(TableAction.ADD, "add_computer", "🤖"),
            button(TableAction.BEGIN, "start", "▶️", ButtonStyle.success),
        ]
    second = [button(TableAction.PAT, "pat", "🐕")] if _may_pat(game, table) else []
    if any(player.person is None for player in table.players):
        second.append(button(TableAction.REMOVE, "remove_computer", "➖"))
    elif game.has_hints:
        switch = "off" if table.options.hints else "on"
        label = words(f"lobby.hints_{switch}")
        second.append(Button(control(TableAction.HINTS, session, switch), label, "💡"))
    if table.invited:
        return [first, [*second, *game.lesson_buttons(words)]]
    # Each row fits one line of a phone.
    last = [*game.lesson_buttons(words), button(TableAction.UNJOIN, "leave", "🚪")]
    return [first, _finding_players(session, words), second, last]


def _finding_players(session: Session, words: Words) -> list[Button]:
    table = session.table
    call = call_players_button(Venue(LOBBY, session.id), words)
    more = call if has_free_seat(table) else another_table_button(session, words)
    return [call_me_button(table.kind, words), more]
