"""What the stand-in for Discord holds: channels, threads, messages and interactions."""

import asyncio
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from benchmarks.rig import payloads
from benchmarks.rig.payloads import BOT_ID, EPHEMERAL, LOADING, SILENT, Json
from cogs.chat.posts import Action


def controls(message: Json) -> list[tuple[Action, Json]]:
    items = (item for row in message["components"] for item in row["components"])
    # A link has no `custom_id`.
    return [(action, item) for item in items if (action := Action.parse(item.get("custom_id", "")))]


def moment(message: Json) -> tuple[int, int] | None:
    """The game and the step that a message's controls were made for."""
    return next(((a.game_id, a.step) for a, _ in controls(message) if a.game_id), None)


def is_ending(message: Json) -> bool:
    """A podium, a recap, or the note that a game has closed."""
    return any(action.name == "rematch" for action, _ in controls(message))


def is_board(message: Json) -> bool:
    """Side posts, such as a vote to stop, have controls but no picture."""
    return moment(message) is not None and (bool(message["attachments"]) or is_ending(message))


def alt_text(message: Json) -> str:
    return " ".join(each.get("description") or "" for each in message["attachments"])


def _mentioned(sent: Json) -> set[int]:
    """Only those whom `allowed_mentions` lets the message mention."""
    named = set(map(int, re.findall(r"<@!?(\d+)>", sent.get("content") or "")))
    allowed = sent.get("allowed_mentions")
    if allowed is None or "users" in allowed.get("parse", ()):
        return named
    return named & set(map(int, allowed.get("users", ())))


@dataclass
class Thread:
    parent_id: int
    name: str
    archived: bool = False
    #: The bot, and whoever it has added or has mentioned in a new message.
    members: set[int] = field(default_factory=lambda: {BOT_ID})


@dataclass
class Channel:
    id: int
    guild_id: int
    thread: Thread | None = None
    voice: bool = False
    #: The bot may not view it, nor any thread in it.
    hidden: bool = False
    #: The bot's public messages, oldest first.
    messages: dict[int, Json] = field(default_factory=dict)
    #: System messages. The history gives the bot as their author, but it cannot change them.
    notices: dict[int, Json] = field(default_factory=dict)
    nonces: dict[str, Json] = field(default_factory=dict)
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    #: Told of each public message that has just been given a new picture.
    on_picture: list[Callable[[Json], None]] = field(default_factory=list)

    @property
    def board(self) -> Json | None:
        return next(filter(is_board, reversed(self.messages.values())), None)

    @property
    def payload(self) -> Json:
        plain, thread = payloads.channel(self.id, self.guild_id), self.thread
        if thread is None:
            return plain | (payloads.voice() if self.voice else {})
        return plain | payloads.thread(thread.parent_id, thread.name, thread.archived)


@dataclass
class Interaction:
    channel: Channel
    #: What `@original` stands for: the pressed message, unless the first answer was a new one.
    original: Json | None
    sent_at: float = field(default_factory=time.monotonic)
    acknowledged_after: float | None = None
    private: Json | None = None
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    follow_ups: dict[str, Json] = field(default_factory=dict)


class Chat:
    def __init__(self) -> None:
        self.new_id = payloads.Snowflakes()
        self.guilds: dict[int, list[Channel]] = {}
        self.channels: dict[int, Channel] = {}
        self.interactions: dict[int, Interaction] = {}
        #: For each game, the latest step that anybody has been shown.
        self.confirmed: dict[int, int] = {}
        #: Every ending as it was shown, even if it has been edited or deleted since.
        self.endings: list[Json] = []
        self._private_ids: set[str] = set()

    def add_channel(self, guild_id: int, channel_id: int, thread: Thread | None = None) -> Channel:
        channel = self.channels[channel_id] = Channel(channel_id, guild_id, thread)
        self.guilds.setdefault(guild_id, []).append(channel)
        return channel

    def bot_can_view(self, channel: Channel) -> bool:
        return not (self.channels[channel.thread.parent_id] if channel.thread else channel).hidden

    def post_notice(self, channel: Channel, **fields: object) -> None:
        notice_id = self.new_id()
        channel.notices[notice_id] = payloads.message(notice_id, channel.id, BOT_ID) | fields

    def holds(self, channel: Channel, message: Json) -> bool:
        return int(message["id"]) in channel.messages or message["id"] in self._private_ids

    def post(self, channel: Channel, sent: Json) -> Json:
        nonce = sent.get("nonce") if sent.get("enforce_nonce") else None
        if nonce in channel.nonces:
            return channel.nonces[nonce]
        message = payloads.message(self.new_id(), channel.id, BOT_ID)
        # No edit can change these.
        message["flags"] = (sent.get("flags") or 0) & (EPHEMERAL | SILENT)
        if reference := sent.get("message_reference"):
            message["message_reference"] = reference | {"message_id": str(reference["message_id"])}
        if nonce:
            channel.nonces[nonce] = message
        if message["flags"] & EPHEMERAL:
            self._private_ids.add(message["id"])
        else:
            channel.messages[int(message["id"])] = message
            if channel.thread:
                channel.thread.members |= _mentioned(sent)
        return self.edit(channel, message, sent)

    def edit(self, channel: Channel, message: Json, sent: Json) -> Json:
        message["flags"] &= ~LOADING
        if "content" in sent:
            message["content"] = sent["content"] or ""
        if "attachments" in sent:
            message["attachments"] = self._attachments(message, sent)
        if "components" in sent:
            message["components"] = sent["components"] or []
            for action, _ in controls(message):
                if action.game_id:
                    seen = self.confirmed.get(action.game_id, 0)
                    self.confirmed[action.game_id] = max(seen, action.step)
        if not message["flags"] & EPHEMERAL:
            if is_ending(message):
                self.endings.append(dict(message))
            for tell in channel.on_picture if sent.get("files") else ():
                tell(message)
            channel.changed.set()
        return message

    def delete(self, channel: Channel, message: Json) -> None:
        channel.messages.pop(int(message["id"]), None)
        self._private_ids.discard(message["id"])

    def _attachments(self, message: Json, sent: Json) -> list[Json]:
        """Each entry names an upload by its number, or an attachment to keep by its ID."""
        kept = {each["id"]: each for each in message["attachments"]}
        return [
            kept.get(str(each["id"]))
            or payloads.attachment(self.new_id(), each, sent["files"][f"files[{each['id']}]"])
            for each in sent["attachments"]
        ]
