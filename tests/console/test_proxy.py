"""A proxy on loopback that is in the way."""

import asyncio
import base64

import discord.http
from typer.testing import CliRunner

from benchmarks.rig.server import TOKEN
from bot import create_bot
from cogs.chat.budget import Priority
from cogs.chat.posts import Post
from console.logs import RedactingFormatter
from console.main import app


async def test_a_refused_tunnel_does_not_log_the_password(server, database, monkeypatch, caplog):
    async def refuse(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(b"HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\n\r\n")
        writer.close()

    listener = await asyncio.start_server(refuse, "127.0.0.1", 0)
    proxy = f"http://rex:s3cret@127.0.0.1:{listener.sockets[0].getsockname()[1]}"
    bot = create_bot(database)
    try:
        await bot.login(TOKEN)  # The rig has no TLS, so the login goes direct.
        bot.http.proxy = proxy  # as create_bot(proxy=...) sets it
        monkeypatch.setattr(discord.http.Route, "BASE", f"https://127.0.0.1:{server.port}/api")
        await bot.services.channels.notify(5, Post("hello"), Priority.REMINDER)
    finally:
        await bot.close()
        listener.close()
    log = "\n".join(map(RedactingFormatter(TOKEN).format, caplog.records))
    assert "503" in log
    assert base64.b64encode(b"rex:s3cret").decode() not in log


def test_doctor_offline_refuses_the_proxy_that_run_refuses(database, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", "socks5://127.0.0.1:1")
    assert "HTTPS_PROXY must look like" in CliRunner().invoke(app, ["doctor", "--offline"]).output
