"""`/barkade`: help, open games, records, settings and privacy."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from cogs.barkade.actions import BarkadeAction
from cogs.barkade.check import Check
from cogs.barkade.personal import Personal
from cogs.barkade.privacy import Privacy
from cogs.barkade.records import RecordCards
from cogs.barkade.settings import Settings
from cogs.chat.posts import Post
from cogs.chat.press import Press
from cogs.chat.router import Router
from cogs.chat.translation import text
from cogs.leagues.night_command import MINUTES, MOST_ROUNDS, ROUNDS, NightCommand
from cogs.tables.declaration import Games
from cogs.tables.game_cog import as_choices
from cogs.tables.guide import play_buttons
from cogs.tables.inbox import Inbox, InboxAction
from language.time_zones import suggest_places
from rendering.covers import cover


class Barkade(
    commands.GroupCog, group_name="barkade", group_description=text("command.barkade.group")
):
    def __init__(
        self,
        router: Router,
        games: Games,
        inbox: Inbox,
        cards: RecordCards,
        settings: Settings,
        personal: Personal,
        privacy: Privacy,
        check: Check,
        night: NightCommand,
    ) -> None:
        self._router = router
        self._games = games
        self._inbox = inbox
        self._personal = personal
        self._cards = cards
        self._settings = settings
        self._privacy = privacy
        self._check = check
        self._night = night
        router.add("barkade", self, inbox, cards, settings, personal, privacy)

    async def cog_load(self) -> None:
        self._router.require("barkade", [*BarkadeAction, *InboxAction])
        titles = {kind: text(f"games.{kind}.title") for kind in self._games}
        offered = [app_commands.Choice(name=title, value=kind) for kind, title in titles.items()]
        app_commands.choices(game=offered)(self.leaderboard_command)
        at_night = [each for each in offered if self._games[each.value].night_round]
        app_commands.choices(game=at_night)(self.night_command)

    @app_commands.command(name="help", description=text("command.barkade.help"))
    async def help_command(self, interaction: discord.Interaction) -> None:
        await self._router.command(interaction, self._help)

    @app_commands.command(name="games", description=text("command.barkade.games"))
    async def games_command(self, interaction: discord.Interaction) -> None:
        await self._router.command(interaction, self._inbox.show)

    @app_commands.command(name="night", description=text("command.barkade.night"))
    @app_commands.describe(
        game=text("command.barkade.night_game"),
        rounds=text("command.barkade.night_rounds"),
        start=text("command.barkade.night_start"),
        minutes=text("command.barkade.night_minutes"),
    )
    async def night_command(
        self,
        interaction: discord.Interaction,
        game: str | None = None,
        rounds: app_commands.Range[int, 1, MOST_ROUNDS] = ROUNDS,
        start: app_commands.Range[str, 1, 100] | None = None,
        minutes: app_commands.Range[int, MINUTES[0], MINUTES[1]] | None = None,
    ) -> None:
        sign_up = partial(self._night.open, kind=game, rounds=rounds, start=start, minutes=minutes)
        await self._router.command(interaction, sign_up)

    @app_commands.command(name="stats", description=text("command.barkade.stats"))
    @app_commands.describe(member=text("command.barkade.member"))
    async def stats_command(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        await self._router.command(interaction, partial(self._cards.stats, member=member))

    @app_commands.command(name="leaderboard", description=text("command.barkade.leaderboard"))
    @app_commands.describe(game=text("command.barkade.game"))
    async def leaderboard_command(
        self, interaction: discord.Interaction, game: str | None = None
    ) -> None:
        await self._router.command(interaction, partial(self._cards.leaderboard, kind=game))

    @app_commands.command(name="settings", description=text("command.barkade.settings"))
    async def settings_command(self, interaction: discord.Interaction) -> None:
        await self._router.command(interaction, self._settings.for_server)

    @app_commands.command(name="check", description=text("command.barkade.check"))
    async def check_command(self, interaction: discord.Interaction) -> None:
        await self._router.command(interaction, self._check.run)

    @app_commands.command(name="me", description=text("command.barkade.me"))
    @app_commands.describe(city=text("command.barkade.city"))
    async def me_command(
        self, interaction: discord.Interaction, city: app_commands.Range[str, 1, 100] | None = None
    ) -> None:
        await self._router.command(interaction, partial(self._personal.settings, city=city))

    @me_command.autocomplete("city")
    async def suggest_cities(
        self, _: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return as_choices(
            [(f"{name} ({zone})", zone) for name, zone in suggest_places(typed[:100])]
        )

    @app_commands.command(name="away", description=text("command.barkade.away"))
    @app_commands.describe(days=text("command.barkade.days"))
    async def away_command(
        self, interaction: discord.Interaction, days: app_commands.Range[int, 0, 365]
    ) -> None:
        await self._router.command(interaction, partial(self._personal.away, days=days))

    @app_commands.command(name="forget-me", description=text("command.barkade.forget_me"))
    async def forget_command(self, interaction: discord.Interaction) -> None:
        await self._router.command(interaction, self._privacy.ask)

    async def _help(self, press: Press) -> None:
        words, games = press.words, list(self._games.values())
        for cog in games:
            lines = [f"## {cog.title(words)}", words(f"games.{cog.kind}.pitch")]
            lines.append(words("help.command", command=cog.kind))
            if cog is games[-1]:
                lines += ["", words("help.more")]
            rows = [
                [*play_buttons(cog.kind, words), *cog.more_play_buttons(words)],
                [*cog.lesson_buttons(words), cog.rules_button(words)],
            ]
            await press.tell(
                Post("\n".join(lines), partial(cover, cog.kind, words, cog.look), rows)
            )
