from itertools import pairwise
from statistics import median

import pytest
from msgspec.structs import replace

from games import meow
from games.meow.cards import deck
from games.meow.model import DEALER, Cross, Deal, Layout, Setup, Task
from games.meow.rivals import react, slips
from games.rules import LEVELS

RED = Cross(up="dog", right="cat", down="drum", left="piano")
BLUE = Cross(up="rooster", right="duck", down="horn", left="alarm_clock")
CARDS = 600


def open_card(variant="basic", seed=1):
    return meow.apply(meow.start(Setup(variant), 2, seed), DEALER, Deal())[0]


@pytest.fixture(scope="module")
def reactions():
    """For each variant and level, `(view, delay, answer)` of every card that got a reaction."""
    found = {}
    for variant in ("basic", "professional"):
        views = [meow.view(open_card(variant, seed), 0) for seed in range(CARDS)]
        for level in LEVELS:
            pairs = [(view, react(level, view, seed)) for seed, view in enumerate(views)]
            found[variant, level] = [(view, *reaction) for view, reaction in pairs if reaction]
    return found


def wrong_ones(reactions):
    return [
        (view, answer.words[0])
        for view, _, answer in reactions
        if answer.words != (meow.solve(view.layout, view.task).answer,)
    ]


def test_nobody_answers_faster_than_a_person_could(reactions):
    for found in reactions.values():
        assert all(delay == answer.millis > 2000 for _, delay, answer in found)


def test_better_levels_are_quicker_and_the_professional_game_is_slower(reactions):
    pace = {key: median(delay for _, delay, _ in found) for key, found in reactions.items()}
    for worse, better in pairwise(LEVELS):
        assert pace["basic", worse] > 1.25 * pace["basic", better]
    assert all(pace["professional", level] > 1.1 * pace["basic", level] for level in LEVELS)


def test_a_long_word_takes_longer_to_type():
    view = replace(meow.view(open_card(), 0), layout=Layout(RED))
    short, cat = react("hard", replace(view, task=Task("red", "down", "sound")), 1)
    long, didelim = react("hard", replace(view, task=Task("red", "up", "name")), 1)
    assert (cat.words, didelim.words) == (("cat",), ("didelim",))
    assert long > short + 300


def test_every_level_slips_plausibly_and_better_ones_less(reactions):
    easy, normal, hard = (wrong_ones(reactions["professional", level]) for level in LEVELS)
    assert len(easy) > len(normal) > len(hard) > 0
    assert all(word in slips(view.layout, view.task) for view, word in easy + normal + hard)


def test_a_slip_forgets_exactly_one_swap():
    # The right answer is "honk": blue cross, left, the alarm clock, so the horn's sound.
    forgot = {"side": "kikeriki", "partner": "ring", "colour": "boom", "question": "horn"}
    assert set(slips(Layout(RED, BLUE), Task("red", "right", "name"))) == set(forgot.values())
    assert set(slips(Layout(RED), Task("red", "left", "sound"))) == {"drum", "cat", "woof"}


def test_a_slip_is_never_right_by_accident():
    layout = Layout(RED, BLUE)
    for task in deck("professional"):
        assert meow.solve(layout, task).answer not in slips(layout, task)


@pytest.mark.parametrize("name", meow.GAME.players)
def test_the_hidden_pile_never_changes_a_choice(name):
    state = open_card()
    other = replace(state, pile=state.pile[::-1])
    player = meow.GAME.players[name]
    for seed in range(20):
        assert player(meow.view(state, 0), seed) == player(meow.view(other, 0), seed)


def test_a_rival_is_silent_when_it_may_not_answer():
    view = meow.view(open_card(), 0)
    assert react("hard", view, 1) is not None
    for changes in ({"task": None}, {"out": (0,)}, {"left": (0,)}):
        assert react("hard", replace(view, **changes), 1) is None
