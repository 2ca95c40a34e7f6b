"""What a turn of A Dog's Life asks of its player, through the real bot."""

import re
from functools import cache, partial
from statistics import fmean

import pytest
from msgspec.structs import replace
from PIL import ImageFont

from benchmarks.presses import (
    FIRST_LIFE_SEED,
    fewest_taps,
    life_figures,
    life_turns,
    position,
    whole_turn,
)
from cogs.chat.posts import Action, Button
from cogs.life.controls import turn_rows
from games import life
from games.life.arranged_positions import BONE, arrange, paper, placed
from games.life.interface.destinations import destinations
from games.life.interface.errands import errands
from games.life.interface.phrases import near_phrase
from games.life.townfile import load_town
from language import Words
from rendering.text import FONT_FILE
from tests.cogs.roaming import do, steer
from tests.cogs.world import control, labels
from tests.games.life.scenes import ROAD, play, rigged, with_roll

TOWN = load_town()
CAFE = TOWN.named("cafe").square


async def at(world, state):
    await world.seat("life", world.alex, world.billie)
    await world.arrange(state)


async def test_the_bot_takes_the_taps_that_the_benchmark_counts(world):
    await world.seat("life", world.alex, world.billie, world.casey, world.moderator)
    turns, taps = list(life_turns(FIRST_LIFE_SEED)), []
    await world.arrange(turns[0][0])
    for state, moves in turns:
        calls, codes = len(world.limited_calls()), fewest_taps(state, moves).codes
        if codes:
            assert position((await world.session()).state) == position(state)
        person = codes and await world.mover()
        taps.append(sum([await do(world, person, code) for code in codes]))
        assert len(world.limited_calls()) - calls <= 2 or "wins!" in world.board().content
    assert not (await world.session()).table.is_open
    figures = life_figures(range(FIRST_LIFE_SEED, FIRST_LIFE_SEED + 1))
    assert round(fmean(taps), 2) == figures["life_taps"]


async def test_an_errand_with_the_last_point_is_a_whole_turn_in_one_tap(world):
    await at(world, arrange(placed("bella", CAFE), placed("max"), points=1))
    assert re.fullmatch(r"Beg: (bone |🦴)\d+%", labels(world.board())[0])
    await world.press(world.alex, "do", "beg")
    assert await world.mover() is world.billie


async def test_a_walk_with_the_last_point_can_still_be_undone(world):
    await at(world, arrange(placed("bella", ROAD[0]), placed("max"), points=1))
    await do(world, world.alex, f"step {TOWN.direction(*ROAD[:2])}")
    assert labels(world.board())[:2] == ["Undo", "End turn"]


async def test_the_car_asks_with_a_rival_in_reach_and_one_tap_catches_it(world):
    await at(world, with_roll(arrange(placed("bella"), placed("max", ROAD[2]), car=ROAD[0]), 2))
    await world.press(world.alex, "do", "end")
    assert labels(world.board())[0] == "A · Catches Max"
    await world.press(world.alex, "do")
    assert any(event.kind == "caught" for event in (await world.session()).state.history[0].events)


def next_car_has_a_choice(state):
    state = play(state, *whole_turn(replace(state, points=0), 0))
    return (state.turn, state.phase) == (1, "car")


@pytest.mark.parametrize("steers", [False, True])
async def test_a_dog_in_the_shelter_is_called_only_if_its_player_always_steers(world, steers):
    dogs = placed("bella"), placed("max", shelter=1)
    states = (rigged(arrange(*dogs, seed=seed), "max", escape=False) for seed in range(50))
    await at(world, next(state for state in states if next_car_has_a_choice(state)))
    await steer(world, world.billie)
    await world.restart()
    if not steers:
        card = await steer(world, world.billie, "when_it_matters")
        assert "Always steer" in labels(card)
    since = len(world.env.http_requests)
    await world.press(world.alex, "do", "end")
    assert await world.mover() is (world.billie if steers else world.alex)
    assert (world.billie.id in world.pinged(since)) is steers
    assert not (await world.session()).table.players[1].moved


async def test_a_stored_game_that_waits_for_the_car_is_steered_as_before(world):
    await at(world, arrange(placed("bella"), placed("max"), phase="car", roll=3, points=0))
    await world.restart()
    await world.press(world.alex, "do")
    assert await world.mover() is world.billie


async def test_deliver_is_one_tap_and_names_no_address(world):
    buddy = placed("buddy", TOWN.addresses[3].entrances[0], mouth=(paper(3),))
    await at(world, arrange(buddy, placed("max")))
    assert control(world.board(), "do", "deliver nearest").label == "Deliver, if in reach"
    await world.press(world.alex, "do", "deliver nearest")
    assert not (await world.session()).state.dogs[0].mouth.count(paper(3))


async def test_a_delivery_that_falls_short_shows_the_stop_before_a_point_is_spent(world):
    state = arrange(placed("buddy", ROAD[0], mouth=(paper(12),)), placed("max"), points=3)
    await at(world, replace(state, car=0))
    way = await world.press(world.alex, "do", "deliver nearest")
    assert way.flags.ephemeral and "You stop at: " in way.content and "car may well" in way.content
    assert (await world.session()).state.points == 3
    await world.press(world.alex, "do", on=way)
    assert (await world.session()).state.dogs[0].square != ROAD[0]


async def test_an_errand_that_falls_short_names_the_stop_and_warns_of_the_car(world):
    bella = placed("bella", ROAD[2], mouth=(BONE,), buried=("trash",) * 2)
    await at(world, arrange(bella, placed("max"), points=2, car=0))
    assert re.match("A ?⚠️.*Bury", labels(world.board())[0])
    await world.press(world.alex, "do")
    stop = Words().say(near_phrase(TOWN, (await world.session()).state.dogs[0].square))
    await world.press(world.alex, "do", "undo")
    assert f"⚠️ Towards A, you end up {stop}: car risk" in world.board().content


async def test_a_slight_risk_from_the_car_gets_no_warning(world):
    bella = placed("bella", ROAD[6], mouth=(BONE,), buried=("trash",) * 2)
    await at(world, arrange(bella, placed("max"), points=2, car=ROAD[0]))
    assert labels(world.board())[0] == "A · Bury: 8 steps short"
    assert "-# Towards A, you end up" in world.board().content


@pytest.mark.parametrize("mouth", [(), (BONE,)])
async def test_a_starving_dog_is_told_when_it_faints_and_what_it_loses(world, mouth):
    await at(world, arrange(placed("bella", ROAD[0], hunger=0, mouth=mouth), placed("max")))
    assert "faint next turn" in world.board().content
    assert ("drop the bone" in world.board().content) is bool(mouth)


async def test_the_car_offers_a_stop_that_spares_your_dog_first(world):
    dogs = placed("bella", ROAD[3]), placed("max", ROAD[2])
    await at(world, arrange(*dogs, phase="car", roll=2, points=0, car=ROAD[0]))
    assert "your dog" not in labels(world.board())[0]
    rows = turn_rows(
        life.view((await world.session()).state), Words(), partial(Action, "", "", 0, 0)
    )
    assert rows[1][0].choices[-1].label.endswith("Catches Max, threatens your dog")


async def test_a_computers_turn_names_its_dog_and_people_are_told_theirs(world):
    await world.slash(world.alex, "life start", computers=1)
    await world.arrange(arrange(placed("bella"), placed("max")))
    assert "Alex plays **Bella**" in world.board().content
    await world.press(world.alex, "do", "end")
    assert re.search(r"It is \*\*Max \(.+\)\*\*’s turn", world.board().content)


@cache
def button_font():
    """As the demo draws a button on a phone."""
    font = ImageFont.truetype(FONT_FILE, 140)
    font.set_variation_by_axes([700])
    return font


def width(button):
    label = button.label or ""
    text = "".join(sign for sign in label if sign < "\u3000")
    emoji = len(label) - len(text) + bool(button.emoji)
    return max(52, 22 + button_font().getlength(text) / 10 + 19 * emoji)


@pytest.mark.parametrize("language", ["en", "de"])
def test_no_row_of_errands_wraps_on_a_phone(language):
    words, action = Words(language), partial(Action, "life", "do", 0, 0)
    for state, _ in (turn for seed in range(4) for turn in life_turns(seed)):
        rows = turn_rows(life.view(state), words, action)
        assert len(rows) <= 2
        buttons = [each for each in rows[0] if isinstance(each, Button)]
        view = life.view(state)
        assert len(buttons) >= min(2, len(errands(view, destinations(view))))
        assert sum(width(button) + 6 for button in buttons) - 6 <= 320, buttons
