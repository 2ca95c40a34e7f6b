"""One thing that a person did (a command, a button, a menu or a reaction), and our answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import aiohttp
import discord

from cogs.chat.budget import Priority
from cogs.chat.painter import Painted, Painter
from cogs.chat.posts import Action, Post
from language import Words
from sessions.table import Person

log = logging.getLogger(__name__)

#: What a call to Discord raises when it, or the way there, fails.
DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


class Press:
    """A reaction has no interaction, so whatever it would be told is dropped.

    No method raises if Discord fails: by then the move is saved, and its board must still go out.
    """

    def __init__(
        self,
        painter: Painter,
        user: discord.User | discord.Member,
        guild_id: int,
        channel_id: int,
        interaction: discord.Interaction | None = None,
    ) -> None:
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
        #: Edits the message that was told last.
        self._edit_told: Callable[..., Awaitable[object]] | None = None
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

    async def acknowledge(self, *, thinking: bool = False) -> None:
        """Stop Discord's three-second clock. With `thinking`, only `tell` may follow."""
        async with self._answering:
            if self.interaction and not self._acknowledged:
                defer = self.interaction.response.defer
                thinking = thinking or self.is_command
                self._can_rewrite = not thinking
                await self._attempt(lambda: defer(ephemeral=True, thinking=thinking))

    async def tell(self, post: Post | str, *, in_public: bool = False) -> bool:
        """A new message that only this person sees, unless it is `in_public`. False if lost."""
        if (interaction := self.interaction) is None:
            return False
        message = (await self._paint(post)).to_send()
        message |= {"ephemeral": not in_public, "silent": in_public}
        async with self._answering:
            if self._acknowledged:
                sent = await self._attempt(lambda: interaction.followup.send(**message))
                self._edit_told = sent.edit if isinstance(sent, discord.WebhookMessage) else None
            else:
                respond, self._can_rewrite = interaction.response.send_message, False
                sent = await self._attempt(lambda: respond(**message))
                self._edit_told = interaction.edit_original_response if sent else None
            self.answered = True
        return sent is not None

    async def replace(self, post: Post | str) -> None:
        """Rewrite the private message that was pressed. A public one is never touched."""
        if self.on_private_message:
            await self.rewrite(await self._paint(post))
        else:
            await self.tell(post)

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
        async with self._answering:
            if (interaction := self.interaction) is None or not self._can_rewrite:
                return False
            edit: Callable[..., Awaitable[object]] = interaction.response.edit_message
            if self._acknowledged:
                edit = interaction.edit_original_response
            self.answered = True
            return await self._attempt(lambda: edit(**painted.to_edit())) is not None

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
            respond = self.interaction.response.send_message
            message = painted.to_send()
            message["silent"] = silent or not mentions.users
            return (await respond(allowed_mentions=mentions, **message)).message_id

    async def _paint(self, post: Post | str) -> Painted:
        post = Post(post) if isinstance(post, str) else post
        if self._painter.must_queue(post):
            await self.acknowledge()
        return await self._painter.paint(post, Priority.REPLY, self.game_id)

    async def _attempt(self, call: Callable[[], Awaitable[object]]) -> object | None:
        self._acknowledged = True
        try:
            return await call() or True
        except DISCORD_FAILURES as error:
            log.warning("Game %d: an answer did not reach Discord: %r", self.game_id, error)
            return None
