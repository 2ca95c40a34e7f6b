"""Asking Discord about the host's application, and putting its refusals in plain words."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from console.problems import PassingProblem, Problem
from console.proxy import proxy_name
from console.settings import WHERE_TOKENS_ARE, BadToken

LOGIN_SECONDS = 20
_PROXY_LOGIN_REFUSED = 407
_TOKEN_REFUSED = 4004
_WRONG_SHARDS = (4010, 4011)


async def fetch_application(token: str, proxy: str | None = None) -> discord.AppInfo:
    """A short login that opens no gateway connection, and so uses none of the day's identifies."""
    with plain_refusals(token, proxy):
        async with (
            discord.Client(intents=discord.Intents(guilds=True), proxy=proxy) as client,
            asyncio.timeout(LOGIN_SECONDS),
        ):
            await client.login(token)
            assert client.application is not None
            return client.application


def has_message_content(application: discord.AppInfo) -> bool:
    flags = application.flags
    return flags.gateway_message_content or flags.gateway_message_content_limited


def message_content_advice(application: discord.AppInfo) -> str:
    return (
        "Message Content is off, so races are played on buttons. For typed answers, "
        f"switch on Message Content Intent at {portal_page(application, 'bot')} "
        "and start Barkade again."
    )


def portal_page(application: discord.AppInfo, page: str) -> str:
    return f"https://discord.com/developers/applications/{application.id}/{page}"


def invite_link(application: discord.AppInfo) -> str:
    from cogs.chat.access import INVITE_PERMISSIONS

    return discord.utils.oauth_url(
        application.id, permissions=INVITE_PERMISSIONS, scopes=("bot", "applications.commands")
    )


@contextmanager
def plain_refusals(token: str, proxy: str | None) -> Iterator[None]:
    """Turn the ways in which connecting can fail into a `Problem`."""
    try:
        yield
    except discord.LoginFailure:
        raise _token_refused(token) from None
    except discord.PrivilegedIntentsRequired:
        raise PassingProblem(
            "Message Content Intent was switched off in the developer portal; switch it on again, "
            "or just start Barkade again to race on buttons."
        ) from None
    except discord.ConnectionClosed as error:
        if error.code == _TOKEN_REFUSED:
            raise _token_refused(token) from None
        if error.code in _WRONG_SHARDS:
            raise Problem(
                "Discord refused the shards; raise BARKADE_SHARD_COUNT to at least one shard for "
                "every 2,500 servers, or leave it out to let Discord choose."
            ) from None
        raise PassingProblem(
            f"Discord closed the connection with code {error.code}; start Barkade again."
        ) from None
    except discord.HTTPException as error:
        if proxy and error.status == _PROXY_LOGIN_REFUSED:
            raise _proxy_refused(proxy, error.status) from None
        if error.status < 500 and error.status not in (403, 429):
            raise
        raise PassingProblem(
            f"Discord turned the login away with HTTP {error.status}; try again in a while, "
            "and see https://discordstatus.com if it lasts."
        ) from None
    except (aiohttp.ClientError, discord.GatewayNotFound, ConnectionError, TimeoutError) as error:
        if proxy and isinstance(error, aiohttp.ClientHttpProxyError):
            raise _proxy_refused(proxy, error.status) from None
        reason = "no answer in time" if isinstance(error, TimeoutError) else str(error)
        way = "this machine's internet connection"
        if proxy:
            way = f"the proxy {proxy_name(proxy)}, which HTTPS_PROXY names"
        raise PassingProblem(f"Discord cannot be reached ({reason}); check {way}.") from None


def _proxy_refused(proxy: str, status: int) -> Problem:
    refusal = f"The proxy {proxy_name(proxy)} answered with HTTP {status}"
    if status == _PROXY_LOGIN_REFUSED:
        return Problem(f"{refusal}; check the user and the password in HTTPS_PROXY.")
    return PassingProblem(f"{refusal}; it must let discord.com and *.discord.gg through.")


def _token_refused(token: str) -> Problem:
    # The portal also shows a client secret and a public key, which have no dots.
    what = "" if token.count(".") == 2 else ", which lacks the two dots of a bot token"
    return BadToken(f"Discord refused DISCORD_TOKEN{what}; get a new one at {WHERE_TOKENS_ARE}.")
