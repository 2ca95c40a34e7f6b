"""Finding a time zone by a city's or a country's name, in any of the bot's languages.

A name may fit several zones. Only one that leaves no doubt is found; the rest are suggested.
"""

import re
import time
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from games.datafiles import DataError, list_of_texts, read_toml
from games.folding import fold
from games.own_files import data_file, follows_data
from language.words import Words, languages

#: For a menu, which holds 25 with a person's own.
COMMON_ZONES = (
    "UTC",
    "Pacific/Honolulu",
    "America/Los_Angeles",
    "America/Denver",
    "America/Chicago",
    "America/Mexico_City",
    "America/New_York",
    "America/Bogota",
    "America/Sao_Paulo",
    "Europe/London",
    "Europe/Berlin",
    "Africa/Lagos",
    "Europe/Athens",
    "Africa/Johannesburg",
    "Europe/Istanbul",
    "Asia/Dubai",
    "Asia/Karachi",
    "Asia/Kolkata",
    "Asia/Jakarta",
    "Asia/Singapore",
    "Asia/Tokyo",
    "Australia/Adelaide",
    "Australia/Sydney",
    "Pacific/Auckland",
)
_REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
_OFFSET = re.compile(r"(?i)(?:utc|gmt)?\s*([-+−–±])\s*([0-9]{1,2})(?:[:.]?([0-9]{2}))?\s*h?")
_MOST_SUGGESTIONS = 25


class _Place(NamedTuple):
    name: str
    zones: frozenset[str]


def find_zone(typed: str) -> str | None:
    """For a place such as `Austin, Texas`, a label such as `Paris (Europe/Paris)`, or a zone's own
    name. None if that leaves a doubt, as does an abbreviation or an offset, which say nothing of
    summer time."""
    if _by_clock(typed):
        return None
    if whole := _named(typed):
        return _only(whole)
    head, *regions = _parts(typed) or [""]
    if regions and regions[-1] in _zones():
        return regions[-1]
    zones = _named(head)
    for region in regions:
        zones &= _named(region) | _by_clock(region) | _countries().get(_key(region), frozenset())
    return _only(zones)


def suggest_places(typed: str) -> list[tuple[str, str]]:
    """Names and their zones, the best first."""
    places, folded = _places(), _key(typed)
    if not folded or _by_clock(typed):
        zones = _distinct(_by_clock(typed)) or COMMON_ZONES
        return [(_city(zone, Locale("en")), zone) for zone in zones[:_MOST_SUGGESTIONS]]
    names = [name for name, place in places.items() if "/" not in place.name]
    found = sorted((name for name in names if folded in name), key=lambda n: (n.find(folded), n))
    if len(_distinct(_named(typed))) > 1:
        found = [folded]  # Or "USA" would go on to Lusaka.
    if not found:
        found = [key for key in map(_key, _parts(typed)) if key in places]
        # Where city and region disagree, the best-known city of that name is not the one meant.
        if not find_zone(typed):
            found.reverse()
    # A typo in UTC+2 is no typo for UTC.
    if not found and not any(map(str.isdigit, folded)):
        found = get_close_matches(folded, names, cutoff=0.75)
    pairs = [
        (places[name].name, zone)
        for name in found[:_MOST_SUGGESTIONS]
        for zone in _distinct(places[name].zones)
    ]
    return pairs[:_MOST_SUGGESTIONS]


def zone_label(zone: str, now: float, words: Words) -> str:
    """`Berlin (UTC+01:00)`."""
    if zone == "UTC" or zone not in _zones():
        return "UTC"
    offset = f"{datetime.fromtimestamp(now, ZoneInfo(zone)):%z}"
    return f"{_city(zone, Locale.parse(words.language))} (UTC{offset[:3]}:{offset[3:5]})"


def _key(name: str) -> str:
    return "".join(fold(name))


def _parts(typed: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,()]", typed) if _key(part)]


def _named(name: str) -> frozenset[str]:
    place = None if _OFFSET.fullmatch(name.strip()) else _places().get(_key(name))
    return place.zones if place else frozenset()


def _by_clock(typed: str) -> frozenset[str]:
    """The zones that use an abbreviation such as EST, or are now at an offset such as UTC+2."""
    if not (offset := _OFFSET.fullmatch(typed.strip())):
        return frozenset() if _named(typed) else frozenset(_abbreviations().get(_key(typed), ()))
    ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
    ahead, now = ahead if offset[1] == "+" else -ahead, datetime.now(UTC)
    return frozenset(zone for zone, info in _inhabited().items() if _offset(info, now) == ahead)


def _only(zones: Iterable[str]) -> str | None:
    distinct = _distinct(zones)
    return distinct[0] if len(distinct) == 1 else None


def _distinct(zones: Iterable[str]) -> list[str]:
    """One zone for each way in which their clocks run in the coming year, the best known first."""
    today, listed = int(time.time() // 86400), listed_places()
    by_clock: dict[object, str] = {}
    for zone in sorted(
        zones, key=lambda zone: (zone not in COMMON_ZONES, zone not in listed, zone)
    ):
        by_clock.setdefault(_year_of_offsets(zone, today), zone)
    return [*by_clock.values()]


@lru_cache(maxsize=512)
def _year_of_offsets(zone: str, first_day: int) -> tuple[timedelta | None, ...]:
    info, start = ZoneInfo(zone), datetime.fromtimestamp(first_day * 86400, UTC)
    return tuple(_offset(info, start + timedelta(weeks=week)) for week in range(53))


def _offset(info: ZoneInfo, moment: datetime) -> timedelta | None:
    return moment.astimezone(info).utcoffset()


def _city(zone: str, locale: Locale) -> str:
    known = locale.time_zones.get(get_global("zone_aliases").get(zone, zone), {})
    return str(known.get("city") or zone.rpartition("/")[2].replace("_", " "))


@cache
def _zones() -> frozenset[str]:
    return frozenset(zone for zone in available_timezones() if zone.startswith(_REGIONS)) | {"UTC"}


@cache
def _countries() -> dict[str, frozenset[str]]:
    """By lower-case ISO code."""
    by_code = {
        code.lower(): _zones() & {*zones} for code, zones in get_global("territory_zones").items()
    }
    return {code: zones for code, zones in by_code.items() if zones and code.isalpha()}


@cache
def _inhabited() -> dict[str, ZoneInfo]:
    """Without the old names, such as Australia/North, whose last part is no city."""
    zones = frozenset(COMMON_ZONES).union(*_countries().values())
    return {zone: ZoneInfo(zone) for zone in sorted(zones)}


@cache
def _abbreviations() -> dict[str, set[str]]:
    year = datetime.now(UTC).year
    found: dict[str, set[str]] = {}
    for zone, info in _inhabited().items():
        for month in (1, 7):
            if (name := datetime(year, month, 15, tzinfo=info).tzname() or "").isalpha():
                found.setdefault(_key(name), set()).add(zone)
    return found


@follows_data
@cache
def listed_places() -> dict[str, list[str]]:
    """The names in `places.toml`, by zone. Raises `DataError`."""
    path, listed = data_file("places.toml"), {}
    for zone, names in read_toml(path, dict[str, object]).items():
        if zone not in _zones():
            close = get_close_matches(zone, _zones(), n=1) or ["Europe/Paris"]
            raise DataError(path, f'"{zone}" is no time zone, as "{close[0]}" is')
        listed[zone] = list_of_texts(path, zone, names)
        if not all(map(_key, listed[zone])):
            raise DataError(path, f"{zone} has a name without letters")
    return listed


@follows_data
@cache
def _places() -> dict[str, _Place]:
    """By folded name, with every zone that the name may mean."""
    pairs = [(zone, zone) for zone in sorted(_zones())]
    for locale in map(Locale.parse, languages()):
        pairs += [(_city(zone, locale), zone) for zone in _inhabited()]
        for code, zones in _countries().items():
            if country := locale.territories.get(code.upper()):
                pairs += [(country, zone) for zone in zones]
    for zone, names in listed_places().items():
        pairs += [(name, zone) for name in names]
    places: dict[str, _Place] = {}
    for name, zone in pairs:
        known = places.get(_key(name), _Place(name, frozenset()))
        places[_key(name)] = _Place(known.name, known.zones | {zone})
    return places
