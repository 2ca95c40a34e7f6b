"""The stand-in for Discord: what people can do on it, and the way that a request takes."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random
from typing import NamedTuple

from aiohttp import BodyPartReader, web

from benchmarks.rig import payloads
from benchmarks.rig.chat import Channel, Chat, Interaction
from benchmarks.rig.faults import Faults
from benchmarks.rig.gateway import Gateway
from benchmarks.rig.limits import GlobalLimit, RouteLimits, Ruling
from benchmarks.rig.line import Line
from benchmarks.rig.payloads import BOT_ID, Json
from benchmarks.rig.routes import RateLimited, Refusal, Routes

#: Any token that begins so is accepted. What follows tells processes apart.
TOKEN = "not-a-real.bot.token"
_LONGEST_HANG = 60


class Call(NamedTuple):
    """A request that counts against the global rate limit."""

    at: float
    token: str
    channel_id: int
    status: int


def _reply(body: object, status: int = 200, **headers: str) -> web.Response:
    # discord.py parses only this exact content type.
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def _too_many(ruling: Ruling) -> web.Response:
    everywhere = "X-RateLimit-Global" in ruling.headers
    body = {"message": "", "retry_after": ruling.retry_after, "global": everywhere}
    response = _reply(body, 429)
    response.headers.update(ruling.headers)
    return response


class Discord:
    def __init__(self, seed: int = 0, line: Line | None = None, route_limits: bool = False) -> None:
        self.port = 0
        self.chat = Chat()
        self.faults = Faults()
        self.line = line or Line()
        self._stream = Random(seed)
        self.gateway = Gateway(self.chat, self.line, lambda: self.faults, self._stream)
        self.application = payloads.application()
        self.calls: list[Call] = []
        self.global_limit = GlobalLimit()
        self.route_limits = RouteLimits()
        self.asked = asyncio.Event()
        self._limits_routes = route_limits
        self._routes = Routes(self.chat, self.gateway, lambda: self.faults)

    def create_channel(
        self, guild_id: int, *, voice: bool = False, hidden: bool = False
    ) -> Channel:
        channel = self.chat.add_channel(guild_id, self.chat.new_id())
        channel.voice, channel.hidden = voice, hidden
        self.gateway.emit_channel("CHANNEL_CREATE", channel)
        return channel

    def hide(self, channel: Channel) -> None:
        """Takes View Channel from the bot. No event says that the threads are lost as well."""
        channel.hidden = True
        self.gateway.emit_channel("CHANNEL_UPDATE", channel)

    def reveal(self, channel: Channel) -> None:
        channel.hidden = False
        self.gateway.emit_channel("CHANNEL_UPDATE", channel)
        threads = [
            each.payload
            for each in self.chat.guilds[channel.guild_id]
            if each.thread and each.thread.parent_id == channel.id and not each.thread.archived
        ]
        place = {"guild_id": str(channel.guild_id), "channel_ids": [str(channel.id)]}
        active = {"threads": threads, "members": []}
        self.gateway.emit(channel.guild_id, "THREAD_LIST_SYNC", place | active)

    def say(self, channel: Channel, user_id: int, content: str) -> None:
        said = payloads.message(self.chat.new_id(), channel.id, user_id)
        said |= {"content": content, "member": payloads.member(user_id)}
        self._emit(channel, "MESSAGE_CREATE", said)

    def react(self, channel: Channel, user_id: int, message: Json, emoji: str) -> None:
        who = {"user_id": str(user_id), "member": payloads.member(user_id)}
        where = {"message_id": message["id"], "message_author_id": str(BOT_ID)}
        what = {"emoji": {"id": None, "name": emoji}, "burst": False, "type": 0}
        self._emit(channel, "MESSAGE_REACTION_ADD", who | where | what)

    def command(
        self, channel: Channel, user_id: int, name: str, /, **options: object
    ) -> Interaction:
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
        try:
            sent = await _read(request)
        except (ConnectionError, ValueError):
            return _reply({}, 400)  # The bot was killed in mid-upload.
        headers = sum(len(name) + len(value) + 4 for name, value in request.raw_headers)
        await self.line.carry_up(len(request.raw_path) + headers + request.content.total_bytes)
        path = request.match_info["path"].split("/")
        limited = path[0] not in ("interactions", "webhooks")
        token = request.headers.get("Authorization", "").removeprefix("Bot ")
        arrived = time.monotonic()
        if limited and not token.startswith(TOKEN):
            response = _reply({"message": "401: Unauthorized", "code": 0}, 401)
        else:
            ruling = self.global_limit.rule(arrived) if limited else Ruling({})
            if ruling.retry_after is None and self._limits_routes:
                ruling = self.route_limits.rule(request.method, path, arrived)
            if ruling.retry_after is None:
                response = await self._carry_out(request, path, sent)
                # A 5xx comes from a proxy, which knows no buckets.
                response.headers.update(ruling.headers if response.status < 500 else {})
            else:
                response = _too_many(ruling)
        if limited:
            channel_id = int(path[1]) if path[0] == "channels" else 0
            self.calls.append(Call(arrived, token, channel_id, response.status))
        await asyncio.sleep(self.line.one_way)
        return response

    async def _carry_out(self, request: web.Request, path: list[str], sent: Json) -> web.Response:
        faults, chance = self.faults, self._stream.random
        await asyncio.sleep(faults.delay)
        if chance() < faults.too_many:
            via = {"Via": "1.1 google"} if chance() < 0.5 else {}
            return _reply({"message": "", "retry_after": 0.4, "global": False}, 429, **via)
        if chance() < faults.server_error:
            return _reply({"message": "", "code": 0}, self._stream.choice(faults.statuses))
        if path == ["oauth2", "applications", "@me"]:
            return _reply(self.application)
        try:
            body = self._routes.carry_out(request.method, path, request.query, sent)
        except Refusal as refusal:
            return _reply(refusal.body, refusal.status)
        except RateLimited as limited:
            return _too_many(limited.ruling)
        if request.method == "POST" and chance() < faults.hang:
            await asyncio.sleep(_LONGEST_HANG)
        if request.method == "POST" and chance() < faults.timeout:
            return _reply({"message": "", "code": 0}, 504)
        return web.Response(status=204) if body is None else _reply(body)

    def _interact(
        self, channel: Channel, user_id: int, event: Json, message: Json | None
    ) -> Interaction:
        interaction_id = self.chat.new_id()
        self.chat.interactions[interaction_id] = Interaction(channel, message)
        # Interactions come from hidden channels too, and name them in full.
        visible = self.chat.bot_can_view(channel)
        event |= payloads.interaction(
            interaction_id, channel.payload, user_id, bot_can_view=visible
        )
        self.gateway.emit(channel.guild_id, "INTERACTION_CREATE", event)
        return self.chat.interactions[interaction_id]

    def _emit(self, channel: Channel, name: str, data: Json) -> None:
        place = {"guild_id": str(channel.guild_id), "channel_id": str(channel.id)}
        if self.chat.bot_can_view(channel):
            self.gateway.emit(channel.guild_id, name, data | place)


async def _read(request: web.Request) -> Json:
    """The JSON of a plain or multipart request, with what is known of its uploads as `files`."""
    if request.content_type != "multipart/form-data":
        body = await request.json() if request.can_read_body else {}
        return {"list": body} if isinstance(body, list) else body
    sent: Json = {"files": {}}
    async for part in await request.multipart():
        assert isinstance(part, BodyPartReader)
        content = b""
        while chunk := await part.read_chunk(2**18):
            content += chunk
        if part.name == "payload_json":
            sent |= json.loads(content)
        else:
            sent["files"][part.name] = payloads.file(part.filename or "", content)
    return sent


@asynccontextmanager
async def serve(
    seed: int = 0, *, line: Line | None = None, route_limits: bool = False
) -> AsyncIterator[Discord]:
    discord = Discord(seed, line, route_limits)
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
