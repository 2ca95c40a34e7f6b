from collections import Counter
from datetime import date
from hashlib import sha256
from statistics import median

import msgspec
import pytest

from games import woof
from games.woof import puzzles
from games.woof.cards import deck_counts
from games.woof.typed_plays import play_code
from tests.games.woof.positions import DE, EN, MON, play

FIRST_DAY = date(2027, 1, 1).toordinal()


@pytest.fixture(scope="module")
def month():
    return [puzzles.puzzle(FIRST_DAY + day) for day in range(30)]


@pytest.fixture(scope="module")
def ladder():
    levels = range(puzzles.EASIEST, puzzles.HARDEST + 1)
    return [[puzzles.practice(seed, level) for seed in range(2)] for level in levels]


def won(state):
    return bool(state.outcome) and state.outcome.winners == (0,)


def results(state, seat):
    return {move: woof.apply(state, seat, move)[0] for move in woof.legal_moves(state, seat)}


def wins_next_turn(state, held):
    """Whether a card that was already held wins, whatever the rival does."""
    return not state.outcome and all(
        any(won(end) for move, end in results(reply, 0).items() if getattr(move, "card", 0) in held)
        for reply in results(state, 1).values()
    )


def test_exactly_one_move_meets_the_goal_on_the_real_rules(month, ladder):
    for puzzle in (*month, *(puzzle for level in ladder for puzzle in level)):
        first = results(puzzle.state, 0)
        answers = [move for move, state in first.items() if won(state)]
        if puzzle.finish:
            assert not answers
            assert puzzle.view.hand_sizes[1] == 0
            answers = [move for move in first if wins_next_turn(first[move], puzzle.view.hand)]
        assert answers == [puzzle.best]


def test_the_answer_is_not_the_play_that_gains_most(month):
    for puzzle in month:
        ends = {move: woof.view(end, 0).totals for move, end in results(puzzle.state, 0).items()}
        leads = {move: own - rival for move, (own, rival) in ends.items()}
        assert len(leads) > 8
        assert leads[puzzle.best] < max(leads.values())


def test_puzzles_are_varied_and_made_of_one_real_deck(month):
    assert len({puzzle.view.boards for puzzle in month}) == len(month)
    assert len({puzzle.best.card for puzzle in month}) >= 8
    for state in (puzzle.state for puzzle in month):
        piles = (*state.boards[0], *state.boards[1], *state.hands, state.deck, state.discards)
        assert Counter(card for pile in piles for card in pile) == deck_counts()


def test_a_day_always_gives_the_same_puzzle(month):
    assert puzzles.puzzle(FIRST_DAY) == month[0]
    states = [msgspec.to_builtins(puzzle.state) for puzzle in month]
    assert not any(state.pop("last") for state in states)
    digest = sha256(msgspec.json.encode(states)).hexdigest()
    assert digest.startswith("e489aadaf1c02ce7")


def test_only_the_answer_solves_it_and_only_it_is_explained(month):
    for puzzle in month[:6]:
        for move in (*woof.legal_moves(puzzle.state, 0), play("staffie", (1, MON))):
            verdict = puzzles.check(puzzle, move)
            assert verdict.solved == (move == puzzle.best) == (verdict.reason == puzzle.explanation)
            assert EN.say(verdict.reason) != DE.say(verdict.reason)


def test_a_wrong_try_that_can_only_end_badly_says_how_it_ends(month):
    tries = (
        (state, puzzles.check(puzzle, move).reason)
        for puzzle in month[:6]
        for move, state in results(puzzle.state, 0).items()
    )
    short = [(state, reason) for state, reason in tries if reason.key.endswith("falls_short")]
    assert short
    for state, reason in short:
        ends = results(msgspec.structs.replace(state, turn=0), 0).values()
        scores = [end.outcome.scores for end in ends if end.outcome]
        own, rival = reason.values["own"], reason.values["rival"]
        assert (own, rival) in scores
        assert max(mine - theirs for mine, theirs in scores) == own - rival <= 0


def test_a_miss_is_explained_with_its_reason_and_the_win_that_it_passed_up(month):
    for puzzle in month[:3]:
        for move, end in results(puzzle.state, 0).items():
            if isinstance(move, woof.Play) and move != puzzle.best:
                _, reason, *missed = puzzles.explain_miss(puzzle, play_code(move))
                assert reason == puzzles.check(puzzle, move).reason
                passed_up = bool(puzzle.finish and not end.outcome)
                assert [each.key for each in missed] == ["woof.reason.no_finish"] * passed_up
        assert puzzles.explain_miss(puzzle, "unicorn:00:.") == []


def test_practice_gets_harder(ladder):
    def decoys(puzzle):
        ends = {move: woof.view(end, 0).totals for move, end in results(puzzle.state, 0).items()}
        leads = {move: own - rival for move, (own, rival) in ends.items()}
        return sum(lead > leads[puzzle.best] for lead in leads.values())

    hardness = [(all(p.finish for p in level), median(map(decoys, level))) for level in ladder]
    assert hardness == sorted(set(hardness))


def test_practice_depends_on_the_seed_alone_and_stays_within_its_difficulties(ladder):
    assert len({puzzle.view.boards for level in ladder for puzzle in level}) == 10
    puzzles.practice.cache_clear()
    assert puzzles.practice(0, -3) == ladder[0][0]
    assert puzzles.practice(0, 99) == ladder[-1][0]


def test_practice_falls_back_to_an_easier_puzzle_and_then_gives_up(monkeypatch):
    monkeypatch.setattr(puzzles, "_PRACTICE_POSITIONS", 10)
    monkeypatch.setitem(puzzles._PRACTICE, 2, puzzles._PRACTICE[2]._replace(decoys=999))
    assert len(puzzles.practice.__wrapped__(1, 2).view.hand) == 2
    monkeypatch.setattr(puzzles, "_PRACTICE_POSITIONS", 0)
    with pytest.raises(puzzles.NoPuzzle):
        puzzles.practice.__wrapped__(1, 2)
