"""Says which one post a league's channel should show, and notes what it then shows."""

from functools import partial

from cogs.chat.budget import Priority
from cogs.chat.channels import id_before
from cogs.chat.clock import BotClock
from cogs.chat.delivery import Attempt, Delivery, Job, Message
from cogs.chat.languages import Languages
from cogs.chat.press import Press
from cogs.leagues.controls import is_post_of
from cogs.leagues.night_boards import boards_of
from cogs.tables.declaration import Games
from sessions.community.preferences import Preferences
from sessions.events import Events, SeatsChanged
from sessions.leagues.league import NIGHT
from sessions.leagues.store import Leagues
from sessions.table import DAY, Shown


class LeaguePost:
    def __init__(
        self,
        leagues: Leagues,
        games: Games,
        delivery: Delivery,
        languages: Languages,
        preferences: Preferences,
        events: Events,
        clock: BotClock,
    ) -> None:
        self._leagues = leagues
        self._games = games
        self._delivery = delivery
        self._languages = languages
        self._preferences = preferences
        self._events = events
        self._clock = clock

    async def show(self, league_id: int, press: Press | None = None) -> None:
        """Show the latest committed version, through the press if that saves a request."""
        if press:
            self._delivery.tokens.hold(press)
        await self._delivery.now(self.job(league_id), press)

    def job(self, league_id: int) -> Job:
        return Job(f"League {league_id}: its post", partial(self._update, league_id))

    async def _update(self, league_id: int, attempt: Attempt) -> None:
        league, version, shown = await self._leagues.load(league_id)
        if shown.version >= version:
            return
        if league.night:
            self._events.emit(SeatsChanged(NIGHT, league_id))
        if league.closed_because == "unreachable":
            await self._leagues.mark_shown(league_id, Shown(version))
            return
        words = await self._languages.server_words(league.guild_id, league.language)
        board, now = boards_of(self._games, league, words).board(), self._clock.now()
        calls = () if board.edits(shown) else board.called
        settings = [await self._preferences.person(user_id) for user_id in calls]
        message = Message(
            str(version),
            after=shown.message_id or 0,
            likely_after=id_before(now - DAY),
            is_stray=partial(is_post_of, league_id=league_id),
            calls=calls,
            silent=any(each.hushed_until(now) for each in settings),
        )
        priority = Priority.REPLY if attempt.press else Priority.REMINDER
        outbox = attempt.outbox(league.guild_id, league.channel_id, priority)
        painted = await self._delivery.painter.paint(board.post, priority)
        post_id, outdated = await outbox.show(
            message, painted, shown.message_id, may_edit=board.edits(shown), press=attempt.press
        )
        await outbox.delete(outdated)
        await self._leagues.mark_shown(league_id, Shown(version, post_id, board.key))
