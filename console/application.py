"""Asking Discord about the host's application, and putting its refusals in plain words."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from console.problems import PassingProblem, Problem
from console.settings import WHERE_TOKENS_ARE

LOGIN_SECONDS = 20
_TOKEN_REFUSED = 4004
_WRONG_SHARDS = (4010, 4011)


async def fetch_application(token: str) -> discord.AppInfo:
    """A short login that opens no gateway connection, and so uses none of the day's identifies."""
    with plain_refusals(token):
        async with (
            discord.Client(intents=discord.Intents(guilds=True)) as client,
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
def plain_refusals(token: str) -> Iterator[None]:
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
        if error.status < 500 and error.status not in (403, 429):
            raise
        raise PassingProblem(
            f"Discord turned the login away with HTTP {error.status}; try again in a while, "
            "and see https://discordstatus.com if it lasts."
        ) from None
    except (aiohttp.ClientError, discord.GatewayNotFound, ConnectionError, TimeoutError) as error:
        reason = "no answer in time" if isinstance(error, TimeoutError) else str(error)
        raise PassingProblem(
            f"Discord cannot be reached ({reason}); check this machine's internet connection."
        ) from None


def _token_refused(token: str) -> Problem:
    # The portal also shows a client secret and a public key, which have no dots.
    what = "" if token.count(".") == 2 else ", which lacks the two dots of a bot token"
    return Problem(f"Discord refused DISCORD_TOKEN{what}; get a new one at {WHERE_TOKENS_ARE}.")
