"""Telling which game a message belongs to, and which messages a restore has left dead."""

from collections.abc import Collection
from contextlib import suppress

import discord

from cogs.chat.channels import custom_ids
from cogs.chat.delivery import Outbox
from cogs.chat.posts import Action
from sessions.files.restored import lost_board
from sessions.posts import posts_of, replace_posts
from sessions.session import Session
from sessions.store import Store


def games_of(message: discord.Message) -> set[int]:
    actions = map(Action.parse, custom_ids(message))
    return {action.game_id for action in actions if action and action.game_id}


async def delete_dead(
    store: Store, outbox: Outbox, session: Session, live: Collection[int | None]
) -> None:
    """A restored game's former boards and side posts, and those of lost games in its channel."""
    shown = session.shown
    side_posts = [row for row in await posts_of(store.database, session.id) if row.name]
    noted = (row.message_id for row in side_posts if not row.is_on_its_way)
    dead = {shown.message_id, lost_board(shown.key), *noted}
    with suppress(discord.Forbidden):
        since, above_dead = shown.message_id or 0, False
        for message in await outbox.channel.own_messages_after(since, since):
            if above_dead and _is_last_board(message):
                dead.add(message.id)
                continue
            for game_id in games_of(message):
                if game_id == session.id or not await store.is_in(game_id, session.table.guild_id):
                    dead.add(message.id)
            above_dead = message.id in dead
    # The oldest goes first, since a last board is known only by the ending below it.
    await outbox.delete(filter(None, dead - {*live}))
    await replace_posts(store.database, session.id, side_posts)


def _is_last_board(message: discord.Message) -> bool:
    """What stands above a game's ending has no controls that would name the game."""
    return not message.components and bool(message.attachments or message.edited_at)
