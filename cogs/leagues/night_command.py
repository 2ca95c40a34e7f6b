"""`/barkade night`: from its options to a plan of rounds and a start time."""

from itertools import cycle, islice

from msgspec.structs import replace

from cogs.chat.clock import BotClock
from cogs.chat.press import Press
from cogs.chat.text import quoted
from cogs.leagues.actions import SIGNUP_FOR, LeagueActions
from cogs.tables.declaration import Games
from language.time_zones import zone_label
from language.typed_times import TypedTime, UnclearTime, read_time
from sessions.community.preferences import Preferences
from sessions.errors import Refused
from sessions.leagues.league import RoundFormat
from sessions.table import HOUR, MINUTE

ROUNDS, MOST_ROUNDS = 3, 6
#: The shortest and the longest limit of a round.
MINUTES = (5, 90)


class NightCommand:
    def __init__(
        self, actions: LeagueActions, games: Games, preferences: Preferences, clock: BotClock
    ) -> None:
        self._actions = actions
        self._games = games
        self._preferences = preferences
        self._clock = clock

    async def open(
        self, press: Press, kind: str | None, rounds: int, start: str | None, minutes: int | None
    ) -> None:
        plan = self._plan(kind, rounds, minutes)
        if start is None:
            await self._actions.open_night(press, plan)
            return
        own, words = await self._preferences.person(press.person.id), press.words
        now, typed = self._clock.now(), quoted(start)
        zone = own.time_zone or "UTC"
        try:
            time = read_time(start, now, own.zone, words)
        except UnclearTime as unclear:
            label = zone_label(zone, now, words)
            raise Refused(f"night.time.{unclear.why}", typed=typed, zone=label) from None
        # The zone's offset may be another by then.
        label = zone_label(zone, min(time.moment, now + SIGNUP_FOR), words)
        at, when = (f"<t:{int(time.moment)}:{style}>" for style in "FR")
        _require_in_reach(time, now, typed=typed, when=when, zone=label)
        await self._actions.open_night(press, plan, time.moment)
        how = "from_now" if not time.needs_zone else "in_zone" if own.time_zone else "in_utc"
        read = words(f"night.time.{how}", at=at, when=when, typed=typed, zone=label)
        await press.tell(f"{read} {words('night.time.change')}")

    def _plan(self, kind: str | None, rounds: int, minutes: int | None) -> tuple[RoundFormat, ...]:
        """The games take turns, in the order in which the bot has them."""
        games = (game for game in self._games.values() if kind in (None, game.kind))
        formats = [game.night_round for game in games if game.night_round]
        if not formats:
            raise Refused("refused.outdated_command")
        return tuple(
            replace(each, limit=minutes * MINUTE) if minutes and each.move_time else each
            for each in islice(cycle(formats), rounds)
        )


def _require_in_reach(time: TypedTime, now: float, **values: str) -> None:
    if time.moment < now:
        raise Refused("night.time.past", **values)
    # The same weekday, a little earlier, is a week away even when the clocks change.
    if time.moment > now + SIGNUP_FOR + HOUR:
        raise Refused("night.time.too_far", **values)
