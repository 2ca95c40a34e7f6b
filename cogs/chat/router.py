"""The way in for every command, button, menu and reaction, and the way out for refusals."""

import asyncio
import inspect
import logging
from collections.abc import Awaitable, Callable, Iterable
from typing import Protocol, TypeAlias, TypeVar

import discord

from cogs.chat.clock import Background, BotClock
from cogs.chat.languages import Languages
from cogs.chat.painter import Painter
from cogs.chat.posts import Action
from cogs.chat.press import Press
from cogs.chat.press_limits import PressLimits
from cogs.chat.shares import working_for
from games.rules import IllegalMove
from sessions.errors import Refused, Stale

log = logging.getLogger(__name__)

Handler: TypeAlias = Callable[[Press], Awaitable[None]]
F = TypeVar("F", bound=Callable[..., Awaitable[None]])

#: An answer that is ready sooner goes out in one piece; Discord waits three seconds.
ACKNOWLEDGE_AFTER = 1.0
_DECORATION = dict.fromkeys([0xFE0F, *range(0x1F3FB, 0x1F400)])


class WiringError(Exception):
    """A cog is put together wrongly. Raised at start-up, so that no player finds out."""


class GameDirectory(Protocol):
    """What the router has to ask about stored games."""

    async def require_here(self, press: Press) -> None:
        """Refuse a control whose game is not in the press's server, or was restored since."""

    async def note_names(self, press: Press) -> None: ...

    async def reaction_on(self, press: Press, message_id: int, emoji: str) -> Action | None: ...

    async def explain_stale(self, press: Press, refusal: Stale) -> None: ...


def action(name: str) -> Callable[[F], F]:
    """Marks a method as the handler of the controls with this action name."""

    def mark(method: F) -> F:
        method.__dict__["action"] = name
        return method

    return mark


def bare(emoji: str) -> str:
    return emoji.translate(_DECORATION)


class Router:
    def __init__(
        self,
        bot: discord.Client,
        painter: Painter,
        clock: BotClock,
        background: Background,
        languages: Languages,
        directory: GameDirectory,
    ) -> None:
        self._bot = bot
        self._painter = painter
        self._clock = clock
        self._background = background
        self._languages = languages
        self._directory = directory
        self._handlers: dict[tuple[str, str], Handler] = {}
        self._emoji: set[str] = set()
        self.limits = PressLimits()
        self.closing = False
        self.in_hand: set[asyncio.Task[object]] = set()

    def add(self, cog: str, *owners: object) -> None:
        """Serve the `@action` methods of these objects."""
        for owner in owners:
            for attribute, method in inspect.getmembers_static(type(owner), inspect.isfunction):
                if name := method.__dict__.get("action"):
                    if (cog, name) in self._handlers:
                        raise WiringError(f"{cog}: the action {name} has two handlers")
                    self._handlers[cog, name] = getattr(owner, attribute)

    def serves(self, cog: str, name: str) -> bool:
        return (cog, name) in self._handlers

    def require(self, cog: str, names: Iterable[str]) -> None:
        if missing := sorted({name for name in names if not self.serves(cog, name)}):
            raise WiringError(f"{cog}: no handler for the action {', '.join(missing)}")

    def listen_for(self, emoji: Iterable[str]) -> None:
        """Any other reaction is dropped without a query."""
        self._emoji.update(map(bare, emoji))

    async def command(self, interaction: discord.Interaction, handler: Handler) -> None:
        await self._interaction(interaction, handler, None)

    async def forward(self, press: Press, wanted: Action) -> None:
        """From a handler: go on as if this control had been pressed."""
        press.aim(wanted)
        if press.game_id:
            await self._directory.require_here(press)
        await self._handlers[wanted.cog, wanted.name](press)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.component(interaction)

    async def component(self, interaction: discord.Interaction) -> None:
        wanted = Action.parse(str(dict(interaction.data or {}).get("custom_id")))
        handler = self._handlers.get((wanted.cog, wanted.name)) if wanted else None
        await self._interaction(interaction, handler or _unknown_control, wanted)

    async def reaction(self, event: discord.RawReactionActionEvent) -> None:
        emoji, me = bare(event.emoji.name), self._bot.user
        if emoji not in self._emoji or not event.guild_id or not me or self.closing:
            return
        identity = (event.message_id, event.user_id, emoji)
        if event.member is None:
            self.limits.forget(identity)
            return
        if event.member.bot or event.message_author_id not in (None, me.id):
            return
        if self.limits.is_repeat(identity):
            return
        press = Press(self._painter, event.member, event.guild_id, event.channel_id)

        async def find_and_run(press: Press) -> None:
            if wanted := await self._directory.reaction_on(press, event.message_id, emoji):
                press.aim(wanted)
                await self._handlers[wanted.cog, wanted.name](press)

        await self._run(press, find_and_run)

    async def _interaction(
        self, interaction: discord.Interaction, handler: Handler, wanted: Action | None
    ) -> None:
        if self.limits.is_repeat(interaction.id):
            return
        place = (interaction.guild_id or 0, interaction.channel_id or 0)
        press = Press(self._painter, interaction.user, *place, interaction)
        if wanted:
            press.aim(wanted)

        async def checked(press: Press) -> None:
            if not press.guild_id:
                raise Refused("refused.servers_only")
            if press.game_id:
                await self._directory.require_here(press)
            await handler(press)

        watchdog = asyncio.get_running_loop().call_later(
            ACKNOWLEDGE_AFTER, lambda: self._background.run(press.acknowledge(), "Deferring")
        )
        try:
            await self._run(press, checked)
        finally:
            watchdog.cancel()
        if press.is_command and not press.answered:
            await press.tell(press.words("table.done"))
        await press.acknowledge()

    async def _run(self, press: Press, handler: Handler) -> None:
        task = asyncio.current_task()
        assert task is not None
        self.in_hand.add(task)
        try:
            if self.closing:
                raise Refused("refused.restarting")
            if press.interaction:
                press.words = await self._languages.personal_words(press.interaction)
            if not self.limits.allows(press.person.id, self._clock.now()):
                raise Refused("refused.too_fast")
            with working_for(press.guild_id, press.person.id):
                await self._directory.note_names(press)
                await handler(press)
        except Stale as refusal:
            await self._directory.explain_stale(press, refusal)
        except (Refused, IllegalMove) as refusal:
            await press.tell(press.words.say(refusal.reason))
        except Exception:
            log.exception("Game %d: a press failed", press.game_id)
            await press.tell(press.words("refused.error", game=press.game_id))
        finally:
            self.in_hand.discard(task)


async def _unknown_control(press: Press) -> None:
    raise Refused("refused.gone")
