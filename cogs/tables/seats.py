"""What to call whoever sits at a table."""

from collections.abc import Container
from dataclasses import replace

from cogs.chat.text import plain
from games.rules import Seat
from language import Words, language_for
from rendering.names import Name, mover_names, spoken_names, stand_in_for
from sessions.session import Session
from sessions.table import Person, Table


def owner_names(table: Table, words: Words) -> list[Name]:
    """Whose each seat is, whoever plays it."""
    robots = iter(Words(language_for(table.language or "")).items("table.computer_names"))
    names = []
    for player in table.players:
        if player.person:
            stood_in = player.level is not None
            names.append(Name(player.person.name, player.person.username, stood_in))
        else:
            name = words("table.forgotten") if player.forgotten else next(robots)
            names.append(Name(name, name, computer=player.level is not None))
    return names


def picture_names(table: Table, words: Words) -> list[Name]:
    """Who plays each seat: once a stand-in has moved, it goes by that."""
    return [
        stand_in_for(name, words)
        if player.stand_in_moved and player.level
        else replace(name, stood_in=player.stand_in_moved)
        for player, name in zip(table.players, owner_names(table, words), strict=True)
    ]


def past_names(table: Table, words: Words, stood_in: Container[Seat]) -> list[Name]:
    """Who played each seat at a time when stand-ins had these."""
    return [
        stand_in_for(name, words)
        if seat in stood_in
        else replace(name, computer=table.players[seat].is_computer)
        for seat, name in enumerate(owner_names(table, words))
    ]


def news_names(table: Table, words: Words) -> list[str]:
    """For a message: who made each seat's latest move."""
    return [plain(name) for name in mover_names(picture_names(table, words), words)]


def practice_names(you: Person, words: Words) -> list[Name]:
    """For a lesson or a puzzle: the person, and a computer."""
    rival = words.items("table.computer_names")[0]
    return [Name(you.name, you.username), Name(rival, rival, computer=True)]


def label_names(table: Table, words: Words) -> tuple[str, ...]:
    """For buttons and menus, which have no markup."""
    return spoken_names(picture_names(table, words), words)


def message_names(table: Table, words: Words) -> list[str]:
    return [plain(name) for name in label_names(table, words)]


def owner_message_names(table: Table, words: Words) -> list[str]:
    return [plain(name) for name in spoken_names(owner_names(table, words), words)]


def session_names(session: Session, words: Words) -> list[Name]:
    return picture_names(session.table, words)
