"""Makes the simulated Discord grant the bot only what the real one would, for demo and tests."""

import discord
from simcord.backend import Backend, errors
from simcord.enums import ChannelType

from cogs.chat.access import INVITE_PERMISSIONS

_POSTING = (("send_messages",), ("send_messages_in_threads",))


def grant_only_the_invite(backend: Backend, guild_id: int) -> None:
    (own_role,) = backend.get_member(guild_id, backend.bot_user.id).role_ids
    backend.edit_role(guild_id, own_role, {"permissions": INVITE_PERMISSIONS.value})


def check_access_as_documented(backend: Backend) -> None:
    """Adds the rules for private threads, voice chats, uploads and a thread's creator."""
    require = backend.require_permissions

    def require_more(
        guild_id: int | None, user_id: int, channel_id: int | None, *names: str
    ) -> None:
        channel = backend.channels.get(channel_id or 0)
        if channel and guild_id and user_id == backend.bot_user.id:
            bits = backend.compute_permissions(guild_id, user_id, channel_id)
            granted = discord.Permissions(bits)
            request = backend.http_requests[-1]
            outside = user_id not in channel.thread_members and not granted.manage_threads
            if channel.type == ChannelType.PRIVATE_THREAD and outside:
                raise errors.missing_access()
            if channel.type == ChannelType.VOICE and not granted.connect:
                raise errors.missing_access()
            if names in _POSTING and (request.json or {}).get("attachments"):
                names += ("attach_files",)
            if channel.is_thread and names == ("manage_channels",):
                # A thread's creator may rename and archive it, but not delete it.
                own = channel.owner_id == user_id and request.method == "PATCH"
                names = () if own else ("manage_threads",)
        require(guild_id, user_id, channel_id, *names)

    backend.require_permissions = require_more  # type: ignore[method-assign]
