"""discord.py over a real socket, on loopback."""

import asyncio

import discord
import pytest

from benchmarks.rig import limits
from benchmarks.rig import server as rig
from benchmarks.rig.faults import Faults
from cogs.chat.http_timeout import request_timeout


async def test_a_hang_is_given_up_but_a_global_rate_limit_is_waited_out(monkeypatch):
    client = discord.Client(intents=discord.Intents(guilds=True), http_trace=request_timeout(0.6))
    async with rig.serve() as server, client:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.port}/api")
        await client.login(rig.TOKEN)
        channel = server.chat.add_channel(1, 2)
        send = client.get_partial_messageable(channel.id).send

        server.faults = Faults(hang=1)
        with pytest.raises(TimeoutError):
            await send("accepted", nonce="once")
        server.faults = Faults()
        monkeypatch.setattr(limits, "REQUESTS_PER_SECOND", 1)
        async with asyncio.timeout(30):
            await send("accepted", nonce="once")
            await send("later")
        assert server.global_limit.refused
        assert [each["content"] for each in channel.messages.values()] == ["accepted", "later"]
