"""Making one message stand in a channel exactly once: adopt a stray, edit, or send.

A stray is a copy that reached Discord without the store hearing of it, after a timeout or a crash.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from hashlib import blake2s
from typing import NamedTuple

import discord

from cogs.chat.channels import ChannelClient, mentioning
from cogs.chat.delivery.failures import is_refusal, unless_refused
from cogs.chat.delivery.tokens import Tokens
from cogs.chat.painter import Painted, Painter
from cogs.chat.posts import EndedBoard, Post
from cogs.chat.press import Press


@dataclass
class Doubt:
    """Whether a job may have a stray. It outlasts a failed try."""

    exists: bool


@dataclass(frozen=True)
class Message:
    """How to send a message, and how to find a stray of it."""

    #: The same for every try of this message, and different for the job's next one.
    identity: str
    #: A stray has a higher ID than `after`. In a busy channel it is sought from `likely_after` on.
    after: int
    likely_after: int = 0
    #: Recognises a stray. None takes a message with the same text.
    is_stray: Callable[[discord.Message], bool] | None = None
    #: Look for a stray even if this process knows of no failed try.
    may_exist: bool = False
    calls: tuple[int, ...] = ()
    silent: bool = False
    reply_to: int | None = None


class Delivered(NamedTuple):
    message_id: int
    #: The message that it replaces, and its strays. They are still in the channel.
    outdated: set[int]


class Outbox:
    def __init__(
        self, job: str, channel: ChannelClient, painter: Painter, tokens: Tokens, doubt: Doubt
    ) -> None:
        self.channel = channel
        self._job = job
        self._painter = painter
        self._tokens = tokens
        self._doubt = doubt
        self._began_in_doubt = doubt.exists
        self._history: dict[tuple[int, int], list[discord.Message]] = {}

    async def show(
        self,
        message: Message,
        painted: Painted,
        current: int | None,
        *,
        may_edit: bool,
        press: Press | None = None,
    ) -> Delivered:
        """Put it in place of the `current` one. A command's `press` posts it as its answer."""
        strays = await self.strays(message, painted.text)
        message_id = await self._adopt(strays, painted)
        if message_id is None and current and may_edit and not strays:
            message_id = await self._edit(current, painted)
        message_id = message_id or await self._send(message, painted, press)
        outdated = {current or message_id, *(stray.id for stray in strays)} - {message_id}
        return Delivered(message_id, outdated)

    async def send_once(self, message: Message, post: Post) -> int:
        """For a message that is never edited. It is drawn only if it is sent."""
        for stray in await self.strays(message, Painted(post, None).text):
            return stray.id
        return await self._send(message, await self._painter.paint(post, self.channel.priority))

    async def strays(self, message: Message, text: str = "") -> list[discord.Message]:
        """The newest first. Without a doubt, no request is made."""
        if not (self._began_in_doubt or message.may_exist):
            return []
        span = (message.after, message.likely_after)
        if span not in self._history:
            self._history[span] = await self.channel.own_messages_after(*span)
        is_stray = message.is_stray or (lambda each: each.content == text)
        return [each for each in self._history[span] if is_stray(each)]

    async def delete(self, message_ids: Iterable[int]) -> None:
        """The oldest first. One that Discord refuses to delete stays."""
        for message_id in sorted(message_ids):
            press = self._tokens.take(message_id)
            if not (press and await press.delete_pressed()):
                await unless_refused(self.channel.delete(message_id))

    async def retire(self, message_id: int, ended: EndedBoard) -> None:
        await unless_refused(self.channel.retire(message_id, ended))

    async def _adopt(self, strays: list[discord.Message], painted: Painted) -> int | None:
        """The stray that has this text already, edited in case it lacks the picture."""
        twin = next((each.id for each in strays if each.content == painted.text), None)
        return twin if twin and await self.channel.edit(twin, painted) else None

    async def _edit(self, message_id: int, painted: Painted) -> int | None:
        if press := self._tokens.best(message_id):
            if await press.rewrite(painted):
                return message_id
            self._tokens.take(message_id)
        return message_id if await self.channel.edit_if_recent(message_id, painted) else None

    async def _send(self, message: Message, painted: Painted, press: Press | None = None) -> int:
        in_doubt, self._doubt.exists = self._doubt.exists, True
        calls, silent = message.calls, message.silent
        here = press if press and press.is_command and press.channel_id == self.channel.id else None
        # An answer's text is sent before its picture, so even a refusal can leave it behind.
        if here and (answer := await here.announce(painted, mentioning(calls), silent=silent)):
            return answer
        # Discord drops a second message with the same nonce, for a few minutes.
        nonce = blake2s(f"{self._job}/{message.identity}".encode(), digest_size=12).hexdigest()
        try:
            return await self.channel.send(painted, nonce, calls, message.reply_to, silent=silent)
        except discord.HTTPException as error:
            self._doubt.exists = in_doubt or not is_refusal(error)
            raise
