"""What a duel of Woof Days costs its player, with `normal` choosing every move.

`woof_taps` is the median from the board to a played card, on the controls that the bot offers: a
button is one tap, a menu two, and a question one more. `woof_visits` is the mean number of turns
for which a player is called who plans as far as they can after each move. `plan_cost` is the share
of duels that this player wins without plans, less that with them, on the same seeds.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from statistics import fmean, median
from typing import NamedTuple

from cogs.chat.posts import Action, Button, Control, Menu
from cogs.woof.picker import Picker, Question
from games import woof
from games.woof import Move, Pass, Play, Setup, State, View, plans
from games.woof.players import normal
from games.woof.typed_plays import play_code
from language import Words

FIRST_SEED = 50_000


class Duel(NamedTuple):
    won: bool
    #: The turns for which the player in seat 0 was called: their view, and the move.
    visits: list[tuple[View, Move]]


def run(quick: bool) -> dict[str, float]:
    seeds = range(FIRST_SEED, FIRST_SEED + (200 if quick else 2000))
    plain, planned = ([duel(seed, planning) for seed in seeds] for planning in (False, True))
    plays = (visit for each in plain[:200] for visit in each.visits)
    counts = [taps(view, move) for view, move in plays if isinstance(move, Play)]
    lost = fmean(one.won - other.won for one, other in zip(plain, planned, strict=True))
    return {
        "woof_taps": median(counts),
        "woof_taps_mean": round(fmean(counts), 2),
        "woof_visits": round(fmean(len(each.visits) for each in planned), 2),
        "woof_visits_unplanned": round(fmean(len(each.visits) for each in plain), 2),
        "plan_cost": round(lost, 4),
        "woof_duels": len(seeds),
    }


def opening(seed: int) -> State:
    return woof.start(Setup(decider=True), 2, seed, seed % 2)


def choose(view: View) -> Move:
    return normal(view, view.turn_number)[0]


def duel(seed: int, planning: bool) -> Duel:
    """Against a rival who never plans."""
    state, visits = opening(seed), []
    stored: str | None = None
    while state.outcome is None:
        seat, view = state.turn, woof.view(state, state.turn)
        move = plans.forced_move(state)
        if seat == 0 and move is None:
            move, stored = plans.next_move(view, stored)
        called = seat == 0 and move is None
        move = move or choose(view)
        state, _ = woof.apply(state, seat, move)
        if called:
            visits.append((view, move))
            stored = None
            if planning and state.outcome is None and state.turn != 0:
                *_, plan = plans_ahead(woof.view(state, 0))
                stored = plans.write(plan)
    return Duel(state.outcome.winners == (0,), visits)


def plans_ahead(view: View) -> Iterator[plans.Plan]:
    """The plan as it grows from nothing, for as long as the bot offers buttons for it."""
    plan = plans.read(None, view)
    yield plan
    while not plans.why_closed(view, plan):
        then = plans.open_end(view, plan)
        move = choose(then)
        if not then.hand or isinstance(move, Pass):
            return
        if plans.why_it_lapses(then, plans.Step(move, then.boards)):
            return
        plan = plans.extended(view, plan, move)
        yield plan


def taps(view: View, play: Play) -> int:
    """**My hand** is the first."""
    picker = Picker(view, ["A", "B"], Words(), partial(Action, "woof", "pick", 0, 0))
    count, asked = 1, Question("", picker.card_rows())
    while True:
        cost, chosen = _step_towards(play, asked.rows)
        count, next_up = count + cost, picker.resolve(chosen)
        if not isinstance(next_up, Question):
            assert next_up == play
            return count
        asked = next_up


def _step_towards(play: Play, rows: Sequence[Sequence[Control]]) -> tuple[int, str]:
    controls, wanted = [control for row in rows for control in row], play_code(play)
    offers = [(1, each.action.argument) for each in controls if isinstance(each, Button)]
    offers += [
        (2, one.value) for each in controls if isinstance(each, Menu) for one in each.choices
    ]
    fitting = (offer for offer in offers if wanted.startswith(offer[1].partition("!")[0]))
    return max(fitting, key=lambda offer: len(offer[1]))
