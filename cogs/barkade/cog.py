"""`/barkade`: help, open games, records, settings and privacy."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from cogs.barkade.actions import BarkadeAction
from cogs.barkade.privacy import Privacy
from cogs.barkade.records import RecordCards
from cogs.barkade.settings import Settings
from cogs.chat.posts import Post
from cogs.chat.press import Press
from cogs.chat.router import Router
from cogs.chat.text import message_link, split_message
from cogs.chat.translation import text
from cogs.tables import boards
from cogs.tables.declaration import Games
from cogs.tables.guide import play_buttons
from rendering.covers import cover
from sessions.session import Session
from sessions.tables import Tables


class Barkade(
    commands.GroupCog, group_name="barkade", group_description=text("command.barkade.group")
):
    def __init__(
        self,
        router: Router,
        games: Games,
        tables: Tables,
        cards: RecordCards,
        settings: Settings,
        privacy: Privacy,
    ) -> None:
        self._router = router
        self._games = games
        self._tables = tables
        self._cards = cards
        self._settings = settings
        self._privacy = privacy
        router.add("barkade", self, cards, settings, privacy)

    async def cog_load(self) -> None:
        self._router.require("barkade", BarkadeAction)
        titles = {kind: text(f"games.{kind}.title") for kind in self._games}
        offered = [app_commands.Choice(name=title, value=kind) for kind, title in titles.items()]
        app_commands.choices(game=offered)(self.leaderboard_command)

    @app_commands.command(name="help", description=text("command.barkade.help"))
    async def help_command(self, interaction: discord.Interaction) -> None:
        await self._router.command(interaction, self._help)

    @app_commands.command(name="games", description=text("command.barkade.games"))
    async def games_command(self, interaction: discord.Interaction) -> None:
        await self._router.command(interaction, self._list_games)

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

    @app_commands.command(name="me", description=text("command.barkade.me"))
    async def me_command(self, interaction: discord.Interaction) -> None:
        await self._router.command(interaction, self._settings.for_person)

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
                play_buttons(cog.kind, words),
                [*cog.lesson_buttons(words), cog.rules_button(words)],
            ]
            await press.tell(
                Post("\n".join(lines), partial(cover, cog.kind, words, cog.look), rows)
            )

    async def _list_games(self, press: Press) -> None:
        words, games, user_id = press.words, self._games, press.person.id

        def waits(session: Session) -> bool:
            return games[session.table.kind].waits_for(session, session.table.seat_of(user_id))

        sessions = await self._tables.store.open_for_person(user_id, press.guild_id)
        lines = [words("my_games.title" if sessions else "my_games.none")]
        for session in sorted(sessions, key=lambda each: (not waits(each), each.updated_at)):
            table, cog = session.table, games[session.table.kind]
            lines.append(
                words(
                    "my_games.waiting" if waits(session) else "my_games.other",
                    game=cog.title(words),
                    status=boards.status(cog, session, words),
                    link=message_link(table.guild_id, table.channel_id, session.shown.message_id),
                )
            )
        for part in split_message("\n".join(lines)):
            await press.tell(part)
