"""Finding a time zone by a city's or a country's name, in any of the bot's languages."""

from datetime import datetime
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from games.datafiles import DATA, read_toml
from games.folding import fold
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


def find_zone(typed: str) -> str | None:
    """For a place, a suggestion's label such as `Paris (Europe/Paris)`, or a zone's own name."""
    for part in (typed, typed.rpartition("(")[2], typed.partition(",")[0]):
        if found := _places().get(_key(part)):
            return found[1]
    return None


def suggest_places(typed: str) -> list[tuple[str, str]]:
    """Names and their zones, the best first."""
    places, folded = _places(), _key(typed)
    if not folded:
        return [(_city(zone, Locale("en")), zone) for zone in COMMON_ZONES]
    names = [name for name, (shown, _) in places.items() if "/" not in shown]
    found = sorted((name for name in names if folded in name), key=lambda n: (n.find(folded), n))
    return [places[name] for name in found[:25] or get_close_matches(folded, names, cutoff=0.75)]


def zone_label(zone: str, now: float, words: Words) -> str:
    """`Berlin (UTC+01:00)`."""
    if zone == "UTC" or zone not in _zones():
        return "UTC"
    offset = f"{datetime.fromtimestamp(now, ZoneInfo(zone)):%z}"
    return f"{_city(zone, Locale.parse(words.language))} (UTC{offset[:3]}:{offset[3:5]})"


def _key(name: str) -> str:
    return "".join(fold(name))


def _city(zone: str, locale: Locale) -> str:
    known = locale.time_zones.get(get_global("zone_aliases").get(zone, zone), {})
    return str(known.get("city") or zone.rpartition("/")[2].replace("_", " "))


@cache
def _zones() -> frozenset[str]:
    return frozenset(zone for zone in available_timezones() if zone.startswith(_REGIONS)) | {"UTC"}


@cache
def _places() -> dict[str, tuple[str, str]]:
    """By folded name. A country is listed only if all of it keeps one time."""
    locales = [Locale.parse(language) for language in languages()]
    pairs = [(zone, zone) for zone in sorted(_zones())]
    for locale in locales:
        pairs += [(_city(zone, locale), zone) for zone in sorted(_zones())]
        for country, zones in get_global("territory_zones").items():
            if len(zones) == 1 and zones[0] in _zones() and country in locale.territories:
                pairs.append((locale.territories[country], zones[0]))
    for zone, names in read_toml(DATA / "places.toml", dict[str, list[str]]).items():
        pairs += [(name, zone) for name in names]
    return {_key(name): (name, zone) for name, zone in pairs}
