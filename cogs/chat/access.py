"""Where the bot and a member may play, what a member can see, and why someone is refused."""

from collections.abc import Iterable
from enum import StrEnum

import discord
from cachetools import TTLCache

from cogs.chat.budget import Priority
from cogs.chat.channels import Channels
from cogs.chat.clock import BotClock
from cogs.chat.press import DISCORD_FAILURES, Press
from language import Words
from sessions.community.preferences import ServerSettings
from sessions.errors import Refused
from sessions.table import MINUTE

INVITE_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    create_public_threads=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    add_reactions=True,
    read_message_history=True,
)
ALWAYS_NEEDED = ("view_channel", "attach_files", "add_reactions", "read_message_history")
_FOR_A_THREAD = ("send_messages_in_threads", "create_public_threads")
MISSING_ACCESS, THREAD_LOCKED, UPLOADS_LIMITED = 50001, 160005, 400001


class Standing(StrEnum):
    """Whether somebody can see a channel."""

    SEES = "sees"
    SHUT_OUT = "shut_out"
    #: No longer in the server.
    GONE = "gone"
    UNKNOWN = "unknown"


class Sight:
    """Who can see which channel. Ask before showing anything from one channel in another."""

    def __init__(self, channels: Channels, clock: BotClock) -> None:
        self._channels = channels
        #: Discord's answers about what the cache lacks: archived threads, and threads' members.
        self._fetched: TTLCache[int, object] = TTLCache(4096, MINUTE, clock.now)
        self._members: TTLCache[tuple[int, int], bool] = TTLCache(4096, MINUTE, clock.now)

    async def can_see(
        self,
        press: Press,
        channel_id: int,
        parent_id: int | None = None,
        *,
        in_public: bool = False,
        may_ask: bool = True,
    ) -> bool:
        """Whether the presser can, or with `in_public` everybody who reads the press's channel.

        `parent_id` is for a thread that the bot opened. Other threads may cost a request, unless
        `may_ask` is off. In doubt the answer is no.
        """
        member = press.user
        if channel_id in (press.channel_id, getattr(channel_of(press), "parent_id", None)):
            return True
        if not isinstance(member, discord.Member):
            return False
        try:
            channel: object = member.guild.get_channel_or_thread(parent_id or channel_id)
            if channel is None and may_ask and not parent_id:
                channel = await self._fetch(channel_id)
            holder = channel.parent if isinstance(channel, discord.Thread) else channel
            if not isinstance(holder, discord.abc.GuildChannel):
                return False
            if in_public:
                return not is_private_thread(channel) and _is_open_to_all(holder)
            granted = holder.permissions_for(member)
            if granted.view_channel and is_private_thread(channel) and not granted.manage_threads:
                return may_ask and await self._is_member(channel, member.id)
        except DISCORD_FAILURES:
            return False
        return granted.view_channel

    async def standing_of(self, user_id: int, press: Press) -> Standing:
        """Whether somebody else can see the press's channel, as Discord says now.

        It takes a request, since no event tells of members, and a second for a private thread.
        There even a moderator counts only as a member, because a mention would add them to it.
        """
        channel = channel_of(press)
        holder = channel.parent if isinstance(channel, discord.Thread) else channel
        if not isinstance(holder, discord.abc.GuildChannel):
            return Standing.UNKNOWN
        client = self._channels.client(press.channel_id, Priority.REPLY)
        try:
            if (member := await client.member(holder.guild, user_id)) is None:
                return Standing.GONE
            sees = holder.permissions_for(member).view_channel
            if sees and isinstance(channel, discord.Thread) and channel.is_private():
                sees = await client.is_in_thread(channel, user_id)
        except DISCORD_FAILURES:
            return Standing.UNKNOWN
        return Standing.SEES if sees else Standing.SHUT_OUT

    async def _fetch(self, channel_id: int) -> object:
        if (channel := self._fetched.get(channel_id)) is None:
            client = self._channels.client(channel_id, Priority.REPLY)
            channel = self._fetched[channel_id] = await client.fetch() or False
        return channel

    async def _is_member(self, thread: object, user_id: int) -> bool:
        assert isinstance(thread, discord.Thread)
        if (found := self._members.get((thread.id, user_id))) is None:
            client = self._channels.client(thread.id, Priority.REPLY)
            found = self._members[thread.id, user_id] = await client.is_in_thread(thread, user_id)
        return found


def _is_open_to_all(channel: discord.abc.GuildChannel) -> bool:
    shut_out = any(each.view_channel is False for each in channel.overwrites.values())
    return channel.permissions_for(channel.guild.default_role).view_channel and not shut_out


def channel_of(press: Press) -> object:
    guild = press.user.guild if isinstance(press.user, discord.Member) else None
    told = press.interaction and press.interaction.channel
    return told or (guild and guild.get_channel_or_thread(press.channel_id))


def thread_parent(channel: object) -> discord.TextChannel | None:
    """Where a thread for a game started in this channel would go, if anywhere.

    The bot's threads are public, so there is none for a game started in a private thread.
    """
    if is_private_thread(channel):
        return None
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    if not isinstance(parent, discord.TextChannel) or parent.is_news():
        return None
    return parent


def can_open_thread(press: Press) -> bool:
    if press.interaction is None:
        return False
    allowed = press.interaction.app_permissions.create_public_threads
    return allowed and thread_parent(channel_of(press)) is not None


def needed_to_post(channel: object) -> list[str]:
    if isinstance(channel, discord.Thread):
        return ["view_channel", "send_messages_in_threads"]
    voice = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    return ["view_channel", "send_messages", *(["connect"] if voice else [])]


def lacking(needed: Iterable[str], channel: object, press: Press | None = None) -> list[str]:
    """Which of these permissions the bot lacks: by the press's word, or else by the cache's."""
    if press and press.interaction:
        granted = press.interaction.app_permissions
    else:
        granted = _cached_permissions(channel)
    return [name for name in dict.fromkeys(needed) if not getattr(granted, name)]


def lacking_to_post(channel: object) -> list[str] | None:
    """The permissions missing to post a picture in a text channel and find it again.

    None if the channel is gone, or its server is not to be had from this process.
    """
    if not isinstance(channel, discord.TextChannel) or channel.guild.unavailable:
        return None
    return lacking([*needed_to_post(channel), "attach_files", "read_message_history"], channel)


def may_post(channel: object) -> bool:
    """As far as the cache can tell."""
    unlocks = ["manage_threads"] if getattr(channel, "locked", False) else []
    return not lacking([*needed_to_post(channel), "attach_files", *unlocks], channel)


def may_use_threads(channel: discord.TextChannel) -> bool:
    return not lacking(_FOR_A_THREAD, channel)


def require_bot_in_server(press: Press, bot: discord.Client) -> None:
    """Added without the `bot` scope, an app has its commands but is no member."""
    if bot.is_ready() and bot.get_guild(press.guild_id) is None and bot.application_id:
        link = discord.utils.oauth_url(
            bot.application_id, permissions=INVITE_PERMISSIONS, guild=discord.Object(press.guild_id)
        )
        raise Refused("access.not_in_server", link=link)


def require_may_write(press: Press, channel: object, refusal: str = "access.member") -> None:
    """Discord checks a member's right to use a command, but not a button or a reaction."""
    if press.is_command:
        return
    granted = press.permissions if press.interaction else _cached_permissions(channel, press.user)
    locked = getattr(channel, "locked", False) and not granted.manage_threads
    needed = [*needed_to_post(channel), "use_application_commands"]
    if locked or not all(getattr(granted, name) for name in needed):
        raise Refused(refusal)


def require_allowed(
    press: Press, channel: object, settings: ServerSettings, bot: discord.Client
) -> None:
    """Refuse a start by this person in this channel. Channels that were deleted do not count."""
    require_bot_in_server(press, bot)
    require_may_write(press, channel)
    guild = bot.get_guild(press.guild_id)
    unknown = guild is None or guild.unavailable
    allowed = [id_ for id_ in settings.channels if unknown or bot.get_channel(id_)]
    if allowed and not {press.channel_id, getattr(channel, "parent_id", None)} & set(allowed):
        raise Refused("start.wrong_channel", channels=", ".join(f"<#{id_}>" for id_ in allowed))


async def require_permissions(
    press: Press, channel: object, channels: Channels, *, new_thread: bool
) -> None:
    """A token answers even where the bot may not post, so a first board proves nothing."""
    needed = [*ALWAYS_NEEDED, *(_FOR_A_THREAD if new_thread else needed_to_post(channel))]
    if missing := lacking(needed, channel, press):
        raise Refused("start.permissions", names=_named(missing, press.words), count=len(missing))
    if is_private_thread(channel) and not new_thread:
        client = channels.client(press.channel_id, Priority.REPLY)
        if not await client.has_access():
            raise Refused("access.private_thread", mention=_own_mention(channel))


def how_to_mend(code: int, missing: list[str], channel: object, words: Words) -> str | None:
    """For a request that Discord refused with this error code; None if the cause is unknown."""
    if code == UPLOADS_LIMITED:
        return words("access.uploads")
    if missing:
        return words("start.permissions", names=_named(missing, words), count=len(missing))
    if code == MISSING_ACCESS and is_private_thread(channel):
        return words("access.private_thread", mention=_own_mention(channel))
    if code == THREAD_LOCKED or getattr(channel, "locked", False):
        return words("access.locked")
    return None


def _cached_permissions(channel: object, member: object = None) -> discord.Permissions:
    """The bot's, or a member's. All if the cache cannot tell."""
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        member = member or channel.guild.me
        orphan = isinstance(channel, discord.Thread) and channel.parent is None
        if isinstance(member, discord.Member) and not orphan:
            return channel.permissions_for(member)
    return discord.Permissions.all()


def is_private_thread(channel: object) -> bool:
    return isinstance(channel, discord.Thread) and channel.is_private()


def _own_mention(thread: object) -> str:
    assert isinstance(thread, discord.Thread)
    return thread.guild.me.mention


def _named(permissions: list[str], words: Words) -> str:
    return words.join([f"**{words(f'permission.{name}')}**" for name in permissions])
