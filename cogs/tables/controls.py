"""The actions that every game has, and their buttons."""

from enum import StrEnum

from discord import ButtonStyle

from cogs.chat.posts import Action, Button
from language import Words
from sessions.session import Session


class TableAction(StrEnum):
    """The values travel in posted buttons, so they never change."""

    OPEN = "open"
    THREAD = "thread"
    HERE = "here"
    REMATCH = "rematch"
    JOIN = "join"
    UNJOIN = "unjoin"
    ADD = "add"
    REMOVE = "remove"
    HINTS = "hints"
    PAT = "pat"
    BEGIN = "begin"
    OPEN_SEATS = "open_seats"
    STOP = "stop"
    LEAVE = "leave"
    CANCEL = "cancel"
    DESCRIBE = "describe"
    RULES = "rules"
    WAY_ON = "way_on"
    ANOTHER = "another_table"


#: The argument of a button that answers a question with yes.
YES = "yes"
#: Where a game's lesson starts, if it has one.
LESSON = "lesson"
#: The `page` of the buttons that end a lesson, so that they do not offer it again.
LAST_PAGE = 99
LOBBY_REACTIONS = {"🐾": TableAction.JOIN, "🤖": TableAction.ADD, "▶️": TableAction.BEGIN}
PAT_REACTION = {"🐕": TableAction.PAT}
REMATCH_REACTION = {"🔁": TableAction.REMATCH}


def control(name: str, session: Session, argument: object = "") -> Action:
    """An action on this game, as it stands now."""
    return Action(session.table.kind, name, session.id, session.table.step, str(argument))


def describe_button(session: Session, words: Words) -> Button:
    return Button(control(TableAction.DESCRIBE, session), words("table.describe"), "💬")


def rematch_button(session: Session, words: Words) -> Button:
    again = control(TableAction.REMATCH, session)
    label = words("table.new_table" if session.state is None else "table.rematch")
    return Button(again, label, "🔁", ButtonStyle.primary)


def another_table_button(session: Session, words: Words) -> Button:
    another = control(TableAction.ANOTHER, session)
    return Button(another, words("lobby.another_table"), "🧵", ButtonStyle.primary)


def rules_button(kind: str, words: Words) -> Button:
    return Button(Action(kind, TableAction.RULES), words("table.rules"), "📖")
