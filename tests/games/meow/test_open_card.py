"""People and rivals on one time line."""

import pytest

from games import meow
from games.meow.model import Answer, Deal, Setup
from games.meow.open_card import WINDOW, OpenCard
from games.meow.race import Attempt

CARD_ID, SHOWN_AT = 5000 << 22, 100.0
VIEW = meow.view(meow.apply(meow.start(Setup(computers=(0,)), 1, 1), meow.DEALER, Deal())[0])
RIGHT = (meow.solve(VIEW.layout, VIEW.task).answer,)
WRONG = (next(word for word in VIEW.layout.words if (word,) != RIGHT),)


def shown(rival=None, seated=None):
    card = OpenCard(VIEW, 15, {0: rival} if rival else {}, seated)
    card.show(CARD_ID, SHOWN_AT)
    return card


def sent(millis, user_id, words):
    return Attempt(CARD_ID + (millis << 22), user_id, words)


def test_an_answer_that_overtakes_our_own_post_counts_once_the_card_is_known():
    card = OpenCard(VIEW, 15, {}, None)
    card.hear(sent(-5, 1, RIGHT), 99)
    card.hear(sent(900, 2, RIGHT), 99)
    assert card.closes_at is None
    card.show(CARD_ID, SHOWN_AT)
    assert card.closes_at == SHOWN_AT + WINDOW
    assert [(call.attempt.user_id, call.answer.millis) for call in card.settle()[0]] == [(2, 900)]


@pytest.mark.parametrize(("millis", "person_wins"), [(3999, True), (4000, True), (4001, False)])
def test_a_person_races_a_rival_by_the_time_of_sending(millis, person_wins):
    card = shown(Answer(RIGHT, 4000))
    assert card.closes_at == SHOWN_AT + 4 + WINDOW
    card.hear(sent(millis, 1, RIGHT), SHOWN_AT + 4.2)
    (call,), late = card.settle()
    assert (call.attempt is not None, bool(late)) == (person_wins, not person_wins)


def test_an_earlier_wrong_attempt_that_arrives_late_reopens_the_card():
    card = shown()
    card.hear(sent(2000, 1, RIGHT), SHOWN_AT + 2)
    assert card.closes_at == SHOWN_AT + 2 + WINDOW
    card.hear(sent(1900, 1, WRONG), SHOWN_AT + 2.1)
    assert card.closes_at == SHOWN_AT + 15 + WINDOW


def test_a_seated_table_waits_for_its_rival_to_miss_too():
    card = shown(Answer(WRONG, 6000), seated={1})
    card.hear(sent(1000, 1, WRONG), SHOWN_AT + 1)
    assert card.closes_at == SHOWN_AT + 6 + WINDOW
    assert [call.answer.millis for call in card.settle()[0]] == [1000, 6000]
