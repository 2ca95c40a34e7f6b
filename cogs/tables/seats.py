"""What to call whoever sits at a table."""

from cogs.chat.text import plain
from language import Words
from rendering.names import Name, spoken_names
from sessions.session import Session
from sessions.table import Person, Table


def picture_names(table: Table, words: Words) -> list[Name]:
    robots = iter(words("table.computer_names").split(", "))
    names = []
    for player in table.players:
        if player.person:
            stood_in = player.level is not None
            names.append(Name(player.person.name, player.person.username, stood_in))
        else:
            name = words("table.forgotten") if player.forgotten else next(robots)
            names.append(Name(name, name, computer=player.level is not None))
    return names


def practice_names(you: Person, words: Words) -> list[Name]:
    """For a lesson or a puzzle: the person, and a computer."""
    rival = words("table.computer_names").split(", ")[0]
    return [Name(you.name, you.username), Name(rival, rival, computer=True)]


def label_names(table: Table, words: Words) -> tuple[str, ...]:
    """For buttons and menus, which have no markup."""
    return spoken_names(picture_names(table, words), words)


def message_names(table: Table, words: Words) -> list[str]:
    return [plain(name) for name in label_names(table, words)]


def session_names(session: Session, words: Words) -> list[Name]:
    return picture_names(session.table, words)
