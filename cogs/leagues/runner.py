"""Runs every league: after any change, it does whatever the stored league still calls for."""

import asyncio
import logging
import math
from contextlib import suppress

import discord
from discord.ext import commands

from cogs.chat.access import may_use_threads
from cogs.chat.channels import is_refusal
from cogs.chat.clock import Background, BotClock
from cogs.chat.press import DISCORD_FAILURES
from cogs.chat.uptime import Uptime
from cogs.leagues.pairings import Pairings
from cogs.leagues.poster import Poster
from cogs.tables.publishing.publisher import RETRIES, RETRIES_WHEN_REFUSED
from sessions.errors import ChannelTaken, NoSuchGame, NotSaved, Stale
from sessions.leagues import changes
from sessions.leagues.league import League
from sessions.leagues.schedule import to_open
from sessions.leagues.store import Leagues, NoSuchLeague
from sessions.session import Session
from sessions.table import DAY, HOUR, MINUTE
from sessions.timers import LONGEST_SLEEP_WITH_SHARDS

log = logging.getLogger(__name__)

#: Seconds between tries to open a thread. The last repeats until it works or the league ends.
THREAD_RETRIES = (MINUTE, 10 * MINUTE, HOUR)
#: Leagues served at once, so that a start-up with many leaves room for play.
AT_ONCE = 8


class LeagueRunner(commands.Cog):
    def __init__(
        self,
        bot: discord.Client,
        leagues: Leagues,
        pairings: Pairings,
        poster: Poster,
        uptime: Uptime,
        clock: BotClock,
        background: Background,
    ) -> None:
        self._bot = bot
        self._leagues = leagues
        self._pairings = pairings
        self._poster = poster
        self._uptime = uptime
        self._clock = clock
        self._background = background
        self._started = False
        self._places = asyncio.Semaphore(AT_ONCE)
        #: The leagues being served, and whether each has changed again meanwhile.
        self._changed: dict[int, bool] = {}
        self._alarms: dict[int, asyncio.Task[None]] = {}
        self._failures: dict[int, int] = {}
        #: The leagues whose posts were behind at the last look, and their versions.
        self._unshown: dict[int, int] = {}

    def start(self) -> None:
        """Call once the servers' channels are known."""
        self._started = True
        self._background.run(self._catch_up(), "Leagues")

    def advance(self, league_id: int) -> None:
        """In the background, so that no move waits for it."""
        if not self._started:
            return
        if alarm := self._alarms.pop(league_id, None):
            alarm.cancel()
        if league_id not in self._changed:
            self._background.run(self._work(league_id), f"League {league_id}")
        self._changed[league_id] = True

    def on_game_news(self, session: Session) -> None:
        if session.table.league_id:
            self.advance(session.table.league_id)

    def on_damage(self, game_id: int, guild_id: int, channel_id: int) -> None:
        self._background.run(self._advance_all(guild_id), f"Game {game_id}: telling its league")

    async def notice_changes(self) -> None:
        """Somebody was forgotten, which may have changed any league."""
        before, self._unshown = self._unshown, await self._leagues.unshown()
        for league_id, _ in self._unshown.items() - before.items():
            self.advance(league_id)

    @commands.Cog.listener("on_permissions_changed")
    @commands.Cog.listener("on_guild_remove")
    @commands.Cog.listener("on_guild_available")
    async def on_guild_changed(self, guild: discord.Guild) -> None:
        if self._started:
            await self._advance_all(guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._advance_all(channel.guild.id)

    async def _advance_all(self, guild_id: int | None = None) -> None:
        for league_id in await self._leagues.open_ids(guild_id):
            self.advance(league_id)

    async def _catch_up(self) -> None:
        await self._advance_all()
        await self.notice_changes()
        # Another shard's process may be asked to forget somebody, and cannot tell this one.
        while self._leagues.shards.count > 1:
            await self._clock.sleep(LONGEST_SLEEP_WITH_SHARDS)
            await self.notice_changes()

    async def _work(self, league_id: int) -> None:
        try:
            while self._changed[league_id]:
                async with self._places:
                    self._changed[league_id] = False
                    again_at = await self._try(league_id)
        finally:
            del self._changed[league_id]
        if again_at < math.inf:
            alarm = self._advance_at(league_id, again_at)
            self._alarms[league_id] = self._background.run(alarm, f"League {league_id}")

    async def _advance_at(self, league_id: int, when: float) -> None:
        await self._clock.sleep(when - self._clock.now())
        del self._alarms[league_id]
        self.advance(league_id)

    async def _try(self, league_id: int) -> float:
        """Returns when the league next needs a look, if nothing happens."""
        failures, again_at = self._failures.pop(league_id, 0), math.inf
        try:
            league = await self._serve(league_id)
            if league.status == "signup":
                again_at = league.expires_at
            elif league.is_open and league.failures:
                again_at = league.retry_at
            # Its post goes below the games' results.
            if not await self._pairings.result_is_coming(league):
                await self._poster.show(league_id)
        except NoSuchLeague:
            pass
        except Exception as error:
            expected = isinstance(error, (*DISCORD_FAILURES, NotSaved))
            level, trace = (logging.WARNING, None) if expected else (logging.ERROR, error)
            log.log(level, "League %d could not go on: %r", league_id, error, exc_info=trace)
            refused = is_refusal(error)
            delays = RETRIES_WHEN_REFUSED if refused else RETRIES
            self._failures[league_id] = failures + 1
            if refused and failures >= len(delays):
                return again_at
            delay = delays[min(failures, len(delays) - 1)]
            return min(again_at, self._clock.now() + delay)
        return again_at

    async def _serve(self, league_id: int) -> League:
        league = await self._load(league_id)
        guild = self._bot.get_guild(league.guild_id)
        if guild and guild.unavailable:
            raise ConnectionError("its server is unavailable")
        channel = guild and guild.get_channel(league.channel_id)
        if not isinstance(channel, discord.TextChannel):
            async with self._leagues.change(league_id) as league:
                changes.close(league, "unreachable")
            await self._pairings.bring_in_line(league)
        elif league.status == "signup":
            await self._check_signup(league, channel)
        else:
            await self._pairings.bring_in_line(league)
            await self._open_games(league_id, channel)
        return await self._load(league_id)

    async def _check_signup(self, before: League, channel: discord.TextChannel) -> None:
        now, lacks = self._clock.now(), not may_use_threads(channel)
        expired = before.expires_at <= now + 0.001
        if expired or lacks != before.lacks_permission:
            async with self._leagues.change(before.id) as league:
                league.lacks_permission = lacks
                if expired and self._uptime.missed(league.guild_id, league.expires_at):
                    league.expires_at = now + DAY
                elif expired and league.status == "signup":
                    changes.close(league, "expired")

    async def _open_games(self, league_id: int, channel: discord.TextChannel) -> None:
        while (league := await self._load(league_id)).is_open:
            waiting = to_open(league.pairings)
            if not waiting:
                if league.failures:
                    async with self._leagues.change(league_id) as league:
                        league.failures = 0
                return
            # Asking the cache spares Discord a refusal, and shows when the permission is back.
            allowed = may_use_threads(channel)
            resting = league.failures and league.retry_at > self._clock.now() + 0.001
            if resting and not (allowed and league.lacks_permission):
                return
            if not allowed or not await self._open(league, waiting[0], channel):
                async with self._leagues.change(league_id) as league:
                    wait = THREAD_RETRIES[min(league.failures, len(THREAD_RETRIES) - 1)]
                    league.retry_at, league.lacks_permission = self._clock.now() + wait, not allowed
                    league.failures += 1
                return

    async def _open(self, league: League, index: int, channel: discord.TextChannel) -> bool:
        try:
            # Either way the next look finds the league, or the thread, as it now is.
            with suppress(Stale, ChannelTaken):
                await self._pairings.open(league, index, channel)
        except (*DISCORD_FAILURES, NoSuchGame) as error:
            log.warning("League %d: a game could not be opened: %r", league.id, error)
            return False
        return True

    async def _load(self, league_id: int) -> League:
        return (await self._leagues.load(league_id)).league
