from collections import Counter

import msgspec
import pytest
from msgspec.structs import replace

from games import woof
from games.rules import IllegalMove
from games.woof import choices
from games.woof.board import before
from games.woof.cards import CARDS
from games.woof.model import Drew, Played, Tied
from tests.games.harness import play_at_random
from tests.games.woof.positions import (
    DE,
    EN,
    FRI,
    MON,
    SAT,
    SUN,
    THU,
    all_but,
    game_states,
    holding,
    play,
    played,
    week,
    with_other_secrets,
)


def refusal(state, seat, move):
    with pytest.raises(IllegalMove) as caught:
        woof.apply(state, seat, move)
    return caught.value.reason.key.removeprefix("woof.illegal.")


@pytest.mark.parametrize(("players", "cards"), [(2, 39), (3, 78), (4, 78), (5, 117), (6, 117)])
def test_the_deal(players, cards):
    state = woof.start(woof.Setup(), players, seed=1, first=1)
    assert [len(hand) for hand in state.hands] == [5] * players
    assert len(state.deck) == cards - 5 * players
    assert woof.to_move(state) == (1,)


def test_chance_picks_who_starts_if_nobody_patted_the_dog():
    assert {woof.start(woof.Setup(), 3, seed).turn for seed in range(20)} == {0, 1, 2}


@pytest.mark.parametrize("players", [1, 7])
def test_table_sizes(players):
    with pytest.raises(ValueError, match="2 to 6 players"):
        woof.start(woof.Setup(), players, 1)


def test_a_position_takes_any_cards_as_plain_lists():
    boards = [[["great_dane"] * 5, [], [], [], [], [], []], [[]] * 7]
    state = woof.position(boards, [["walkies"] * 60, ["poodle"]], turn=1)
    assert msgspec.json.decode(msgspec.json.encode(state.boards)) == boards
    assert woof.to_move(state) == (1,)


@pytest.mark.parametrize(
    ("board", "hand", "problem"),
    [
        (week(), ["pug"], "'pug' is not a card"),
        (week(mon="walkies"), [], "not a dog"),
        (week()[:6], [], "seven days"),
    ],
)
def test_a_wrong_position_is_explained(board, hand, problem):
    with pytest.raises(ValueError, match=problem):
        woof.position([board, week()], [hand, []])


def test_refusals():
    state = holding("poodle", week(), week())
    assert refusal(state, 1, woof.Draw()) == "not_your_turn"
    assert refusal(state, 0, woof.Pass()) == "no_pass"
    assert refusal(state, 0, play("collie", (0, THU))) == "not_in_hand"
    assert refusal(state, 0, play("pug", (0, THU))) == "no_such_card"
    assert refusal(state, 0, play("poodle", (0, THU))) == "poodle"
    assert refusal(state, 0, play("poodle", (1, MON))) == "own_board"


def test_a_draw_takes_the_top_card_and_ends_the_turn():
    state = holding("poodle " * 30, week(), week(), deck=["westie", "collie"])
    state, events = woof.apply(state, 0, woof.Draw())
    assert (state.hands[0][30:], state.deck, state.turn) == (("westie",), ("collie",), 1)
    assert events == (Drew(0),)


def test_an_empty_deck_is_refilled_from_the_discards():
    state = holding("", week(), week(), deck=[], discards=["walkies", "zoomies"])
    state, events = woof.apply(state, 0, woof.Draw())
    assert sorted(state.hands[0] + state.deck) == ["walkies", "zoomies"]
    assert (state.discards, events) == ((), (Drew(0, reshuffled=True),))


def test_with_nothing_to_draw_you_must_play():
    state = holding("staffie", week(), week(), deck=[])
    assert woof.legal_moves(state, 0) == [play("staffie", (0, SUN))]
    assert refusal(state, 0, woof.Draw()) == "nothing_to_draw"
    assert refusal(state, 0, woof.Pass()) == "no_pass"


def test_the_game_ends_when_all_pass_in_a_row():
    state = woof.position([week(), week()], [["westie"], ["staffie"]], deck=[])
    for move in (woof.Pass(), play("staffie", (1, SUN)), woof.Pass()):
        state, _ = woof.apply(state, state.turn, move)
        assert not state.outcome
    assert choices.effect(woof.view(state, 1), woof.Pass()).winners == (1,)
    result = woof.apply(state, 1, woof.Pass())[0].outcome
    assert (result.winners, result.reason, result.by_rulebook) == ((1,), "all_passed", False)


def test_the_game_ends_after_100_turns_each():
    state = holding("", week(), week(), week(mon="poodle"), deck=["westie"] * 400)
    for _ in range(299):
        state, _ = woof.apply(state, state.turn, woof.Draw())
    assert choices.effect(woof.view(state, 2), woof.Draw()).winners == (2,)
    result = woof.apply(state, 2, woof.Draw())[0].outcome
    assert (result.winners, result.reason, result.by_rulebook) == ((2,), "turn_limit", False)


def test_anyone_may_fill_a_board_and_the_full_board_need_not_win():
    state = holding("labrador", week(mon="great_dane", wed="poodle"), all_but("fri"))
    state = played(state, "labrador", (1, FRI))
    assert (state.outcome.winners, state.outcome.scores) == ((0,), (10, 7))
    assert woof.to_move(state) == ()
    assert refusal(state, 1, woof.Draw()) == "game_over"


def test_a_board_that_is_full_only_in_mid_card_ends_nothing():
    move = "yorkshire_terrier", (0, SUN), (1, MON), SAT
    assert not played(holding(move[0], all_but("sun"), week()), *move).outcome
    stacked = all_but("sun", sat="poodle french_bulldog")
    assert played(holding(move[0], stacked, week()), *move).outcome.winners == (0,)


def about_to_tie(decider):
    boards = all_but("sun"), week(mon="poodle"), week(mon="great_dane"), week()
    return holding("labrador", *boards, decider=decider)


def test_without_a_decider_a_tie_is_the_outcome():
    result = played(about_to_tie(False), "labrador", (0, SUN)).outcome
    assert (result.winners, result.places) == ((0, 2), (0, 2, 0, 3))


def test_the_tied_players_play_a_deciding_game():
    state, events = woof.apply(about_to_tie(True), 0, play("labrador", (0, SUN)))
    view = woof.view(state, None)
    assert [type(event) for event in events] == [Played, Tied]
    assert (view.outcome, view.playing, view.turn, view.turn_number) == (None, (0, 2), 2, 2)
    assert (view.hand_sizes, view.deck_size, view.totals) == ((5, 0, 5, 0), 29, (0, 0, 0, 0))
    assert (view.ties[0].scores, view.last_play) == ((7, 3, 7, 0), None)
    assert refusal(state, 1, woof.Draw()) == "sitting_out"

    state = replace(
        state,
        boards=(week(), week(), all_but("sun", "german_shepherd"), week()),
        hands=((), (), ("labrador",), ()),
    )
    assert refusal(state, 2, play("labrador", (1, MON))) == "no_such_spot"
    result = played(state, "labrador", (2, SUN)).outcome
    assert (result.winners, result.scores, result.places) == ((2,), (0, 3, 1, 0), (1, 2, 0, 3))


@pytest.mark.parametrize("players", [2, 5])
def test_hidden_cards_do_not_show_in_views(players):
    for state in game_states(players, seed=3):
        for seat in (None, 0, 1):
            other = with_other_secrets(state, seat, seed=state.turn_number)
            assert other != state
            assert woof.view(other, seat) == woof.view(state, seat)


def test_a_made_up_hand_does_not_show_in_the_size_of_the_deck():
    one, other = (holding(hand, week(), week()) for hand in ("walkies walkies", "poodle collie"))
    assert woof.view(one, 1) == woof.view(other, 1)


def no_card_appears_or_vanishes(state):
    placed = [card for board in state.boards for stack in board for card in stack]
    held = [card for hand in state.hands for card in hand]
    assert Counter([*placed, *held, *state.deck, *state.discards]) == state.box


def the_view_foretells_the_move(old, seat, move, new, events):
    view = woof.view(old, seat)
    assert choices.moves(view) == woof.legal_moves(old, seat)
    assert woof.turn_number(new) == woof.turn_number(old) + 1
    effect, tie = choices.effect(view, move), events[-1] if new.ties != old.ties else None
    ending = tie or new.outcome
    assert effect.winners == (ending.winners if ending else ())
    assert effect.totals == (tie.scores if tie else woof.view(new, None).totals)
    if isinstance(event := events[0], Played):
        boards = (tie or new).boards
        assert event.changes == effect.changes
        assert before(boards, event) == old.boards
        for owner, day in ((owner, day) for owner in old.playing for day in range(7)):
            if boards[owner][day] != old.boards[owner][day]:
                assert woof.Spot(owner, day) in event.spots


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("seed", range(3))
def test_random_games(players, seed):
    game = play_at_random(
        woof.GAME,
        woof.Setup(decider=seed > 0),
        players,
        seed,
        invariants=[no_card_appears_or_vanishes],
        transitions=[the_view_foretells_the_move],
        check_every=players * 2,
    )
    assert game.final.outcome.winners


def test_every_card_has_a_play_or_a_reason():
    for state in game_states(2, seed=8):
        view = woof.view(state, 1)
        for card in CARDS:
            why = choices.why_unplayable(view, card)
            assert bool(why) != bool(choices.plays(view, card))
            assert not why or EN.say(why) != DE.say(why)
