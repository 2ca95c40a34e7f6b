"""The gateway: identify, heartbeat, resume, and events for each shard."""

import asyncio
import json
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from random import Random

from aiohttp import WSMsgType, web

from benchmarks.rig import payloads
from benchmarks.rig.chat import Channel, Chat
from benchmarks.rig.faults import Faults
from benchmarks.rig.line import Line
from benchmarks.rig.payloads import BOT_ID, Json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11


class _Session:
    """Keeps its latest events, so that a resume can replay them."""

    def __init__(self, shard: int, count: int) -> None:
        self.shard, self.count = shard, count
        self.sequence = 0
        self.sent: deque[tuple[int, str]] = deque(maxlen=2000)
        self.outbox: asyncio.Queue[str] = asyncio.Queue()

    def serves(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.count == self.shard

    def dispatch(self, name: str, data: Json) -> None:
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": name, "s": self.sequence, "d": data})
        self.sent.append((self.sequence, frame))
        self.outbox.put_nowait(frame)


class Gateway:
    def __init__(self, chat: Chat, line: Line, faults: Callable[[], Faults], stream: Random):
        self.url = ""
        #: Close with this code instead of accepting an identify.
        self.close_code: int | None = None
        self.identifies: asyncio.Queue[Json] = asyncio.Queue()
        self._chat, self._line, self._faults, self._stream = chat, line, faults, stream
        self._sessions: dict[int, _Session] = {}
        self._sockets: set[web.WebSocketResponse] = set()

    def emit(self, guild_id: int, name: str, data: Json) -> None:
        faults, stream = self._faults(), self._stream
        for session in (each for each in self._sessions.values() if each.serves(guild_id)):
            for _ in range(1 + (stream.random() < faults.repeat)):
                if wait := self._line.one_way + faults.delay + faults.reorder * stream.random():
                    asyncio.get_running_loop().call_later(wait, session.dispatch, name, data)
                else:
                    session.dispatch(name, data)

    def emit_channel(self, name: str, channel: Channel) -> None:
        self.emit(channel.guild_id, name, self._as_the_bot_sees(channel))

    async def drop(self, *, resumable: bool) -> None:
        if not resumable:
            self._sessions.clear()
        for socket in list(self._sockets):
            await socket.close(code=4000)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        self._sockets.add(socket)
        sender = None
        try:
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT and (
                    found := await self._hear(socket, frame.json())
                ):
                    sender = asyncio.create_task(_pump(found.outbox, socket))
        except ConnectionError:
            pass
        finally:
            self._sockets.discard(socket)
            if sender:
                sender.cancel()
        return socket

    async def _hear(self, socket: web.WebSocketResponse, frame: Json) -> _Session | None:
        if frame["op"] == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif frame["op"] == IDENTIFY:
            self.identifies.put_nowait(frame["d"])
            if self.close_code is None:
                return self._begin(*frame["d"].get("shard", (0, 1)))
            await socket.close(code=self.close_code)
        elif frame["op"] == RESUME:
            if session := self._sessions.get(int(frame["d"]["session_id"])):
                return self._resume(session, frame["d"]["seq"])
            await socket.send_json({"op": INVALID_SESSION, "d": False})
        return None

    def _begin(self, shard: int, count: int) -> _Session:
        session = self._sessions[shard] = _Session(shard, count)
        guild_ids = list(filter(session.serves, self._chat.guilds))
        ready = {
            "v": 10,
            "user": payloads.user(BOT_ID),
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guild_ids],
            "session_id": str(shard),
            "resume_gateway_url": self.url,
            "shard": [shard, count],
            "application": {"id": str(BOT_ID), "flags": 0},
        }
        session.dispatch("READY", ready)
        for guild_id in guild_ids:
            channels = [
                self._as_the_bot_sees(channel)
                for channel in self._chat.guilds[guild_id]
                if not channel.thread or self._chat.bot_can_view(channel)
            ]
            session.dispatch("GUILD_CREATE", payloads.guild(guild_id, channels))
        return session

    def _as_the_bot_sees(self, channel: Channel) -> Json:
        if channel.hidden:
            return payloads.hidden(channel.payload, omit_bitrate=self._faults().omit_bitrate)
        return channel.payload

    def _resume(self, session: _Session, heard: int) -> _Session:
        session.outbox = asyncio.Queue()
        for sequence, frame in session.sent:
            if sequence > heard:
                session.outbox.put_nowait(frame)
        session.dispatch("RESUMED", {})
        return session


async def _pump(outbox: asyncio.Queue[str], socket: web.WebSocketResponse) -> None:
    with suppress(ConnectionError):
        while True:
            await socket.send_str(await outbox.get())
