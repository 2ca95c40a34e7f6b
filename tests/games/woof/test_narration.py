import pytest

from games import woof
from games.woof.model import Drew
from games.woof.narration import since_last_move, tell, tell_move
from tests.games.woof.positions import (
    DE,
    EN,
    FRI,
    MON,
    NAMES,
    SAT,
    SUN,
    TUE,
    all_but,
    holding,
    play,
    week,
)

BOARDS = week(mon="labrador"), week(mon="great_dane")


@pytest.mark.parametrize(
    ("move", "told"),
    [
        (("poodle", (0, TUE)), "Ann played Poodle on their own Tuesday."),
        (
            ("french_bulldog", (1, MON)),
            "Ann played French Bulldog on Ben’s Monday, covering Great Dane.",
        ),
        (
            ("yorkshire_terrier", (1, TUE), (0, SUN), MON),
            "Ann played Yorkshire Terrier on Ben’s Tuesday and chased Great Dane to their own "
            "Sunday.",
        ),
        (
            ("st_bernard", (0, MON), (1, FRI)),
            "Ann played St Bernard on their own Monday and sent Labrador to Ben’s Friday.",
        ),
        (("dog_treats", (1, MON)), "Ann used Dog Treats to discard Great Dane from Ben’s Monday."),
        (
            ("walkies", (1, MON), (0, SAT)),
            "Ann used Walkies to move Great Dane from Ben’s Monday to their own Saturday.",
        ),
        (
            ("zoomies", (1, MON)),
            "Ann used Zoomies to swap Monday with Ben: Labrador for Great Dane.",
        ),
    ],
)
def test_each_kind_of_play(move, told):
    state = holding(move[0], *BOARDS)
    _, (event,) = woof.apply(state, 0, play(*move))
    assert EN.say(tell(event, NAMES)) == told
    assert DE.say(tell(event, NAMES)).startswith("Ann hat ")
    advice = tell_move(woof.view(state, 0), play(*move), NAMES)
    assert all("Ann" not in words.say(advice) for words in (EN, DE))


@pytest.mark.parametrize(
    ("decider", "told"),
    [
        (True, "Ann, Ben and Cy tied on 7 points, so a deciding game has been dealt."),
        (False, "A week is full. Ann, Ben and Cy tie on 7 points."),
    ],
)
def test_ties(decider, told):
    state = holding("labrador", all_but("sun"), BOARDS[1], BOARDS[1], decider=decider)
    _, events = woof.apply(state, 0, play("labrador", (0, SUN)))
    assert EN.say(tell(events[-1], NAMES)) == told


def test_names_stay_as_typed():
    assert EN.say(tell(Drew(0), ["{name} {0}"])) == "{name} {0} drew a card."


def test_everything_since_your_own_last_move():
    state = woof.start(woof.Setup(), 6, seed=1, first=0)
    assert since_last_move(woof.view(state, None)) == ()
    for _ in range(14):
        state, _ = woof.apply(state, state.turn, woof.Draw())
    assert since_last_move(woof.view(state, 2)) == tuple(map(Drew, (3, 4, 5, 0, 1)))
    assert since_last_move(woof.view(state, 1)) == ()
    assert since_last_move(woof.view(state, None)) == tuple(map(Drew, (2, 3, 4, 5, 0, 1)))
