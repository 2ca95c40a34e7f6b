"""The part of `/barkade settings` that names a channel for the daily puzzle's post."""

import discord

from cogs.chat.access import lacking_to_post
from cogs.chat.clock import BotClock
from cogs.chat.posts import Action, ChannelMenu, Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.tables.extras import Extras, SettingsPart
from cogs.woof.puzzles.daily_post import DailyPost
from sessions.errors import Refused
from sessions.woof.puzzle_servers import PuzzleServers
from sessions.woof.streaks import day_of, start_of

#: Both travel in posted controls, so they never change.
_PART, CHOOSE = "puzzle", Action("barkade", "puzzle_channel")


class PuzzleChannel:
    def __init__(
        self,
        bot: discord.Client,
        servers: PuzzleServers,
        post: DailyPost,
        extras: Extras,
        clock: BotClock,
    ) -> None:
        self._bot = bot
        self._servers = servers
        self._post = post
        self._extras = extras
        self._clock = clock
        extras.settings_parts[_PART] = SettingsPart("🧩", self.panel)

    @action(CHOOSE.name)
    async def choose(self, press: Press) -> None:
        if not press.permissions.manage_guild:
            raise Refused("settings.not_allowed")
        channel_id = next(map(int, press.values), None)
        await self._servers.set_channel(press.guild_id, channel_id, day_of(self._clock.now()))
        panel = await self.panel(press)
        self._post.post_if_due(press.guild_id)
        await press.replace(panel)

    async def panel(self, press: Press) -> Post:
        words, day = press.words, day_of(self._clock.now())
        server = await self._servers.of(press.guild_id)
        channel_id = server.channel_id or 0
        lacking, channel = lacking_to_post(self._bot.get_channel(channel_id)), f"<#{channel_id}>"
        if not channel_id:
            state = words("settings.puzzle.off")
        elif lacking is None:
            state = words("settings.puzzle.gone")
        elif lacking:
            names = words.join([f"**{words(f'permission.{name}')}**" for name in lacking])
            state = words("settings.puzzle.lacking", channel=channel, names=names)
        elif server.paused:
            state = words("settings.puzzle.paused", channel=channel)
        elif server.is_due(day):
            state = words("settings.puzzle.due", channel=channel)
        else:
            state = words("settings.puzzle.on", channel=channel, when=f"<t:{start_of(day + 1)}:f>")
        menu = ChannelMenu(
            CHOOSE,
            words("settings.puzzle.none"),
            [] if lacking is None else [channel_id],
            most=1,
            kinds=(discord.ChannelType.text, discord.ChannelType.news),
        )
        return Post(
            f"{words('settings.puzzle.title')}\n{state}",
            rows=[[menu], self._extras.parts_row(_PART, words)],
        )
