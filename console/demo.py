"""`barkade demo`: the real bot on a simulated Discord, in the browser."""

import tempfile
import threading
import webbrowser
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import discord
import simcord
from msgspec.structs import replace

from bot import create_bot
from cogs.data_checks import check_all
from console.live_page import LivePage
from console.logs import start_logging
from console.problems import Problem
from console.stopping import run_until_stopped
from console.strict_access import check_access_as_documented, grant_only_the_invite
from games.own_files import OwnFiles, own_files, use_own_files
from language.words import Words, language_for, languages

PLAYERS = ("Alex", "Billie", "Casey", "Dana", "Eli", "Fran", "Gus")
MODERATOR = "Morgan"
# Long enough for a slow machine to draw a board or let a computer player think.
PATIENCE_SECONDS = 60
#: The welcome's buttons: a quick race, and each other game against one computer.
_FIRST_GAMES = (
    ("meow", "🐱", "meow:quick:0:0:"),
    ("woof", "🃏", "woof:open:0:0:1"),
    ("life", "🦴", "life:open:0:0:1"),
)


def run_demo(language: str, files: OwnFiles, *, open_browser: bool) -> None:
    use_own_files(files)
    check_all()
    typed, known = language.strip().lower().replace("-", "_"), {c.lower(): c for c in languages()}
    if not (code := known.get(typed) or known.get(typed.partition("_")[0])):
        raise Problem(f"There is no language {language}; choose {Words().either(languages())}.")
    start_logging("WARNING")
    with tempfile.TemporaryDirectory(prefix="barkade-demo-") as folder:
        run_until_stopped(_play(Path(folder) / "demo.sqlite3", Words(code), open_browser))


async def _play(database: Path, words: Words, open_browser: bool) -> None:
    bot = create_bot(database, files=own_files())
    env = simcord.Env(bot, shard_count=1, settle_timeout=PATIENCE_SECONDS)
    # Not public API, but `advance_time` would take 20 s for each year since simcord's epoch.
    env.backend.advance_clock(max(0.0, (datetime.now(UTC) - env.now()).total_seconds()))
    try:
        await env.start()
        page = await _set_the_scene(env, words)
        # The simulated Discord gives everybody an English client.
        for person in page.viewers:
            speaking = partial(replace, language=words.language)
            await bot.services.preferences.change_person(person.id, speaking)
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
    spoken = (known.value for known in discord.Locale)
    locale = next((each for each in spoken if language_for(each) == words.language), "en-US")
    assert env.bot.user is not None
    await env.bot.user.edit(username="Barkade")
    await env.settle()
    guild = env.create_guild(words("demo.server"), preferred_locale=locale)
    grant_only_the_invite(env.backend, guild.id)
    check_access_as_documented(env.backend)
    channel = guild.create_text_channel(words("demo.channel"), topic=words("demo.topic"))
    for_nights = guild.create_text_channel(
        words("demo.night_channel"), topic=words("demo.night_topic")
    )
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
    await _welcome(env.bot, channel.id, words)
    await env.settle()
    return LivePage(env, channel, people, other_channels=[for_nights], locale=words.language)


async def _welcome(bot: discord.Client, channel_id: int, words: Words) -> None:
    view = discord.ui.View(timeout=None)
    for kind, emoji, custom_id in _FIRST_GAMES:
        style = discord.ButtonStyle.success if kind == "meow" else discord.ButtonStyle.primary
        label = words(f"games.{kind}.title")
        view.add_item(discord.ui.Button(style=style, label=label, emoji=emoji, custom_id=custom_id))
    party = words("meow.party.start")
    view.add_item(discord.ui.Button(label=party, emoji="🎉", custom_id="meow:party:0:0:"))
    # The bot's router answers the presses, not this view.
    view.stop()
    titles = {kind: words(f"games.{kind}.title") for kind, _, _ in _FIRST_GAMES}
    text = words("demo.welcome", moderator=MODERATOR, party=party, **titles)
    await bot.get_partial_messageable(channel_id).send(text, view=view)
