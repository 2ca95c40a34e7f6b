"""Where the simulated Discord's permissions differ from those in Discord's documentation."""

import discord
from simcord.backend import errors
from simcord.enums import ChannelType

from bot import INVITE_PERMISSIONS

POSTING = (("send_messages",), ("send_messages_in_threads",))


def be_like_discord(backend):
    create_guild, require = backend.create_guild, backend.require_permissions

    def create_with_the_invite(*arguments, **settings):
        guild = create_guild(*arguments, **settings)
        (own,) = guild.members[backend.bot_user.id].role_ids
        backend.edit_role(guild.id, own, {"permissions": INVITE_PERMISSIONS.value})
        return guild

    def require_as_documented(guild_id, user_id, channel_id, *names):
        channel = backend.channels.get(channel_id)
        if channel and guild_id and user_id == backend.bot_user.id:
            granted = discord.Permissions(
                backend.compute_permissions(guild_id, user_id, channel_id)
            )
            outside = user_id not in channel.thread_members and not granted.manage_threads
            if channel.type == ChannelType.PRIVATE_THREAD and outside:
                raise errors.missing_access()
            if channel.type == ChannelType.VOICE and not granted.connect:
                raise errors.missing_access()
            if names in POSTING and (backend.http_requests[-1].json or {}).get("attachments"):
                names += ("attach_files",)
            if channel.is_thread and names == ("manage_channels",):
                # A thread's creator may rename and archive it, but not delete it.
                own = channel.owner_id == user_id and backend.http_requests[-1].method == "PATCH"
                names = () if own else ("manage_threads",)
        require(guild_id, user_id, channel_id, *names)

    backend.create_guild, backend.require_permissions = (
        create_with_the_invite,
        require_as_documented,
    )
