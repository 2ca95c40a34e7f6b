from io import BytesIO

import pytest
from PIL import Image

from language.words import Words
from rendering.covers import LOOKS, cover
from rendering.leaderboards import Standing, leaderboard
from rendering.leagues.standings import Row, standings
from rendering.lobbies import lobby
from rendering.names import Name
from rendering.podiums import podium, podium_image
from rendering.stats import GameRecord, stats_card

EN, DE = Words("en"), Words("de")
NAMES = [Name(text, text.lower()) for text in ("Mia", "Ben", "Ida", "Tom")]


def height(picture):
    return Image.open(BytesIO(picture.data)).height


@pytest.mark.parametrize(
    ("places", "winners", "told"),
    [
        ((1, 0, 2), None, "Ben wins. Place 1: Ben, 9. Place 2: Mia, 9. Place 3: Ida, 9."),
        ((0, 0, 2), None, "Mia and Ben share the win."),
        ((0, 0, 0, 0), None, "Mia, Ben, Ida, and Tom share the win."),
        ((0,), None, "Mia wins."),
        ((0, 0), (), "No winner this time."),
        ((), (), "No winner this time."),
    ],
)
def test_the_podium_tells_the_result(places, winners, told):
    names = NAMES[: len(places)]
    assert told in podium("Woof Days", names, places, ["9"] * len(places), EN, winners).alt


def test_the_podium_does_not_grow_with_a_crowd():
    def crowd(size):
        names = [Name(f"Guest {seat}", "guest") for seat in range(size)]
        return podium_image("Meow", names, range(size), ["1"] * size, DE).size

    assert crowd(10) == crowd(200)


def test_the_lobby_shows_who_sits_and_what_is_free():
    picture = lobby("woof", NAMES[:2], 3, EN)
    assert picture.alt == "A table for Woof Days. Seated: Mia and Ben. 1 seat is free."
    assert picture.data != lobby("woof", NAMES[:3], 3, EN).data
    assert lobby("life", [], 6, DE).alt.endswith("6 Plätze sind frei.")


def test_a_challenge_shows_its_two_players_and_no_free_seat(lettering):
    picture = lobby("woof", NAMES[:1], 6, EN, invited=NAMES[1])
    assert picture.alt == "A table for Woof Days. Seated: Mia. Ben is challenged."
    assert set(lettering.text_of(picture)) & {"Mia", "Ben", "Free seat"} == {"Mia", "Ben"}


def test_the_podium_shows_rating_changes_on_its_steps_and_below(lettering):
    ratings = {0: (1200, 1216.4), 3: (1000, 991)}
    picture = podium("Woof Days", NAMES, range(4), ["9"] * 4, EN, ratings=ratings)
    assert {"1,216", "+16", "991", "−9"} <= set(lettering.text_of(picture))
    assert "Mia, 9, rating 1,216 (+16). Place 2: Ben, 9." in picture.alt


def test_covers_differ_by_game_and_language():
    pictures = [cover(game, words) for game in LOOKS for words in (EN, DE)]
    assert len({picture.data for picture in pictures}) == 2 * len(LOOKS)
    assert len({picture.filename for picture in pictures}) == len(LOOKS)


@pytest.mark.parametrize("ratings", [[1200], [1200, 1200], [-5, 1200], [*range(-9000, 1201)]])
def test_a_stats_card_takes_any_rating_history(ratings):
    records = [GameRecord("meow", 12, 5, ratings, 912, 2140), GameRecord("life")]
    assert stats_card(NAMES[0], records, EN).alt == (
        "Player card of Mia. The Dog’s Meow: Games 12, Wins 5, Rating 1,200, Best time 0.91 s, "
        "Median 2.14 s. A Dog’s Life: No finished game yet."
    )


def test_a_stats_card_has_the_singular_for_one(lettering):
    lines = lettering.text_of(stats_card(NAMES[0], [GameRecord("meow", 2, 1)], EN))
    assert {"Games", "Win"} <= set(lines) and "Wins" not in lines


def test_the_leaderboard_has_a_row_for_each_player():
    rows = [Standing(rank, name, 1500 - rank, 3, 7) for rank, name in enumerate(NAMES, 1)]
    picture = leaderboard("life", rows, DE)
    assert "2. Ben, Wertung 1.498, 3 von 7 gewerteten Spielen gewonnen." in picture.alt
    assert height(picture) > height(leaderboard("life", rows[:3], DE))
    assert "No rated games yet" in leaderboard("life", [], EN).alt


@pytest.mark.parametrize("nickname", ["Task: red", "Task::", "Task：", "Task\u200b:", "Task"])
def test_no_nickname_makes_a_picture_pass_for_a_meow_card(nickname):
    name = Name(nickname, "someone")
    pictures = [
        podium("Meow", [name], [0], ["1"], EN),
        lobby("meow", [name], 2, EN),
        stats_card(name, [], EN),
        leaderboard("meow", [Standing(1, name, 1, 1, 1)], EN),
    ]
    assert [picture.alt for picture in pictures if "Task:" in picture.alt] == []


@pytest.mark.parametrize("taken", range(1, 17))
def test_a_folded_lobby_accounts_for_every_seat(taken, lettering):
    names = [Name(f"Guest {seat}", f"guest{seat}") for seat in range(taken)]
    lines = lettering.text_of(lobby("woof", names, 16, EN, folded=True))
    more = sum(int(line.split()[1]) for line in lines if line.endswith(" more"))
    assert sum(line.startswith("Guest") for line in lines) == taken
    assert lines.count("Free seat") + more == 16 - taken


@pytest.mark.parametrize(
    ("games", "over", "key"),
    [
        ([(0, 0, 1), (0, 0, 1), (0, 0, 0)], False, {"playing", "to come"}),
        ([(2, 0, 0), (1, 1, 0), (0, 2, 0)], True, {"won", "not won"}),
        ([(1, 0, 0), (0, 1, 0), (0, 0, 0)], True, {"won", "not won", "not played"}),
    ],
)
def test_a_leagues_key_explains_only_the_marks_in_its_table(games, over, key, lettering):
    rows = [Row(1, name, *own, 0) for name, own in zip(NAMES, games, strict=False)]
    lines = lettering.text_of(standings("woof", None, rows, EN, over=over))
    assert {"won", "not won", "playing", "to come", "not played"} & set(lines) == key


def test_a_leagues_usual_name_is_one_compound_in_german():
    rows = [Row(1, name, 0, 0, 0, 0) for name in NAMES]
    assert "Woof-Days-Liga" in standings("woof", None, rows, DE).alt
