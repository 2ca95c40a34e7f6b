"""Telling which game a message belongs to, and which messages a restore has left dead."""

from contextlib import suppress

import discord

from cogs.chat.channels import ChannelClient
from cogs.chat.posts import Action
from sessions.files.restored import lost_board
from sessions.posts import drop_posts, posts_of
from sessions.session import Session
from sessions.store import Store


def games_of(message: discord.Message) -> set[int]:
    controls = (item for row in message.components for item in getattr(row, "children", ()))
    actions = (Action.parse(getattr(item, "custom_id", None) or "") for item in controls)
    return {action.game_id for action in actions if action and action.game_id}


async def delete_dead(
    store: Store, channel: ChannelClient, session: Session, live: set[int | None]
) -> None:
    """A restored game's former boards and side posts, and those of lost games in its channel."""
    shown = session.shown
    side_posts = [row for row in await posts_of(store.database, session.id) if row.name]
    dead = {shown.message_id, lost_board(shown.key), *(row.message_id for row in side_posts)}
    with suppress(discord.Forbidden):
        since = shown.message_id or 0
        for message in await channel.own_messages_after(since, since):
            for game_id in games_of(message):
                if game_id == session.id or not await store.is_in(game_id, session.table.guild_id):
                    dead.add(message.id)
    for message_id in filter(None, dead - live):
        await channel.delete(message_id)
    await drop_posts(store.database, side_posts)
