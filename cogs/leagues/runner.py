"""Runs every league and night: after any change, it does whatever the stored one calls for."""

import math
from collections.abc import Callable
from functools import partial

import discord
from cachetools import LRUCache

from cogs.chat.access import lacking, may_use_threads
from cogs.chat.clock import Background, BotClock
from cogs.chat.delivery import Attempt, Delivery, Job
from cogs.chat.delivery.failures import code_of
from cogs.chat.delivery.threads import TOO_MANY_THREADS
from cogs.chat.press import DISCORD_FAILURES
from cogs.leagues.pairings import Pairings
from cogs.leagues.post import LeaguePost
from sessions.downtime import Downtime
from sessions.errors import ChannelTaken, NoSuchGame, Stale
from sessions.events import (
    Events,
    GameDamaged,
    GameEnded,
    PersonForgotten,
    ResultReported,
    ServerChanged,
)
from sessions.leagues import changes, rounds
from sessions.leagues.games import seat_next_round
from sessions.leagues.league import League, Obstacle
from sessions.leagues.schedule import to_open
from sessions.leagues.store import Leagues
from sessions.session import ROUNDING
from sessions.table import DAY
from sessions.timers import LONGEST_SLEEP_WITH_SHARDS


class LeagueRunner:
    def __init__(
        self,
        bot: discord.Client,
        leagues: Leagues,
        pairings: Pairings,
        post: LeaguePost,
        delivery: Delivery,
        events: Events,
        downtime: Downtime,
        new_seed: Callable[[], int],
        clock: BotClock,
        background: Background,
    ) -> None:
        self._bot = bot
        self._leagues = leagues
        self._pairings = pairings
        self._post = post
        self._delivery = delivery
        self._downtime = downtime
        self._new_seed = new_seed
        self._clock = clock
        self._background = background
        self._started = False
        #: By night: its threads when their notices were last cleared.
        self._cleared: LRUCache[int, list[int | None]] = LRUCache(1024)
        #: The leagues whose posts were behind at the last look, and their versions.
        self._unshown: dict[int, int] = {}
        events.on(GameEnded, self._on_game_news)
        events.on(ResultReported, self._on_game_news)
        events.on(GameDamaged, self._on_server_news)
        events.on(ServerChanged, self._on_server_news)
        events.on(PersonForgotten, lambda _: background.run(self._notice_changes(), "Leagues"))

    async def unfinished(self) -> list[Job]:
        self._unshown = await self._leagues.unshown()
        self._delivery.doubt(map(self._post.job, self._unshown))
        return [
            self._job(each) for each in sorted({*await self._leagues.open_ids(), *self._unshown})
        ]

    def start(self) -> None:
        """Call once the servers' channels are known."""
        self._started = True
        if self._leagues.shards.count > 1:
            self._background.run(self._watch_other_processes(), "Leagues")

    def advance(self, league_id: int) -> None:
        """In the background, so that no move waits for it."""
        if self._started:
            self._delivery.soon(self._job(league_id))

    def _job(self, league_id: int) -> Job:
        return Job(f"League {league_id}", partial(self._serve, league_id))

    def _on_game_news(self, event: GameEnded | ResultReported) -> None:
        if league_id := event.session.table.league_id:
            self.advance(league_id)

    def _on_server_news(self, event: GameDamaged | ServerChanged) -> None:
        async def advance_all() -> None:
            for league_id in await self._leagues.open_ids(event.guild_id):
                self.advance(league_id)

        if self._started:
            self._background.run(advance_all(), f"Server {event.guild_id}: its leagues")

    async def _notice_changes(self) -> None:
        """Somebody was forgotten, which may have changed any league."""
        before, self._unshown = self._unshown, await self._leagues.unshown()
        for league_id, _ in self._unshown.items() - before.items():
            self.advance(league_id)

    async def _watch_other_processes(self) -> None:
        """One of them may be asked to forget somebody, and cannot tell this one."""
        while True:
            await self._clock.sleep(LONGEST_SLEEP_WITH_SHARDS)
            await self._notice_changes()

    async def _serve(self, league_id: int, attempt: Attempt) -> None:
        league, began = await self._load(league_id), self._clock.now()
        guild = self._bot.get_guild(league.guild_id)
        if guild is None or guild.unavailable:
            return  # An event says when it is back.
        channel, failure = guild.get_channel(league.channel_id), None
        if not isinstance(channel, discord.TextChannel):
            async with self._leagues.change(league_id) as league:
                changes.close(league, "unreachable")
            await self._pairings.bring_in_line(league)
        elif (league := await self._check_signup(league, channel)).status != "signup":
            league = await self._check_progress(league)
            await self._pairings.bring_in_line(league)
            await seat_next_round(self._leagues, league_id, self._clock.now)
            attempt.place = (league.guild_id, league.channel_id)
            failure = await self._open_games(league_id, channel)
        league = await self._give_up_if_stalled(await self._load(league_id))
        attempt.again_at = _next_look(league, began)
        # Its post goes below the games' results.
        if not await self._pairings.result_is_coming(league):
            await self._post.show(league_id)
        threads = [pairing.thread_id for pairing in league.pairings]
        if league.night and channel and any(threads) and self._cleared.get(league_id) != threads:
            self._cleared[league_id] = threads
            self._pairings.clear_notices(league)
        if failure:
            raise failure

    async def _check_signup(self, league: League, channel: discord.TextChannel) -> League:
        if league.status != "signup":
            return league
        now, lacks = self._clock.now(), not may_use_threads(channel)
        expired = league.expires_at <= now + ROUNDING
        missed = expired and await self._downtime.covers(league.guild_id, 0, league.expires_at, now)
        is_time = league.night and (league.night.starts_at or math.inf) <= now + ROUNDING
        if expired or is_time or lacks != league.lacks_permission:
            async with self._leagues.change(league.id) as league:
                league.lacks_permission = lacks
                changes.start_on_time(league, now, self._new_seed())
                if missed:
                    league.expires_at = now + DAY
                elif expired and league.status == "signup":
                    changes.close(league, "expired")
        return league

    async def _check_progress(self, league: League) -> League:
        """A wait for players that ran out in an outage begins again."""
        now, waits_until = self._clock.now(), league.night and league.night.waits_until
        if waits_until and await self._downtime.covers(league.guild_id, 0, waits_until, now):
            async with self._leagues.change(league.id) as league:
                assert league.night is not None
                league.night.waits_until = None
        return league

    async def _give_up_if_stalled(self, league: League) -> League:
        """A night that has been without its threads for a day, and has just tried once more."""
        is_stuck = league.is_open and league.night and league.obstacle
        if is_stuck and league.expires_at <= self._clock.now() + ROUNDING:
            async with self._leagues.change(league.id) as league:
                changes.close(league, "stalled")
            await self._pairings.bring_in_line(league)
        return league

    async def _open_games(self, league_id: int, channel: discord.TextChannel) -> Exception | None:
        """Tries each pairing that is due once, whatever became of the others. Returns a failure."""
        tried, failure = set[int](), None
        obstacle: Obstacle | None = None
        while (league := await self._load(league_id)).is_open and obstacle is None:
            index = next((each for each in to_open(league.pairings) if each not in tried), None)
            if index is None:
                break
            tried.add(index)
            # Asking the cache spares Discord a refusal.
            if not may_use_threads(channel):
                obstacle = "permission"
                break
            try:
                await self._pairings.open(league, index, channel)
            except (Stale, ChannelTaken):
                self.advance(league_id)  # The next look finds the league, or the thread, as it is.
            except NoSuchGame:
                continue
            except DISCORD_FAILURES as error:
                failure, obstacle = error, _obstacle_to_all(error)
        # A night's open tables stand still too, and hold up all the rest.
        if league.night and lacking(["send_messages_in_threads"], channel):
            obstacle = "permission"
        obstacle = obstacle or ("discord" if failure else None)
        if league.is_open and league.obstacle != obstacle:
            async with self._leagues.change(league_id) as league:
                if league.night and not league.obstacle:
                    league.expires_at = self._clock.now() + rounds.EXPIRES_AFTER
                league.obstacle = obstacle
        return failure

    async def _load(self, league_id: int) -> League:
        return (await self._leagues.load(league_id)).league


def _next_look(league: League, now: float) -> float | None:
    """When it needs to be served although nothing has happened. All until `now` has been."""
    night, moments = league.night, list[float | None]()
    if league.status == "signup" or (night and league.obstacle):
        moments.append(league.expires_at)
    if night and night.starts_at:
        moments.append(night.starts_at + rounds.START_WITHIN * (night.starts_at <= now + ROUNDING))
    if night:
        moments.append(night.waits_until)
    return min(filter(None, moments), default=None) if league.is_open else None


def _obstacle_to_all(error: Exception) -> Obstacle | None:
    """None if the next pairing may fare better."""
    if isinstance(error, discord.Forbidden):
        return "permission"
    if isinstance(error, discord.RateLimited):
        return "discord"
    return "thread_limit" if code_of(error) == TOO_MANY_THREADS else None
