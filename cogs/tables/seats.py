"""What to call whoever sits at a table."""

from collections.abc import Callable

from cogs.chat.text import plain
from language import Words
from rendering.names import Name, spoken_names
from sessions.session import Session
from sessions.table import Person, Player, Table


def owner_names(table: Table, words: Words) -> list[Name]:
    """Whose each seat is, whoever plays it."""
    robots = iter(words.items("table.computer_names"))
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
    return _with_stand_ins(table, words, lambda p: p.stand_in_moved and p.level is not None)


def news_names(table: Table, words: Words) -> list[str]:
    """For a message: who made each seat's latest move."""
    names = _with_stand_ins(table, words, lambda player: player.stand_in_moved)
    return [plain(name) for name in spoken_names(names, words)]


def _with_stand_ins(table: Table, words: Words, stood_in: Callable[[Player], bool]) -> list[Name]:
    names = owner_names(table, words)
    for seat, player in enumerate(table.players):
        if stood_in(player):
            own = names[seat]
            labels = (words("table.stand_in", name=name) for name in (own.display, own.username))
            names[seat] = Name(next(labels), next(labels), computer=True)
    return names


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
