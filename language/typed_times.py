"""Reading a time as people type it: `20:00`, `8:30 pm`, `Friday 7pm`, `in 20 minutes`."""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Literal, NamedTuple

from babel.dates import get_day_names

from language.words import Words, languages

_STAMP = re.compile(r"<t:(\d{1,11})(?::\w)?>")
_CLOCK = re.compile(r"(\d{1,2})(?:(?:[:.]| hours )(\d\d))?(?: hours)?")
_SPAN = re.compile(r"(?:(\d{1,3}) hours ?)?(?:(\d{1,4}) minutes)?")
_MEANINGS = ("am", "pm", "noon", "midnight", "today", "tonight", "tomorrow", "in")
_MEANINGS_OF_SPANS = ("hours", "minutes")


class TypedTime(NamedTuple):
    moment: float
    #: It would be another moment in another time zone.
    needs_zone: bool


class UnclearTime(ValueError):
    def __init__(self, why: Literal["unknown", "am_or_pm", "clock_change"]) -> None:
        super().__init__(why)
        self.why = why


def read_time(typed: str, now: float, zone: tzinfo, words: Words) -> TypedTime:
    """The moment that is meant, in the person's language or else in another of the bot's.

    Without a day, a time of day is its next occurrence. Nothing is guessed: `8` is refused.
    """
    if stamp := _STAMP.fullmatch(typed.strip()):
        return TypedTime(float(stamp[1]), needs_zone=False)
    tokens = re.findall(r"\d+(?:[:.]\d+)?|[^\W\d_]+|[^\s,.]", _without_dots(typed.lower()))
    unclear = UnclearTime("unknown")
    for language in dict.fromkeys([words.language, *languages()]):
        known = _vocabulary(Words(language))
        if all(token in known or token[0].isdigit() for token in tokens):
            said = [meaning for token in tokens if (meaning := known.get(token, token))]
            try:
                if moment := _from_now(said, now):
                    return TypedTime(moment, needs_zone=False)
                return TypedTime(_on_the_clock(said, now, zone), needs_zone=True)
            except UnclearTime as refusal:
                # Only then can another language help: in German, `am` says nothing of the hour.
                if refusal.why != "am_or_pm":
                    raise
                unclear = refusal
    raise unclear


def _without_dots(text: str) -> str:
    """`p.m.` is one word."""
    return re.sub(r"(?<=[^\W\d])\.(?=[^\W\d])", "", text)


def _vocabulary(words: Words) -> dict[str, str]:
    """What each word means. One that adds nothing means the empty string."""
    known = dict.fromkeys(words.items("typed_time.filler"), "")
    for width in ("abbreviated", "wide"):
        for day, name in get_day_names(width, locale=words.language).items():
            known[name.lower().rstrip(".")] = f"weekday{day}"
    for meaning in (*_MEANINGS, *_MEANINGS_OF_SPANS):
        known |= dict.fromkeys(words.items(f"typed_time.{meaning}"), meaning)
    return known


def _from_now(said: list[str], now: float) -> float | None:
    """`20h` and `20h30` are also times of day, so hours alone take an `in`."""
    if not {"hours", "minutes"} & {*said} or (said[0] != "in" and said[-1] != "minutes"):
        return None
    span = _SPAN.fullmatch(" ".join(said[said[0] == "in" :]))
    if not span or not span[0]:
        raise UnclearTime("unknown")
    return now + 3600 * int(span[1] or 0) + 60 * int(span[2] or 0)


def _on_the_clock(said: list[str], now: float, zone: tzinfo) -> float:
    days = [each for each in said if each.startswith(("today", "tonight", "tomorrow", "weekday"))]
    if len(days) > 1:
        raise UnclearTime("unknown")
    day = days[0] if days else None
    clock = _time_of_day([each for each in said if each != day], tonight=day == "tonight")
    local = datetime.fromtimestamp(now, zone)
    ahead = int(clock <= local.time())
    if day and day.startswith("weekday"):
        ahead += (int(day[-1]) - local.weekday() - ahead) % 7
    elif day:
        ahead = (day == "tomorrow") + (day == "tonight" and clock.hour < 12)
    # Nobody agrees on which end of Friday is Friday's midnight.
    if clock == time(0) and day not in (None, "tonight") and not any(":" in each for each in said):
        raise UnclearTime("unknown")
    return _moment(local.date() + timedelta(days=ahead), clock, zone)


def _time_of_day(said: list[str], *, tonight: bool) -> time:
    if said in (["noon"], ["midnight"]):
        return time(12 * (said == ["noon"]))
    halves = [each for each in said if each in ("am", "pm")]
    if "in" in said and not halves:
        raise UnclearTime("unknown")
    figures = [each for each in said if each not in (*halves, "in")]
    found = _CLOCK.fullmatch(" ".join(figures))
    if not found or len(halves) > 1 or int(found[1]) > 23 or int(found[2] or 0) > 59:
        raise UnclearTime("unknown")
    hour, minute = int(found[1]), int(found[2] or 0)
    half = halves[0] if halves else "pm" if tonight and 4 < hour < 12 else None
    if half and 1 <= hour <= 12:
        return time(hour % 12 + 12 * (half == "pm"), minute)
    if half and (half == "pm") != (hour > 12):
        raise UnclearTime("unknown")
    if 1 <= hour <= 12 and not found[1].startswith("0"):
        raise UnclearTime("am_or_pm")
    return time(hour, minute)


def _moment(day: date, clock: time, zone: tzinfo) -> float:
    """When the clocks change, an hour is left out or comes twice."""
    first, second = (datetime.combine(day, clock.replace(fold=fold), zone) for fold in (0, 1))
    if first.astimezone(UTC) != second.astimezone(UTC):
        raise UnclearTime("clock_change")
    return first.timestamp()
