"""Asking a new host for the token, in a terminal."""

import asyncio
import sys
from dataclasses import replace

import typer

from console.application import fetch_application
from console.env_file import save_secret, tidy
from console.logs import redact
from console.problems import Problem
from console.proxy import proxy_of
from console.settings import BadToken, Settings

_STEPS = """\
Barkade needs a bot's token. To get one:
  1. Open https://discord.com/developers/applications and press New Application.
  2. On the Installation page, tick only Guild Install, and set Install Link to None.
  3. On the Bot page, switch off Public Bot, switch on Message Content Intent, and save.
  4. On the same page, press Reset Token and copy the token.
"""
#: Each wrong token is a refused request, and Discord bans an address for too many.
_TRIES = 5


def can_ask() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def ask_for_token(settings: Settings) -> Settings:
    """The settings with a token that Discord has accepted, which is saved in `.env` too."""
    proxy, path = proxy_of(settings), settings.folder / ".env"
    typer.echo(_STEPS)
    for _ in range(_TRIES):
        typed = typer.prompt("Paste the token and press Enter (it is not shown)", hide_input=True)
        tried = replace(settings, values={**settings.values, "DISCORD_TOKEN": tidy(typed)})
        try:
            application = asyncio.run(fetch_application(tried.token, proxy))
        except BadToken as problem:
            typer.echo(redact(str(problem)))
            continue
        try:
            save_secret(path, "DISCORD_TOKEN", tried.token)
            typer.echo(f"The token of {application.name} is saved in {path}.")
        except OSError as error:
            typer.echo(f"{path} cannot be written ({error.strerror}), so the next start asks too.")
        return tried
    raise Problem("No token was accepted, and nothing was saved; start Barkade again to retry.")
