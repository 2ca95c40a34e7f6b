"""`barkade demo`: the real bot on a simulated Discord, in the browser."""

import tempfile
import threading
import webbrowser
from datetime import UTC, datetime
from pathlib import Path

import discord
import simcord
from babel.dates import LOCALTZ

from bot import create_bot
from console.live_page import LivePage
from console.logs import start_logging
from console.problems import Problem
from console.stopping import run_until_stopped
from language.words import Words, languages
from sessions.community.preferences import PersonalSettings

PLAYERS = ("Alex", "Billie", "Charlie")
MODERATOR = "Morgan"
# Long enough for a slow machine to draw a board or let a computer player think.
PATIENCE_SECONDS = 60


def run_demo(language: str, *, open_browser: bool) -> None:
    code = language.strip().lower().replace("-", "_").partition("_")[0]
    if code not in languages():
        raise Problem(f"There is no language {language}; choose {Words().either(languages())}.")
    start_logging("WARNING")
    with tempfile.TemporaryDirectory(prefix="barkade-demo-") as folder:
        run_until_stopped(_play(Path(folder) / "demo.sqlite3", Words(code), open_browser))


async def _play(database: Path, words: Words, open_browser: bool) -> None:
    bot = create_bot(database)
    bot.threads_available = False
    env = simcord.Env(bot, shard_count=1, settle_timeout=PATIENCE_SECONDS)
    env.backend.bot_user.name = "Barkade"
    env.backend.advance_clock(max(0.0, (datetime.now(UTC) - env.now()).total_seconds()))
    try:
        await env.start()
        page = await _set_the_scene(env, words)
        # The simulated Discord gives everybody an English client.
        for person in page.viewers:
            own = PersonalSettings(language=words.language)
            await bot.services.preferences.set_person(person.id, own)
        async with page:
            print(words("demo.ready", url=page.url), flush=True)
            if open_browser:
                # A browser that runs in the terminal would not return.
                threading.Thread(target=webbrowser.open, args=(page.url,), daemon=True).start()
            await page.keep_live()
    finally:
        try:
            await env.shutdown()
        finally:
            await bot.close()


async def _set_the_scene(env: simcord.Env, words: Words) -> LivePage:
    locale = next(
        (known.value for known in discord.Locale if known.value.startswith(words.language)), "en-US"
    )
    guild = env.create_guild(words("demo.server"), preferred_locale=locale)
    channel = guild.create_text_channel(words("demo.channel"), topic=words("demo.topic"))
    moderators = guild.create_role(
        words("demo.moderator"),
        permissions=discord.Permissions(manage_messages=True, manage_guild=True),
    )
    people = tuple(
        guild.add_member(
            env.create_user(name.lower(), global_name=name),
            roles=[moderators] if name == MODERATOR else [],
        )
        for name in (*PLAYERS, MODERATOR)
    )
    await env.settle()
    welcome = words("demo.welcome", moderator=MODERATOR)
    env.backend.create_message(channel.id, env.backend.bot_user.id, welcome)
    await env.settle()
    return LivePage(
        env,
        channel,
        people,
        layout="channel",
        display="responsive",
        width=960,
        height=720,
        locale=locale,
        timezone=getattr(LOCALTZ, "key", None) or "UTC",
        presentation_time=None,
        assets=None,
        port=0,
    )
