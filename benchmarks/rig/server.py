"""Just enough of Discord's REST API, with its global rate limit and the faults of `Faults`."""

import asyncio
import json
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random
from typing import NamedTuple

from aiohttp import BodyPartReader, web

from benchmarks.rig import payloads
from benchmarks.rig.chat import Channel, Chat, Interaction
from benchmarks.rig.faults import Faults
from benchmarks.rig.gateway import Gateway
from benchmarks.rig.payloads import BOT_ID, EPHEMERAL, Json

#: Any token that begins so is accepted. What follows tells processes apart.
TOKEN = "not-a-real.bot.token"
REQUESTS_PER_SECOND = 50
ACKNOWLEDGE_WITHIN = 3.0
_LONGEST_HANG = 60
_REPLY, _THINKING, _UPDATE = 4, 5, 7


class Call(NamedTuple):
    """A request that counts against the rate limit."""

    at: float
    token: str
    channel_id: int
    status: int


class _Refusal(Exception):
    def __init__(self, status: int, code: int = 0) -> None:
        self.status, self.code = status, code


def _reply(body: object, status: int = 200, **headers: str) -> web.Response:
    # discord.py parses only this exact content type.
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class Discord:
    def __init__(self, seed: int = 0) -> None:
        self.port = 0
        self.chat = Chat()
        self.faults = Faults()
        self._stream = Random(seed)
        self.gateway = Gateway(self.chat.guilds, lambda: self.faults, self._stream)
        self.application = payloads.application()
        self.calls: list[Call] = []
        #: Requests refused for being over the global limit.
        self.over_limit = 0
        self.asked = asyncio.Event()
        self._commands: list[Json] = []
        self._last_second: deque[float] = deque()

    def say(self, channel: Channel, user_id: int, content: str) -> None:
        said = payloads.message(self.chat.new_id(), channel.id, user_id)
        said |= {"content": content, "member": payloads.member(user_id)}
        self._emit(channel, "MESSAGE_CREATE", said)

    def react(self, channel: Channel, user_id: int, message: Json, emoji: str) -> None:
        who = {"user_id": str(user_id), "member": payloads.member(user_id)}
        where = {"message_id": message["id"], "message_author_id": str(BOT_ID)}
        what = {"emoji": {"id": None, "name": emoji}, "burst": False, "type": 0}
        self._emit(channel, "MESSAGE_REACTION_ADD", who | where | what)

    def command(self, channel: Channel, user_id: int, name: str, **options: object) -> Interaction:
        group, leaf = name.split()
        kinds = {str: 3, int: 4, bool: 5}
        given = [{"name": key, "type": kinds[type(v)], "value": v} for key, v in options.items()]
        called = [{"name": leaf, "type": 1, "options": given}]
        data = {"id": "1", "name": group, "type": 1, "options": called}
        return self._interact(channel, user_id, {"type": 2, "data": data}, None)

    def press(
        self, channel: Channel, user_id: int, message: Json, control: Json, value: str | None = None
    ) -> Interaction:
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        data |= {"values": [value]} if value else {}
        event = {"type": 3, "data": data, "message": dict(message)}
        return self._interact(channel, user_id, event, message)

    async def answer(self, request: web.Request) -> web.StreamResponse:
        self.asked.set()
        path = request.match_info["path"].split("/")
        limited = path[0] not in ("interactions", "webhooks")
        token = request.headers.get("Authorization", "").removeprefix("Bot ")
        arrived = time.monotonic()
        if limited and not token.startswith(TOKEN):
            response = _reply({"message": "401: Unauthorized", "code": 0}, 401)
        else:
            response = (limited and self._over_limit(arrived)) or await self._carry_out(
                request, path
            )
        if limited:
            channel_id = int(path[1]) if path[0] == "channels" else 0
            self.calls.append(Call(arrived, token, channel_id, response.status))
        return response

    async def _carry_out(self, request: web.Request, path: list[str]) -> web.Response:
        faults, chance = self.faults, self._stream.random
        try:
            sent = await _read(request)
        except (ConnectionError, ValueError):
            return _reply({}, 400)  # The bot was killed in mid-upload.
        await asyncio.sleep(faults.delay)
        if chance() < faults.too_many:
            via = {"Via": "1.1 google"} if chance() < 0.5 else {}
            return _reply({"message": "", "retry_after": 0.4, "global": False}, 429, **via)
        if chance() < faults.server_error:
            return _reply({"message": "", "code": 0}, self._stream.choice(faults.statuses))
        try:
            body = self._route(request, path, sent)
        except _Refusal as refusal:
            return _reply({"message": "refused", "code": refusal.code}, refusal.status)
        if request.method == "POST" and chance() < faults.hang:
            await asyncio.sleep(_LONGEST_HANG)
        if request.method == "POST" and chance() < faults.timeout:
            return _reply({"message": "", "code": 0}, 504)
        return web.Response(status=204) if body is None else _reply(body)

    def _route(self, request: web.Request, path: list[str], sent: Json) -> object:
        chat = self.chat
        match request.method, *path:
            case "POST", "interactions", interaction_id, _, "callback":
                return self._acknowledge(int(interaction_id), sent)
            case _, "webhooks", _, token, *rest:
                return self._follow_up(chat.interactions[int(token[5:])], sent, edit=bool(rest))
            case _, "channels", channel_id, "messages", *rest:
                if int(channel_id) not in chat.channels:
                    raise _Refusal(404, 10003)
                return self._messages(request, chat.channels[int(channel_id)], rest, sent)
            case "GET", "guilds", _, "members", user_id:
                return payloads.member(int(user_id))
            case "GET", "users", "@me":
                return payloads.user(BOT_ID)
            case "GET", "oauth2", "applications", "@me":
                return self.application
            case "GET", "gateway", "bot":
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return {"url": self.gateway.url, "shards": 1, "session_start_limit": limit}
            case method, "applications", _, "commands":
                if method == "PUT":
                    ids = {"id": "1", "application_id": str(BOT_ID)}
                    self._commands = [command | ids for command in sent["list"]]
                return self._commands
        raise _Refusal(404)

    def _messages(
        self, request: web.Request, channel: Channel, rest: list[str], sent: Json
    ) -> object:
        if not rest:
            if request.method == "POST":
                return self.chat.post(channel, sent)
            limit, after = int(request.query.get("limit", 50)), request.query.get("after")
            newer = [each for id_, each in channel.messages.items() if id_ > int(after or 0)]
            return (newer[:limit] if after else newer[-limit:])[::-1]
        if rest[1:2] == ["reactions"]:
            return None
        if int(rest[0]) not in channel.messages:
            raise _Refusal(404, 10008)
        if request.method == "PATCH":
            return self.chat.edit(channel, channel.messages[int(rest[0])], sent)
        del channel.messages[int(rest[0])]
        return None

    def _acknowledge(self, interaction_id: int, sent: Json) -> Json:
        interaction = self.chat.interactions[interaction_id]
        if interaction.acknowledged_after is not None:
            raise _Refusal(400, 40060)
        interaction.acknowledged_after = time.monotonic() - interaction.sent_at
        if interaction.acknowledged_after > ACKNOWLEDGE_WITHIN:
            raise _Refusal(404, 10062)
        data = sent.get("data") or {}
        if sent["type"] in (_REPLY, _THINKING, _UPDATE):
            interaction.original = self._follow_up(interaction, data, edit=sent["type"] == _UPDATE)
        shown = interaction.original["id"] if interaction.original else None
        about = {"id": str(interaction_id), "type": 2, "response_message_id": shown}
        return {"interaction": about, "resource": {"type": sent["type"]}}

    def _follow_up(self, interaction: Interaction, sent: Json, *, edit: bool) -> Json:
        after, channel = interaction.acknowledged_after, interaction.channel
        if after is None or after > ACKNOWLEDGE_WITHIN:
            raise _Refusal(404, 10015)
        if not edit:
            message = self.chat.post(channel, sent)
        elif (old := interaction.original) and (
            old["flags"] & EPHEMERAL or int(old["id"]) in channel.messages
        ):
            message = self.chat.edit(channel, old, sent)
        else:
            raise _Refusal(404, 10008)
        if message["content"]:
            interaction.private = message if message["flags"] & EPHEMERAL else None
            interaction.answered.set()
        return message

    def _over_limit(self, now: float) -> web.Response | None:
        recent = self._last_second
        while recent and recent[0] <= now - 1:
            recent.popleft()
        if len(recent) < REQUESTS_PER_SECOND:
            recent.append(now)
            return None
        self.over_limit += 1
        body = {"message": "", "retry_after": recent[0] + 1 - now, "global": True}
        return _reply(body, 429, Via="1.1 google")

    def _interact(
        self, channel: Channel, user_id: int, event: Json, message: Json | None
    ) -> Interaction:
        interaction_id = self.chat.new_id()
        self.chat.interactions[interaction_id] = Interaction(channel, message)
        event |= payloads.interaction(interaction_id, channel.guild_id, channel.id, user_id)
        self.gateway.emit(channel.guild_id, "INTERACTION_CREATE", event)
        return self.chat.interactions[interaction_id]

    def _emit(self, channel: Channel, name: str, data: Json) -> None:
        place = {"guild_id": str(channel.guild_id), "channel_id": str(channel.id)}
        self.gateway.emit(channel.guild_id, name, data | place)


async def _read(request: web.Request) -> Json:
    """The JSON of a plain or multipart request. Files are read to their end and dropped."""
    body: Json | list[Json] = {}
    if request.content_type == "multipart/form-data":
        async for part in await request.multipart():
            assert isinstance(part, BodyPartReader)
            if part.name == "payload_json":
                body = json.loads(await part.read())
            while await part.read_chunk(2**18):
                pass
    elif request.can_read_body:
        body = await request.json()
    return {"list": body} if isinstance(body, list) else body


@asynccontextmanager
async def serve(seed: int = 0) -> AsyncIterator[Discord]:
    discord = Discord(seed)
    app = web.Application(client_max_size=2**24)
    app.router.add_get("/", discord.gateway.serve)
    app.router.add_route("*", "/api/{path:.*}", discord.answer)
    runner = web.AppRunner(app, shutdown_timeout=0.1, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    discord.port = runner.addresses[0][1]
    discord.gateway.url = f"ws://127.0.0.1:{discord.port}"
    try:
        yield discord
    finally:
        await runner.cleanup()
