"""A channel's messages as the JSON that the page draws. IDs are text: JavaScript rounds them."""

from collections.abc import Mapping
from functools import lru_cache

import discord
from simcord import ChannelHandle, MemberActor

from console.live_page.controls import Json, describe_control, rows_of
from console.live_page.markdown import to_html
from console.live_page.notes import Notes
from console.live_page.pictures import Pictures
from console.live_page.requests import Say
from console.live_page.scene import Scene, name_of
from language import Words


class Messages:
    def __init__(self, scene: Scene, notes: Notes, pictures: Pictures, words: Words) -> None:
        self._scene = scene
        self._notes = notes
        self._pictures = pictures
        self._names: dict[str, str] = {}
        unknown = words("demo.unknown")
        self._html = lru_cache(4096)(lambda text: to_html(text, self._names, unknown))

    async def seen_by(self, viewer: MemberActor, channel: ChannelHandle) -> list[Json]:
        if (names := self._scene.names()) != self._names:
            self._names = names
            self._html.cache_clear()
        history = {message.id: message for message in channel.history(viewer=viewer)}
        waiting = [said for said in self._notes.waiting if said.channel == channel.id]
        return [
            await self._describe(message, viewer, history)
            for message in history.values()
            if message.id not in self._notes.dismissed
        ] + [self._describe_waiting(said, history) for said in waiting]

    async def _describe(
        self, message: discord.Message, viewer: MemberActor, history: Mapping[int, discord.Message]
    ) -> Json:
        cause, mine = message.interaction_metadata, self._notes.reactions
        command = cause and self._notes.commands.get(cause.id)
        replies_to = message.reference.message_id if message.reference else None
        return {
            "id": str(message.id),
            "author": _author(message.author),
            "at": message.created_at.timestamp(),
            "html": self._html(message.system_content or message.content),
            "private": message.flags.ephemeral,
            "thinking": message.flags.loading,
            "calls_me": any(user.id == viewer.id for user in message.mentions),
            "command": {"name": command, "by": _author(cause.user)} if cause and command else None,
            "reply": self._quote(replies_to, history),
            "files": [await self._file(attachment) for attachment in message.attachments],
            "rows": [
                [describe_control(control, self._scene) for control in row]
                for row in rows_of(message)
            ],
            "reactions": [
                {
                    "emoji": str(reaction.emoji),
                    "count": reaction.count,
                    "mine": (message.id, str(reaction.emoji), viewer.id) in mine,
                }
                for reaction in message.reactions
            ],
        }

    def _describe_waiting(self, said: Say, history: Mapping[int, discord.Message]) -> Json:
        return {
            "id": f"typed-{said.nonce}",
            "author": {"id": str(said.person), "name": name_of(self._scene.person(said.person))},
            "at": self._scene.env.now().timestamp(),
            "html": self._html(said.text),
            "reply": self._quote(said.reply_to, history),
            "waiting": True,
        }

    def _quote(self, message_id: int | None, history: Mapping[int, discord.Message]) -> Json | None:
        if not message_id:
            return None
        if (target := history.get(message_id)) is None:
            return {"deleted": True}
        first_line = self._html(target.content.partition("\n")[0])
        return {"id": str(target.id), "author": _author(target.author), "html": first_line}

    async def _file(self, attachment: discord.Attachment) -> Json:
        picture = await self._pictures.load(attachment)
        if picture is None:
            return {"name": attachment.filename}
        return {
            "url": f"pictures/{attachment.id}",
            "alt": attachment.description or attachment.filename,
            "width": picture.width,
            "height": picture.height,
        }


def _author(user: discord.User | discord.Member) -> Json:
    return {"id": str(user.id), "name": user.display_name, "bot": user.bot}
