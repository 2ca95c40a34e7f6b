from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from language.time_zones import COMMON_ZONES, find_zone, suggest_places


def suggested(typed):
    return [zone for _, zone in suggest_places(typed)]


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("London", "Europe/London"),
        ("London, UK", "Europe/London"),
        ("London, England, United Kingdom", "Europe/London"),
        ("Paris, Frankreich", "Europe/Paris"),
        ("Austin, Texas", "America/Chicago"),
        ("Atlanta, Georgia, USA", "America/New_York"),
        ("Toronto (Ontario)", "America/Toronto"),
        ("Birmingham, UK", "Europe/London"),
        ("Córdoba, Spain", "Europe/Madrid"),
        ("Kyiv", "Europe/Kyiv"),
        ("Germany", "Europe/Berlin"),
        ("Tokyo (UTC+09:00)", "Asia/Tokyo"),
        ("Myanmar (Burma) (Asia/Yangon)", "Asia/Yangon"),
        ("Georgia (Asia/Tbilisi)", "Asia/Tbilisi"),
        *((zone, zone) for zone in COMMON_ZONES),
    ],
)
def test_what_leaves_no_doubt_is_found(typed, zone):
    assert find_zone(typed) == zone


@pytest.mark.parametrize(
    ("typed", "among"),
    [
        ("London, Ontario", "America/Toronto"),
        ("London (Canada)", "America/Toronto"),
        ("Paris, Texas", "America/Chicago"),
        ("Paris, TX", "Europe/Paris"),
        ("Athens, Georgia", "America/New_York"),
        ("Perth, Scotland", "Europe/London"),
        ("Georgia", "Asia/Tbilisi"),
        ("San Juan", "America/Puerto_Rico"),
        ("Norfolk", "America/New_York"),
        ("PT", "America/Los_Angeles"),
        ("Birmingham", "America/Chicago"),
        ("Australia", "Australia/Sydney"),
        ("EST", "America/New_York"),
        ("pdt", "America/Los_Angeles"),
        ("IST", "Asia/Kolkata"),
        ("CET", "Europe/Berlin"),
        ("GMT", "Europe/London"),
        ("UTC+2", "Africa/Johannesburg"),
        ("gmt − 5", "America/Bogota"),
        ("+05:30", "Asia/Kolkata"),
        ("UTC+0", "UTC"),
    ],
)
def test_what_is_in_doubt_is_only_suggested(typed, among):
    assert find_zone(typed) is None
    assert among in suggested(typed)[:9]


def test_a_region_is_suggested_before_the_famous_city_of_that_name():
    assert suggested("London, Ontario")[0] == "America/Toronto"


def test_a_clock_is_not_taken_for_a_place():
    assert suggested("EST")[0] == "America/New_York"
    assert "Europe/Tallinn" not in suggested("EST")
    offsets = {datetime.now(ZoneInfo(zone)).utcoffset() for zone in suggested("UTC+2")}
    assert offsets == {timedelta(hours=2)}


@pytest.mark.parametrize("typed", ["UTC+25", "UTC+5.5", "UTC 2", "North", ",", "()"])
def test_nonsense_is_no_zone(typed):
    assert find_zone(typed) is None


@pytest.mark.parametrize("typed", ["UTC+25", "UTC+5.5", "UTC 2"])
def test_utc_is_not_suggested_for_another_offset(typed):
    assert "UTC" not in suggested(typed)


@pytest.mark.parametrize("typed", ["Seattle, USA", "Perth, Australia", "Vancouver, Canada"])
def test_a_city_in_its_own_country_is_suggested_first(typed):
    assert suggest_places(typed)[0][1] == find_zone(typed)
