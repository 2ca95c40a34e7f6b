"""What the stand-in for Discord holds: channels, messages and interactions."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from benchmarks.rig import payloads
from benchmarks.rig.payloads import BOT_ID, EPHEMERAL, Json
from cogs.chat.posts import Action


def controls(message: Json) -> list[tuple[Action, Json]]:
    items = (item for row in message["components"] for item in row["components"])
    return [(action, item) for item in items if (action := Action.parse(item["custom_id"]))]


@dataclass
class Channel:
    id: int
    guild_id: int
    #: The bot's public messages, oldest first.
    messages: dict[int, Json] = field(default_factory=dict)
    nonces: dict[str, Json] = field(default_factory=dict)
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def board(self) -> Json | None:
        return next((each for each in reversed(self.messages.values()) if each["components"]), None)


@dataclass
class Interaction:
    channel: Channel
    #: What `@original` edits: the pressed message, or else the first answer.
    original: Json | None
    sent_at: float = field(default_factory=time.monotonic)
    acknowledged_after: float | None = None
    private: Json | None = None
    answered: asyncio.Event = field(default_factory=asyncio.Event)


class Chat:
    def __init__(self) -> None:
        self.new_id = payloads.Snowflakes()
        self.guilds: dict[int, list[int]] = {}
        self.channels: dict[int, Channel] = {}
        self.interactions: dict[int, Interaction] = {}
        #: For each game, the latest step that anybody has been shown.
        self.confirmed: dict[int, int] = {}
        self.on_post: Callable[[Channel, Json], None] = lambda *_: None

    def add_channel(self, guild_id: int, channel_id: int) -> Channel:
        self.guilds.setdefault(guild_id, []).append(channel_id)
        self.channels[channel_id] = Channel(channel_id, guild_id)
        return self.channels[channel_id]

    def post(self, channel: Channel, sent: Json) -> Json:
        nonce = sent.get("nonce") if sent.get("enforce_nonce") else None
        if nonce in channel.nonces:
            return channel.nonces[nonce]
        message = payloads.message(self.new_id(), channel.id, BOT_ID)
        if nonce:
            channel.nonces[nonce] = message
        if not (sent.get("flags") or 0) & EPHEMERAL:
            channel.messages[int(message["id"])] = message
        self.edit(channel, message, sent)
        if not message["flags"] & EPHEMERAL:
            self.on_post(channel, message)
        return message

    def edit(self, channel: Channel, message: Json, sent: Json) -> Json:
        message |= {key: sent[key] for key in ("content", "components", "flags") if key in sent}
        message["content"] = message["content"] or ""
        if "attachments" in sent:
            message["attachments"] = list(map(payloads.attachment, sent["attachments"]))
        for action, _ in controls(message):
            if action.game_id:
                seen = self.confirmed.get(action.game_id, 0)
                self.confirmed[action.game_id] = max(seen, action.step)
        if not message["flags"] & EPHEMERAL:
            channel.changed.set()
        return message
