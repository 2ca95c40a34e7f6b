"""Times as people type them."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from language import Words
from language.typed_times import UnclearTime, read_time

BERLIN = ZoneInfo("Europe/Berlin")
#: A Wednesday. The clocks go forward on the Sunday.
NOW = datetime(2027, 3, 24, 18, 0, tzinfo=BERLIN).timestamp()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("20:00", "24 20:00"),
        ("20", "24 20:00"),
        ("20.15", "24 20:15"),
        ("20h30", "24 20:30"),
        ("8PM", "24 20:00"),
        ("at 8:30 p.m.", "24 20:30"),
        ("08:00", "25 08:00"),
        ("17:00", "25 17:00"),
        ("12am", "25 00:00"),
        ("midnight", "25 00:00"),
        ("tonight at 9", "24 21:00"),
        ("9 in the evening", "24 21:00"),
        ("tomorrow noon", "25 12:00"),
        ("Fri 7pm", "26 19:00"),
        ("wednesday 19:00", "24 19:00"),
        ("wednesday 17:00", "31 17:00"),
        ("Monday, 20:00", "29 20:00"),
        ("in 20 minutes", "24 18:20"),
        ("in 1h 30m", "24 19:30"),
        ("45min", "24 18:45"),
        ("am Freitag um 20 Uhr", "26 20:00"),
        ("heute Abend um 8", "24 20:00"),
        ("morgen 19:30", "25 19:30"),
        ("in 2 Stunden", "24 20:00"),
        (f"<t:{int(NOW) + 60}:F>", "24 18:01"),
    ],
)
def test_what_is_clear_is_read(typed, meant):
    moment = read_time(typed, NOW, BERLIN, Words()).moment
    assert f"{datetime.fromtimestamp(moment, BERLIN):%d %H:%M}" == meant


@pytest.mark.parametrize("language", ["en", "de"])
def test_am_is_the_morning_in_any_language(language):
    moment = read_time("8 am", NOW, BERLIN, Words(language)).moment
    assert datetime.fromtimestamp(moment, BERLIN).hour == 8


@pytest.mark.parametrize(
    ("why", "examples"),
    [
        ("am_or_pm", ["8", "8:30", "12:00", "8 Uhr", "friday 7"]),
        ("clock_change", ["sunday 02:30"]),
        (
            "unknown",
            ["", "soon", "25:00", "20:75", "20:00 EST", "3/4 20:00", "tomorrow", "in", "in 20"],
        ),
        (
            "unknown",
            ["20 am", "friday tomorrow 8pm", "friday midnight", "-5 min", "²", "1.5 hours"],
        ),
    ],
)
def test_what_is_unclear_is_refused(why, examples):
    for typed in examples:
        with pytest.raises(UnclearTime, match=why):
            read_time(typed, NOW, BERLIN, Words())
