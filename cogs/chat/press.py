"""One thing that a person did (a command, a button, a menu or a reaction), and our answer."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

import aiohttp
import discord

from cogs.chat.budget import Priority
from cogs.chat.painter import Painted, Painter
from cogs.chat.posts import Action, Post
from language import Words
from sessions.table import MINUTE, Person

log = logging.getLogger(__name__)

#: What a request raises when Discord or the network fails.
DISCORD_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
#: An interaction's token lasts fifteen minutes.
TOKEN_GOOD_FOR = 14 * MINUTE


class Press:
    """A reaction has no interaction, so whatever it would be told is dropped.

    No method raises if Discord fails: by then the move is saved, and its board must still go out.
    No picture goes in the first response, where a slow upload would cost the token.
    """

    def __init__(
        self,
        painter: Painter,
        user: discord.User | discord.Member,
        guild_id: int,
        channel_id: int,
        interaction: discord.Interaction | None = None,
    ) -> None:
        self.user = user
        self.person = Person(user.id, user.display_name, user.name)
        self.guild_id = guild_id
        self.channel_id = channel_id
        self.interaction = interaction
        #: The person's own language, for private answers.
        self.words = Words()
        self.game_id = 0
        #: The moment of the game that the control was made for; None for a command.
        self.step: int | None = None
        self.argument = ""
        self.page = 0
        self._painter = painter
        self._answering = asyncio.Lock()
        self._acknowledged = interaction is None
        #: Once our first answer is a message of its own, the token edits that, not the pressed one.
        self._can_rewrite = True
        #: Discord has taken a first answer that leaves the token on the pressed message.
        self.holds_message = False
        #: Our first answer says "thinking", and the next thing told takes its place.
        self._thinking = False
        #: Edits the message that was told last.
        self._edit_told: Callable[..., Awaitable[object]] | None = None
        #: The last private message that the answer stands in, and by ID what deletes each of them.
        self.private_id: int | None = None
        self._delete_private: dict[int | None, Callable[[], Awaitable[object]]] = {}
        #: Whether the person has been shown anything more than "thinking".
        self.answered = False

    def aim(self, action: Action) -> None:
        self.game_id, self.step, self.argument = action.game_id, action.step, action.argument
        # Controls from release 1.0.0 have their page in the step's place.
        self.page = action.page or (0 if action.game_id else action.step)

    @property
    def values(self) -> list[str]:
        """What was chosen in a menu."""
        values = dict(self.interaction.data or {}).get("values") if self.interaction else None
        return values if isinstance(values, list) else []

    @property
    def choice(self) -> str:
        """The menu's choice or the button's argument, so that one handler can serve both."""
        return next(iter(self.values), self.argument)

    @property
    def message(self) -> discord.Message | None:
        return self.interaction.message if self.interaction else None

    @property
    def is_command(self) -> bool:
        return self.interaction is not None and self.message is None

    @property
    def on_private_message(self) -> bool:
        return self.message is not None and self.message.flags.ephemeral

    @property
    def permissions(self) -> discord.Permissions:
        return self.interaction.permissions if self.interaction else discord.Permissions.none()

    @property
    def has_token(self) -> bool:
        if self.interaction is None:
            return False
        age = discord.utils.utcnow() - self.interaction.created_at
        return age.total_seconds() < TOKEN_GOOD_FOR

    @property
    def can_rewrite(self) -> bool:
        return self._can_rewrite and self.has_token

    async def acknowledge(self, *, thinking: bool = False) -> None:
        """Stop Discord's three-second clock. With `thinking`, only `tell` may follow."""
        async with self._answering:
            if self.interaction and not self._acknowledged:
                defer = self.interaction.response.defer
                thinking = thinking or self.is_command
                self._can_rewrite, self._thinking = not thinking, thinking
                taken = await self._attempt(lambda: defer(ephemeral=True, thinking=thinking))
                self._can_rewrite = self.holds_message = taken is not None and not thinking

    @asynccontextmanager
    async def acknowledging(self) -> AsyncIterator[None]:
        """Acknowledge a button or a menu while the block runs. A command keeps its first answer."""
        if self.is_command or self._acknowledged:
            yield
            return
        acknowledging = asyncio.create_task(self.acknowledge())
        try:
            yield
        except asyncio.CancelledError:
            acknowledging.cancel()
            raise
        finally:
            await acknowledging

    async def tell(self, post: Post | str, *, in_public: bool = False) -> bool:
        """A new message that only this person sees, unless it is `in_public`. False if lost."""
        if self.interaction is None:
            return False
        painted = await self._paint(post)
        async with self._answering:
            sent = await self._send(self.interaction, painted, in_public)
            # Not in public, where a send that timed out may have gone through.
            if not sent and painted.picture and not in_public:
                sent = await self._send(self.interaction, painted.without_picture, in_public)
            self.answered = True
        return sent

    async def replace(self, post: Post | str) -> None:
        """Rewrite the private message that was pressed. A public one is never touched."""
        if not self.on_private_message:
            await self.tell(post)
            return
        painted = await self._paint(post)
        done = await self.rewrite(painted)
        if not done and painted.picture:
            done = await self.rewrite(painted.without_picture)
        if done and self.interaction and self.message:
            self.private_id = self.message.id
            self._delete_private[self.private_id] = self.interaction.delete_original_response

    async def update(self, post: Post | str) -> None:
        """`replace`, for an answer that comes in stages: each takes the place of the last."""
        if (edit := self._edit_told) is None:
            await self.replace(post)
            return
        painted = await self._paint(post)
        async with self._answering:
            await self._attempt(lambda: edit(**painted.to_edit()))

    async def rewrite(self, painted: Painted) -> bool:
        """Edit the pressed message, public or not, at no cost to the rate limit."""
        if (interaction := self.interaction) is None:
            return False
        if not self._acknowledged and not painted.picture:
            async with self._answering:
                respond = interaction.response.edit_message
                taken = await self._attempt(lambda: respond(**painted.to_edit())) is not None
                self._can_rewrite = self.holds_message = self.answered = taken
                return taken
        if not await self._hold_message():
            return False
        self.answered = True
        edit = interaction.edit_original_response
        return await self._attempt(lambda: edit(**painted.to_edit())) is not None

    async def delete_pressed(self) -> bool:
        """Delete the pressed message at no cost to the rate limit. False if the token cannot."""
        if self.interaction is None or not await self._hold_message():
            return False
        return await self._attempt(self.interaction.delete_original_response) is not None

    async def delete_private(self) -> None:
        """Delete the private answer at no cost to the rate limit, if the token can."""
        if not self.has_token:
            return
        for delete in [*self._delete_private.values()]:
            # Its reader may have dismissed it.
            with suppress(*DISCORD_FAILURES):
                await delete()

    async def announce(
        self, painted: Painted, mentions: discord.AllowedMentions, *, silent: bool = False
    ) -> int | None:
        """Answer a command in public, and give the message's ID; None if it is too late for that.

        Unlike the others this raises on failure, because the message may have gone through.
        """
        async with self._answering:
            if self.interaction is None or not self.is_command or self._acknowledged:
                return None
            self._acknowledged = self.answered = True
            # The text is sent first, since a deferred answer can neither be silent nor ping.
            message = painted.without_picture.to_send()
            message["silent"] = silent or not mentions.users
            respond = self.interaction.response.send_message
            message_id = (await respond(allowed_mentions=mentions, **message)).message_id
            if painted.picture:
                whole = painted.to_edit()
                whole["allowed_mentions"] = mentions
                await self.interaction.edit_original_response(**whole)
            return message_id

    async def _hold_message(self) -> bool:
        """Waits for the first response, but not for a private message that is being sent."""
        if not self.holds_message:
            await self.acknowledge()
        return self.holds_message

    async def _send(
        self, interaction: discord.Interaction, painted: Painted, in_public: bool
    ) -> bool:
        send: Callable[..., Awaitable[object]] = interaction.followup.send
        if self._thinking:
            send, message = interaction.edit_original_response, painted.to_edit()
        else:
            message = painted.to_send() | {"ephemeral": not in_public, "silent": in_public}
            if not self._acknowledged:
                send, self._can_rewrite = interaction.response.send_message, False
        sent = await self._attempt(lambda: send(**message))
        if sent is None:
            self._edit_told = None
            return False
        self._thinking = False
        if not in_public:
            self._note_private(interaction, sent)
        self._edit_told = (
            sent.edit
            if isinstance(sent, discord.WebhookMessage)
            else interaction.edit_original_response
        )
        return True

    def _note_private(self, interaction: discord.Interaction, sent: object) -> None:
        if isinstance(sent, discord.InteractionCallbackResponse):
            self.private_id = sent.message_id
            self._delete_private[sent.message_id] = interaction.delete_original_response
        elif isinstance(sent, discord.WebhookMessage | discord.InteractionMessage):
            self.private_id, self._delete_private[sent.id] = sent.id, sent.delete

    async def _paint(self, post: Post | str) -> Painted:
        post = Post(post) if isinstance(post, str) else post
        painting = self._painter.paint(post, Priority.REPLY, self.game_id)
        if post.picture is None:
            return await painting
        return (await asyncio.gather(self.acknowledge(), painting))[1]

    async def _attempt(self, call: Callable[[], Awaitable[object]]) -> object | None:
        self._acknowledged = True
        try:
            return await call() or True
        except DISCORD_FAILURES as error:
            log.warning("Game %d: an answer did not reach Discord: %r", self.game_id, error)
            return None
