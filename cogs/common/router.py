"""The way in for every command, button, menu and reaction, and the way out for refusals."""

import asyncio
import inspect
import logging
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import discord

from cogs.common.gate import Gate
from cogs.common.posts import Action
from cogs.common.press import Press
from cogs.common.text import message_link
from games.rules import IllegalMove
from sessions.errors import NoSuchGame, Refused, Stale

if TYPE_CHECKING:
    from cogs.common.services import Services

log = logging.getLogger(__name__)

Handler: TypeAlias = Callable[[Press], Awaitable[None]]
F = TypeVar("F", bound=Callable[..., Any])

#: An answer that is ready sooner goes out in one piece; Discord waits three seconds.
ACKNOWLEDGE_AFTER = 1.0
CONTROL_EMOJI = frozenset("🐾🤖▶🐕🃏🏁🔁")
_DECORATION = dict.fromkeys([0xFE0F, *range(0x1F3FB, 0x1F400)])


def action(name: str) -> Callable[[F], F]:
    """Marks a method as the handler of the controls with this action name."""

    def mark(method: F) -> F:
        method.__dict__["action"] = name
        return method

    return mark


def bare(emoji: str) -> str:
    return emoji.translate(_DECORATION)


class Router:
    def __init__(self, services: "Services") -> None:
        self._services = services
        self._handlers: dict[tuple[str, str], Handler] = {}
        self.gate = Gate()
        self.closing = False
        self.in_hand: set[asyncio.Task[Any]] = set()

    def add(self, cog: str, *owners: object) -> None:
        """Serve the `@action` methods of these objects."""
        for owner in owners:
            for attribute, method in inspect.getmembers(type(owner), inspect.isfunction):
                if name := method.__dict__.get("action"):
                    self._handlers[cog, name] = getattr(owner, attribute)

    async def command(self, interaction: discord.Interaction, handler: Handler) -> None:
        await self._interaction(interaction, handler, None)

    async def component(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        wanted = Action.parse(data["custom_id"])
        handler = self._handlers.get((wanted.cog, wanted.name)) if wanted else None
        await self._interaction(interaction, handler or _unknown_control, wanted)

    async def reaction(self, event: discord.RawReactionActionEvent) -> None:
        services, emoji, me = self._services, bare(event.emoji.name), self._services.bot.user
        if emoji not in CONTROL_EMOJI or not event.guild_id or not me or self.closing:
            return
        identity = (event.message_id, event.user_id, emoji)
        if event.member is None:
            self.gate.forget(identity)
            return
        if event.member.bot or event.message_author_id not in (None, me.id):
            return
        if self.gate.is_repeat(identity):
            return
        press = Press(services.painter, event.member, event.guild_id, event.channel_id)

        async def find_and_run(press: Press) -> None:
            session = await services.store.with_board(event.message_id)
            if session is None:
                return
            board = services.games[session.table.kind].board(session, press.words)
            names = {bare(shown): name for shown, name in board.reactions.items()}
            if emoji in names and board.key == session.shown.key:
                press.game_id, press.step = session.id, session.table.step
                await self._handlers[session.table.kind, names[emoji]](press)

        await self._run(press, find_and_run)

    async def _interaction(
        self, interaction: discord.Interaction, handler: Handler, wanted: Action | None
    ) -> None:
        if self.gate.is_repeat(interaction.id):
            return
        services = self._services
        place = (interaction.guild_id or 0, interaction.channel_id or 0)
        press = Press(services.painter, interaction.user, *place, interaction)
        if wanted:
            press.aim(wanted)

        async def checked(press: Press) -> None:
            if not press.guild_id:
                raise Refused("refused.servers_only")
            if press.game_id and not await services.store.is_in(press.game_id, press.guild_id):
                raise NoSuchGame("refused.gone")
            await handler(press)

        watchdog = asyncio.get_running_loop().call_later(
            ACKNOWLEDGE_AFTER, lambda: services.background.run(press.acknowledge(), "Deferring")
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
                press.words = await self._services.personal_words(press.interaction)
            if not self.gate.allows(press.person.id, self._services.clock.now()):
                raise Refused("refused.too_fast")
            await handler(press)
        except Stale as refusal:
            await self._explain_stale(press, refusal)
        except (Refused, IllegalMove) as refusal:
            await press.tell(press.words.say(refusal.reason))
        except Exception:
            log.exception("Game %d: a press failed", press.game_id)
            await press.tell(press.words("refused.error", game=press.game_id))
        finally:
            self.in_hand.discard(task)

    async def _explain_stale(self, press: Press, refusal: Stale) -> None:
        services, lines = self._services, [press.words.say(refusal.reason)]
        for session in await services.store.find("id = ?", [press.game_id]):
            table = session.table
            lines.append(services.games[table.kind].status(session, press.words))
            lines.append(message_link(table.guild_id, table.channel_id, session.shown.message_id))
        await press.tell("\n".join(lines))
        # They may have pressed it because the board fell behind.
        await services.publisher.publish(press.game_id)


async def _unknown_control(press: Press) -> None:
    raise Refused("refused.gone")
