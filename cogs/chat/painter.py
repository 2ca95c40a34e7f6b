"""Drawing in threads, and turning a post into what discord.py sends."""

import asyncio
import io
import logging
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass
from typing import Any

import discord

from cogs.chat.budget import Priority
from cogs.chat.posts import Post
from cogs.chat.shares import PICTURES_AT_ONCE, Places
from cogs.chat.text import MESSAGE_LIMIT, shorten
from rendering.picture import Picture

log = logging.getLogger(__name__)

#: More would only take turns at the interpreter's lock, and slow the event loop.
THREADS = 2
#: People's own text cannot match, since `plain` breaks up every `@`.
_MENTION = re.compile(r"<@(\d+)>")


@dataclass(frozen=True)
class Painted:
    post: Post
    picture: Picture | None

    @property
    def text(self) -> str:
        return shorten(self.post.text.strip(), MESSAGE_LIMIT)

    @property
    def mentioned(self) -> list[int]:
        return list(dict.fromkeys(map(int, _MENTION.findall(self.text))))

    @property
    def without_picture(self) -> "Painted":
        return Painted(self.post, None)

    def to_send(self) -> dict[str, Any]:
        arguments: dict[str, Any] = {"content": self.text}
        if self.picture:
            arguments["files"] = self._files()
        if any(self.post.rows):
            arguments["view"] = self.post.view()
        return arguments

    def to_edit(self) -> dict[str, Any]:
        # An edit notifies nobody, but it drops every mention that it does not allow again.
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(user_id) for user_id in self.mentioned]
        return {
            "content": self.text,
            "attachments": self._files(),
            "view": self.post.view(),
            "allowed_mentions": mentions,
        }

    def _files(self) -> list[discord.File]:
        if self.picture is None:
            return []
        data = io.BytesIO(self.picture.data)
        return [discord.File(data, self.picture.filename, description=self.picture.alt)]


class Painter:
    def __init__(self) -> None:
        self._places = Places(THREADS, PICTURES_AT_ONCE)
        # Its own, since every thread that has ever drawn keeps some pictures' worth of memory.
        self._threads = ThreadPoolExecutor(THREADS, "painter")

    def must_queue(self, post: Post) -> bool:
        return post.picture is not None and self._places.all_taken

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def paint(self, post: Post, priority: Priority, game_id: int = 0) -> Painted:
        async with self.place_for(post, priority):
            return await self.draw(post, game_id)

    def place_for(self, post: Post, priority: Priority) -> AbstractAsyncContextManager[None]:
        """Wait for a free thread, and keep it for `draw`."""
        return self._places.take(priority) if post.picture else nullcontext()

    async def draw(self, post: Post, game_id: int) -> Painted:
        """A picture that fails is logged and left out, so that the game can go on in words."""
        if post.picture is None:
            return Painted(post, None)
        try:
            loop = asyncio.get_running_loop()
            return Painted(post, await loop.run_in_executor(self._threads, post.picture))
        except Exception:
            log.exception("Game %d: a picture could not be drawn", game_id)
            return Painted(post, None)
