"""`/barkade me` and `/barkade away`: a person's own settings, in every server."""

from datetime import datetime

from cachetools import LRUCache
from msgspec.structs import replace

from cogs.barkade.actions import BarkadeAction
from cogs.barkade.settings import DEFAULT, known_language, language_menu, settings_menu
from cogs.chat.clock import BotClock
from cogs.chat.languages import Languages
from cogs.chat.posts import Button, Control, Post, in_rows
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.chat.shares import ABSENCES, Allowance
from cogs.chat.text import quoted
from language import Words
from language.time_zones import COMMON_ZONES, find_zone, suggest_places, zone_label
from sessions import absences
from sessions.community.preferences import AWAY_DAYS, AWAY_WINDOW, PersonalSettings, Preferences
from sessions.errors import Refused
from sessions.table import DAY, HOUR
from sessions.tables import Tables

#: The other end of the quiet hours, until a person chooses that too.
_USUAL_QUIET_HOURS = 8
#: Asking again for a return that is this close to the stored one changes nothing.
_SAME_ABSENCE = HOUR
#: Begins the argument of a button that names a zone.
_PICKED = "zone="
_MOST_OFFERED = 9


class Personal:
    def __init__(
        self, preferences: Preferences, tables: Tables, languages: Languages, clock: BotClock
    ) -> None:
        self._preferences = preferences
        self._tables = tables
        self._languages = languages
        self._clock = clock
        self._absences = Allowance(ABSENCES)
        #: By person: the return that all their games have been told of, or 0 for none.
        self._in_games: LRUCache[int, float] = LRUCache(4096)

    @action(BarkadeAction.ME)
    async def settings(self, press: Press, city: str | None = None) -> None:
        zone = find_zone(city) if city else None
        if city and not zone:
            await press.replace(_which_zone(city, self._clock.now(), press.words))
            return
        if press.argument.startswith(_PICKED):
            zone = press.argument.removeprefix(_PICKED)

        def change(own: PersonalSettings) -> PersonalSettings:
            if zone:
                return replace(own, time_zone=zone)
            return _changed(own, press.argument, press.choice)

        own = await self._preferences.person(press.person.id)
        if (zone or press.argument) and press.interaction:
            own = await self._preferences.change_person(press.person.id, change)
            press.words = await self._languages.personal_words(press.interaction)
        await press.replace(_panel(own, self._clock.now(), press.words))

    @action(BarkadeAction.BACK)
    async def away(self, press: Press, days: int = 0) -> None:
        user_id, now, words = press.person.id, self._clock.now(), press.words
        own = await self._preferences.person(user_id)
        was_away = own.away_until(now)
        until = now + days * DAY if days else None
        if was_away and until and abs(until - was_away) < _SAME_ABSENCE:
            until = was_away
        if until != was_away:
            self._require_may_go(user_id, own, days, now)
            own = await self._preferences.change_person(user_id, lambda o: o.going_away(now, days))
            self._in_games.pop(user_id, None)
        if self._in_games.get(user_id) != (until or 0):
            await absences.tell_games(self._tables, user_id, own.absence(now))
            self._in_games[user_id] = until or 0
        if until:
            back = Button(BarkadeAction.BACK(), words("away.come_back"), "🐾")
            when = f"<t:{int(until)}:f>"
            await press.replace(Post(words("away.gone", when=when), rows=[[back]]))
        else:
            await press.replace(
                words("away.back" if was_away else "away.not_away", count=own.days_left(now))
            )

    def _require_may_go(self, user_id: int, own: PersonalSettings, days: int, now: float) -> None:
        """Coming back is never refused."""
        if days > own.days_left(now):
            raise Refused(
                "away.too_long", most=AWAY_DAYS, window=AWAY_WINDOW // DAY, count=own.days_left(now)
            )
        if days and not self._absences.take(user_id, now):
            when = f"<t:{int(self._absences.next_at(user_id, now))}:R>"
            raise Refused("away.too_often", when=when)


def _which_zone(city: str, now: float, words: Words) -> Post:
    zones = [*dict.fromkeys(zone for _, zone in suggest_places(city))][:_MOST_OFFERED]
    buttons = [Button(BarkadeAction.ME(_PICKED + z), zone_label(z, now, words)) for z in zones]
    others = Button(BarkadeAction.ME(), words("me.other_zone"), "🌍")
    text = words("me.unclear_city" if zones else "me.unknown_city", city=quoted(city))
    return Post(text, rows=in_rows([*buttons, others], width=2))


def _changed(own: PersonalSettings, name: str, chosen: str) -> PersonalSettings:
    if name == "language":
        return replace(own, language=known_language(chosen))
    if name == "zone":
        return replace(own, time_zone=find_zone(chosen))
    if name not in ("quiet_from", "quiet_until"):
        return replace(own, muted=name == "mute")
    if chosen == DEFAULT:
        return replace(own, quiet_hours=None)
    hour = int(chosen)
    start, end = own.quiet_hours or (hour, hour)
    if name == "quiet_from":
        hours = (hour, end if end != hour else (hour + _USUAL_QUIET_HOURS) % 24)
    else:
        hours = (start if start != hour else (hour - _USUAL_QUIET_HOURS) % 24, hour)
    return replace(own, quiet_hours=hours)


def _panel(own: PersonalSettings, now: float, words: Words) -> Post:
    switch, emoji = ("unmute", "🔔") if own.muted else ("mute", "🔕")
    buttons = [Button(BarkadeAction.ME(switch), words(f"me.{switch}"), emoji)]
    lines = [words("me.title"), words("me.muted" if own.muted else "me.reminded")]
    place = zone_label(own.time_zone or "UTC", now, words)
    lines.append(
        words("me.zone", zone=place, time=f"{datetime.fromtimestamp(now, own.zone):%H:%M}")
    )
    if own.quiet_hours:
        lines.append(words("me.quiet", start=own.quiet_hours[0], end=own.quiet_hours[1]))
    if until := own.away_until(now):
        lines.append(words("me.away", when=f"<t:{int(until)}:f>"))
        buttons.append(Button(BarkadeAction.BACK(), words("away.come_back"), "🐾"))
    # Last, so that it stands right above its menu.
    lines.append(words("me.language"))
    zones = dict.fromkeys([*COMMON_ZONES, own.time_zone or "UTC"])
    labels = {zone: words("me.zone_is", zone=zone_label(zone, now, words)) for zone in zones}
    menus: list[Control] = [
        language_menu(BarkadeAction.ME, own.language, words),
        settings_menu(BarkadeAction.ME, "zone", labels, own.time_zone or "UTC"),
        _hour_menu("quiet_from", own.quiet_hours[0] if own.quiet_hours else None, words),
    ]
    if own.quiet_hours:
        menus.append(_hour_menu("quiet_until", own.quiet_hours[1], words))
    return Post("\n".join(lines), rows=[*([menu] for menu in menus), buttons])


def _hour_menu(name: str, chosen: int | None, words: Words) -> Control:
    hours = {str(hour): words(f"me.{name}", hour=hour) for hour in range(24)}
    labels = {DEFAULT: words("me.no_quiet_hours"), **hours}
    return settings_menu(BarkadeAction.ME, name, labels, None if chosen is None else str(chosen))
