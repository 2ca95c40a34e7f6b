"""All that a call needs to know of the lobby or the sign-up that it is for."""

from collections.abc import Awaitable, Callable, Collection, Mapping
from typing import NamedTuple, TypeAlias

from cogs.chat.posts import Action
from cogs.tables.controls import TableAction, control
from sessions.errors import NoSuchGame
from sessions.lobby import has_free_seat
from sessions.store import Store

#: The source of a venue that is a game's lobby, and how the key of a lobby's board begins.
LOBBY = "lobby"


class Vacancy(NamedTuple):
    guild_id: int
    channel_id: int
    topic: str
    #: Those who are in already. Only they may call, and they are not called.
    seated: Collection[int]
    join: Action
    message_id: int | None
    language: str | None


#: For each source: what finds a venue's vacancy by its ID, or None once nobody more can join.
Vacancies: TypeAlias = Mapping[str, Callable[[int], Awaitable[Vacancy | None]]]


async def lobby_vacancy(store: Store, game_id: int) -> Vacancy | None:
    try:
        session = await store.load(game_id)
    except NoSuchGame:
        return None
    table = session.table
    if table.status != "lobby" or not has_free_seat(table):
        return None
    return Vacancy(
        table.guild_id,
        table.channel_id,
        table.kind,
        [player.person.id for player in table.players if player.person],
        control(TableAction.JOIN, session),
        session.shown.message_id,
        table.language,
    )
