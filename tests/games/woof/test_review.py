import pickle
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from games import woof
from games.rules import phrase
from games.woof import review
from games.woof.players import greedy
from games.woof.review import whole_game
from games.woof.review.chances import WORK, strongest
from games.woof.review.judging import Job, Judgement
from tests.games.woof.positions import (
    EN,
    MON,
    SAT,
    SUN,
    all_but,
    game_states,
    holding,
    play,
    week,
    with_other_secrets,
)

LITTLE = WORK // 50
WIN = play("walkies", (1, MON), (0, SUN))
LOSS = play("labrador", (0, SUN))


def game(players, seed, player=greedy):
    opening = state = woof.start(woof.Setup(decider=True), players, seed)
    log = []
    while not state.outcome:
        (move,) = player(woof.view(state, state.turn), seed)
        log.append((state.turn, move))
        state, _ = woof.apply(state, *log[-1])
    return opening, log, state


def reviewed(opening, log, seat, work=LITTLE):
    plan = review.plan(opening, log, seat)
    plan = replace(plan, jobs=tuple(replace(job, work=work) for job in plan.jobs))
    return review.assemble(plan, map(review.judge, plan.jobs))


def match_point():
    return holding("walkies labrador", all_but("sun"), week(mon="great_dane", tue="poodle"))


def test_a_thrown_win_is_a_mistake_with_the_better_move_and_why():
    found = reviewed(match_point(), [(0, LOSS)], 0)
    (mistake,) = found.mistakes
    assert (mistake.move, mistake.best.card, mistake.cost) == (LOSS, "walkies", 1)
    assert mistake.view == woof.view(match_point(), 0)
    assert EN.say(mistake.reason) == "It ends the game, and you win 13 to 3."
    assert (found.chances, found.result) == (((1, 1), (2, 0)), 0)


def test_a_second_try_is_judged_on_the_same_scale():
    (mistake,) = reviewed(match_point(), [(0, LOSS)], 0).mistakes
    assert review.judge_try(mistake, mistake.move) == mistake
    right, wrong = review.judge_try(mistake, WIN), review.judge_try(mistake, woof.Draw())
    assert (right.best, right.cost, right.is_mistake) == (WIN, 0, False)
    assert (wrong.best, wrong.best_chance) == (mistake.best, mistake.best_chance)
    assert 0 < wrong.cost < mistake.cost
    with pytest.raises(ValueError, match="not a legal move"):
        review.judge_try(mistake, play("labrador", (0, SAT)))


@pytest.mark.parametrize("players", [2, 4])
def test_hidden_hands_and_the_order_of_the_deck_change_nothing(players):
    for state in list(game_states(players, 3))[:24:4]:
        log = [(state.turn, woof.legal_moves(state, state.turn)[0])]
        other = with_other_secrets(state, state.turn, 1)
        assert other.deck != state.deck
        assert reviewed(other, log, state.turn) == reviewed(state, log, state.turn)


def test_a_game_played_well_has_no_mistakes_even_for_its_loser():
    opening, log, end = game(2, 1, lambda view, _: (strongest(view, LITTLE),))
    loser = 1 - end.outcome.winners[0]
    found = reviewed(opening, log, loser)
    assert (found.mistakes, found.result, found.played_well) == ((), 0, True)


def test_small_slips_that_add_up_are_not_good_play():
    (turn,) = reviewed(match_point(), [(0, LOSS)], 0).turns
    slip = replace(turn, chance=0.1, best_chance=0.15, is_mistake=False)
    assert not review.Review((slip,) * 5, (), (), 0).played_well
    assert review.Review((replace(slip, chance=0.145),) * 5, (), (), 0).played_well


def test_the_costliest_miss_of_a_win_is_reported_and_is_a_drop_in_the_graph():
    # Turn after turn, a win is left in the hand.
    boards = all_but("sun"), all_but("sat sun", "german_shepherd", mon="great_dane", tue="labrador")
    opening = holding("poodle staffie", *boards)
    found = reviewed(opening, [(turn % 2, woof.Draw()) for turn in range(16)], 0, WORK // 15)
    costs = sorted((turn.cost for turn in found.turns if turn.is_mistake), reverse=True)
    assert len(costs) > 3
    assert [mistake.cost for mistake in found.mistakes] == costs[:1]
    graph = dict(found.chances)
    for mistake in found.mistakes:
        number = mistake.view.turn_number
        assert graph[number] - graph[number + 1] == mistake.cost


@pytest.mark.parametrize("players", range(2, 7))
def test_every_table_is_reviewed_from_the_seats_own_views(players):
    opening, log, end = game(players, players)
    found = reviewed(opening, log, 1, work=1000)
    assert [turn.move for turn in found.turns] == [move for seat, move in log if seat == 1]
    assert {turn.view.seat for turn in found.turns} == {1}
    numbers, chances = zip(*found.chances, strict=True)
    assert list(numbers) == sorted(set(numbers))
    assert all(0 <= chance <= 1 for chance in chances)
    assert found.chances[-1] == (end.turn_number, 1 in end.outcome.winners)


def test_jobs_travel_and_may_finish_in_any_order():
    opening, log, _ = game(2, 4)
    plan = review.plan(opening, log[:8], 0)
    plan = replace(plan, jobs=tuple(replace(job, work=LITTLE) for job in plan.jobs))
    judge, jobs = pickle.loads(pickle.dumps((review.judge, plan.jobs)))
    done = pickle.loads(pickle.dumps([judge(job) for job in jobs]))
    Random(1).shuffle(done)
    found = review.assemble(plan, done)
    assert found == reviewed(opening, log[:8], 0)
    assert msgspec.json.decode(msgspec.json.encode(found), type=review.Review) == found
    with pytest.raises(ValueError, match="one judgement for each job"):
        review.assemble(plan, done[1:])


def test_a_game_cut_short_has_no_result():
    opening, log, _ = game(3, 1)
    assert reviewed(opening, [], 0) == review.Review((), (), (), None)
    found = reviewed(opening, log[:6], 0)
    assert (len(found.turns), len(found.chances), found.result) == (2, 4, None)
    with pytest.raises(ValueError, match="no seat 3"):
        review.plan(opening, log, 3)


def test_a_tie_is_worth_half_and_the_review_goes_on_into_the_decider():
    opening = holding("labrador", all_but("sun"), week(mon="great_dane"), week(), decider=True)
    log = [(0, play("labrador", (0, SUN))), (1, woof.Draw()), (0, woof.Draw())]
    found = reviewed(opening, log, 0)
    assert [len(turn.view.ties) for turn in found.turns] == [0, 1]
    assert (found.turns[0].chance, found.result) == (0.5, None)
    assert reviewed(opening, log, 2).result == 0


def test_the_longest_games_share_a_fixed_amount_of_work(monkeypatch):
    opening = woof.position([week(), week()], [[], []], deck=["westie"] * 200)
    log = [(turn % 2, woof.Draw()) for turn in range(200)]
    plan = review.plan(opening, log, 1)
    assert (len(plan.jobs), plan.result) == (100, 0.5)
    assert sum(job.work for job in plan.jobs) <= 60 * WORK
    assert review.judge(plan.jobs[-1]).chance == 0.5
    monkeypatch.setattr(whole_game, "MOST_JOBS", 30)
    assert [job.view for job in review.plan(opening, log, 1).jobs] == [
        job.view for job in plan.jobs[-30:]
    ]


def test_a_win_that_is_missed_turn_after_turn_is_one_lesson():
    own = [["poodle"]] * 3 + [["collie"]] * 3 + [[]]
    state = woof.position([own, [[]] * 7], [["westie"], ["staffie"]], deck=["groomers"] * 9)
    win, turns = woof.Play("westie", woof.Spot(0, 6)), []
    for number, chance in ((1, 0.5), (3, 0.4), (5, 0.6), (7, 0.8)):
        view = replace(woof.view(state, 0), turn_number=number)
        best = win if number < 7 else woof.Draw()
        job = Job(view, woof.Draw() if number < 7 else win)
        turns.append(Judgement(job, chance, best, 1.0, phrase("woof.hint.only_move"), True))
    found = whole_game.assemble(whole_game.Plan(tuple(turn.job for turn in turns), 8, 0), turns)
    assert [turn.view.turn_number for turn in found.mistakes] == [3, 7]
