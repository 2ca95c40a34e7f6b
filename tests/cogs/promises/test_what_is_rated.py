"""Which games count and whom they rate, and that the bot says the same before, during and after."""

import re
import shutil

import pytest

from tests.cogs import duelling, roaming
from tests.cogs.promises.test_forgetting import forget_me, in_files, in_rows, traces
from tests.cogs.promises.test_one_result import duel, places, rated
from tests.cogs.racing import next_card, right_answer, win_card, wrong_answer
from tests.cogs.test_released import FIXTURES
from tests.cogs.world import MINUTE, alt

PLAY = {"woof": duelling, "life": roaming}


def gains(world):
    found = re.findall(r"\*\* (\w+): .* \(([+−]\d+)\)", world.board().content)
    return {name: int(gain.replace("−", "-")) for name, gain in found}


async def play_until(world, kind, seats):
    while sum(player.moved for player in (await world.session()).table.players) < seats:
        await PLAY[kind].take_turn(world)


async def race(world, winners, trying=(), after=1):
    for winner in winners:
        card = await next_card(world)
        for person in set(trying) - {winner}:
            await person.send(world.channel, wrong_answer(card))
        await win_card(world, winner, after)


async def time_out(world):
    while (await world.session()).table.is_open:
        await world.wait(5)


async def test_the_joint_winners_of_a_quick_race_gain_most(world):
    people = [world.alex, world.billie, world.casey, world.person("Dana")]
    await world.slash(world.alex, "meow quick")
    await race(world, people[:3] + people[:2], trying=people)
    moved = gains(world)
    assert moved["Alex"] == moved["Billie"] > 0 > moved["Casey"] > moved["Dana"]


@pytest.mark.parametrize("kind", PLAY)
@pytest.mark.parametrize(
    ("seats", "note"),
    [(0, "your rating stays"), (1, "If another person makes a move"), (2, "This game is rated")],
)
async def test_a_game_counts_once_two_seats_have_moved(world, kind, seats, note):
    await world.seat(kind, world.alex, world.billie)
    first = await world.mover()
    other = world.billie if first is world.alex else world.alex
    await play_until(world, kind, seats)
    assert note in (await world.slash(first, f"{kind} leave")).content
    await world.press(other, "alone", "win")
    podium, played = world.board().content, seats == 2
    assert ("before two players had moved" not in podium) == ("Head to head" in podium) == played
    assert len(rated(world)) == len(places(world)) == 2 * played
    assert ("Games 1, Wins 1" in alt(await world.slash(other, "barkade stats"))) == played


async def test_someone_who_never_moved_is_not_rated(world):
    await world.seat("woof", world.alex, world.billie, world.casey)
    assert "your rating stays" in (await world.slash(world.casey, "woof leave")).content
    await duelling.both_move(world)
    await world.wait(5)
    await duelling.win_at_once(world, seats=3, played=False)
    assert rated(world) == {world.alex.id, world.billie.id}
    assert places(world)[world.casey.id] == 2


async def test_beating_the_stand_in_of_someone_who_never_moved_counts_but_is_not_rated(world):
    await world.seat("woof", world.alex, world.billie, pace="live")
    await world.wait(5 * MINUTE + 1)
    await world.press(world.billie, "stand_in")
    await world.wait(5)
    await duelling.win_at_once(world, winner=1, played=False)
    assert "fewer than two people made a move themselves" in world.board().content
    assert (rated(world), len(places(world))) == (set(), 2)


@pytest.mark.parametrize(
    ("extra", "lobby", "podium"),
    [("add", "as a computer plays", "a computer had a seat"), ("hints", *["hints "] * 2)],
)
async def test_the_lobby_and_the_podium_give_the_same_reason(world, extra, lobby, podium):
    await world.slash(world.alex, "woof start")
    await world.press(world.billie, "join")
    assert "rated if two or more people play" in world.board().content
    await world.press(world.alex, extra)
    assert re.search(f"not rated, .*{lobby}", world.board().content)
    await world.press(world.alex, "pat")
    await world.press(world.alex, "begin")
    await duelling.win_at_once(world, seats=len((await world.session()).table.players))
    assert f"Not rated: {podium}" in world.board().content
    assert f"Not rated: {podium}" in (await world.press(world.alex, "describe")).content


async def test_leaving_a_seated_race_at_0_to_3_is_a_rated_loss(world):
    await world.seat("meow", world.alex, world.billie, table="seated")
    await race(world, [world.billie] * 3)
    await world.slash(world.alex, "meow leave")
    await world.press(world.billie, "win")
    assert gains(world)["Alex"] < 0 < gains(world)["Billie"]


@pytest.mark.parametrize(
    ("options", "won", "after", "missed"),
    [
        ({"cards": 4}, 4, 1, "set for fewer than five cards"),
        ({}, 1, 1, "must play five cards"),
        ({"cards": 5}, 5, 0.05, "two times under half a second"),
        ({"table": "seated"}, 0, 1, "nobody won a card"),
    ],
)
async def test_a_race_that_is_not_rated_says_why(world, options, won, after, missed):
    if "table" in options:
        await world.seat("meow", world.alex, world.billie, **options)
    else:
        await world.slash(world.alex, "meow start", **options)
    await race(world, [world.billie] * won, [world.alex], after)
    await time_out(world)
    assert missed in world.board().content
    assert rated(world) == set()


async def test_at_an_open_table_a_right_answer_or_half_the_cards_put_you_in_the_race(world):
    late, dana = world.person("Late"), world.person("Dana")
    await world.slash(world.alex, "meow start", cards=6)
    card = await next_card(world)
    await race(world, [world.alex], trying=[world.billie, world.casey, dana])
    await late.send(world.channel, right_answer(card))
    await race(world, [world.alex], trying=[world.billie, world.casey])
    await race(world, [dana], trying=[world.billie])
    await race(world, [world.alex] * 3)
    assert places(world) == {world.alex.id: 0, dana.id: 1, world.billie.id: 2, late.id: 2}
    assert "Casey" not in world.board().content + alt(world.board())
    assert rated(world) == {world.alex.id, world.billie.id}


async def test_an_open_race_that_only_one_person_kept_at_says_so(world):
    await world.slash(world.alex, "meow quick")
    await race(world, [world.billie] + [world.alex] * 4)
    assert "fewer than two people tried at least half" in world.board().content


async def test_the_provisional_mark_is_explained_and_goes_with_the_third_game(world):
    for provisional in (True, True, False):
        await duel(world, world.alex, world.billie)
        podium, card = world.board(), await world.slash(world.alex, "barkade stats")
        for post in (podium, card):
            assert ("?" in alt(post)) == ("is provisional" in post.content) == provisional


@pytest.mark.parametrize("way", ["forgotten", "removed"])
async def test_the_last_seasons_champion_keeps_first_place_as_a_former_player(world, way):
    await duel(world, world.alex, world.billie)
    await duel(world, world.alex, world.casey)
    board = await world.slash(world.moderator, "barkade leaderboard")
    table = alt(board)
    question = await world.press(world.moderator, "new_season", on=board)
    await world.press(world.moderator, "new_season", on=question)
    for person in (world.alex, world.casey):
        if way == "forgotten":
            await forget_me(world, person)
        else:
            card = await world.slash(world.moderator, "barkade stats", member=person)
            question = await world.press(world.moderator, "remove_record", on=card)
            await world.press(world.moderator, "remove_record", on=question)
    board = await world.slash(world.billie, "barkade leaderboard")
    last = await world.press(world.billie, "last_season", on=board)
    assert re.sub(r"Former player[^,]*", "X", alt(last)) == re.sub("Alex|Casey", "X", table)
    assert "is provisional" in last.content
    if way == "forgotten":
        stored = in_rows(world) + in_files(world)
        assert not any(each in stored for each in traces(world.alex.id, "Alex"))


async def test_stored_ratings_stay_as_they_are(world):
    before = []

    def go_back():
        shutil.copy(FIXTURES / "format-3.sqlite3", world.path)
        before.extend(world.sql("SELECT user_id, rating, record FROM records"))

    await world.restart(meanwhile=go_back)
    assert world.sql("SELECT user_id, rating, record FROM records") == before != []
    for user_id, rating, _ in before:
        record = await world.bot.services.records.of(world.guild.id, "woof", user_id)
        assert record.rating == pytest.approx(rating)
