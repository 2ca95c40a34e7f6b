"""Just enough of Discord, on loopback, to log in and connect; and the command pointed at it.

Run as a module, this is `barkade` talking to the port in its first argument.
"""

import asyncio
import json
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import WSMsgType, web

ROOT = Path(__file__).resolve().parents[2]
TOKEN = "not-a-real.bot.token"
MESSAGE_CONTENT_FLAG = 1 << 19
MESSAGE_CONTENT_INTENT = 1 << 15
USER = {"id": "42", "username": "Barkade", "discriminator": "0", "avatar": None, "bot": True}


def reply(body, status=200):
    # discord.py parses only this exact content type.
    headers = {"Content-Type": "application/json"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class Discord:
    def __init__(self):
        self.port = None
        self.application = {
            "id": "42",
            "name": "Barkade",
            "description": "",
            "icon": None,
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": USER,
            "verify_key": "",
            "flags": MESSAGE_CONTENT_FLAG,
        }
        self.login_status = 200
        self.close_code = None
        self.asked = asyncio.Event()
        self.answering = asyncio.Event()
        self.answering.set()
        self.identifies = asyncio.Queue()

    async def rest(self, request):
        self.asked.set()
        await self.answering.wait()
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return reply({"message": "401: Unauthorized", "code": 0}, 401)
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        gateway = {"url": f"ws://127.0.0.1:{self.port}", "shards": 1, "session_start_limit": limit}
        match request.match_info["route"]:
            case "users/@me":
                return reply(USER, self.login_status)
            case "oauth2/applications/@me":
                return reply(self.application)
            case "gateway/bot":
                return reply(gateway)
            case "applications/42/commands":
                return reply([])
        return reply({"message": "404: Not Found", "code": 0}, 404)

    async def gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for message in socket:
            if message.type is WSMsgType.TEXT and (event := message.json())["op"] == 2:
                self.identifies.put_nowait(event["d"])
                if self.close_code:
                    await socket.close(code=self.close_code)
        return socket

    async def identified(self):
        return await asyncio.wait_for(self.identifies.get(), 60)


@asynccontextmanager
async def serve():
    discord = Discord()
    app = web.Application()
    app.add_routes([web.get("/", discord.gateway), web.route("*", "/api/{route:.*}", discord.rest)])
    runner = web.AppRunner(app, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    discord.port = runner.addresses[0][1]
    try:
        yield discord
    finally:
        await runner.cleanup()


def environment(**settings):
    ours = ("BARKADE_", "DISCORD_")
    clean = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return {**clean, "PYTHONPATH": str(ROOT), **settings}


if __name__ == "__main__":
    import discord.gateway
    import discord.http
    import yarl

    from console.main import app

    port = int(sys.argv[1])
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")
    app(sys.argv[2:], prog_name="barkade")
