"""Whether the review of Woof Days finds real mistakes, only those, and shows true chances.

The reference is the review's search with ten times the work, other deals, and every move that does
not lose at once as a candidate.

A `normal` player meets `easy`, `greedy` and `normal` ones, mostly in duels. At a random turn it
makes a random move that the reference says loses 20 points or more, and the game is played on and
reviewed. `missed` is the share of those moves that are not among the review's three mistakes.
`false_alarms` is the share of all reported moves that the reference puts within 3 points of the
best; `unplanted` counts those that the player made by itself.

For `calibration`, every seat is a random one of those three players, and one turn in 25 of many
more games is judged. Both chances that the graph shows for it go into five bands of equal width.
The figure is the mean of the bands' gaps between the chance shown and the share won.

`--quick` has too few games for its shares to mean much.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, islice
from random import Random
from statistics import fmean
from time import process_time
from typing import NamedTuple, TypeAlias

from games import woof
from games.chance import below, pick, shuffled
from games.rules import Seat
from games.woof import Move, State, View, choices, review
from games.woof.players import PLAYERS
from games.woof.review.chances import WORK, estimate, strongest

#: Not used in tuning.
SEED = 1000
_REFERENCE_WORK, _REFERENCE_SEED = 10 * WORK, 1
_BLUNDER, _NEAR = 0.20, 0.03
#: A rough look spares the reference the moves that lose far less than a blunder.
_ROUGH_WORK, _ROUGH_SEED, _ROUGH_COST, _ROUGH_MOVES = WORK // 2, 2, 0.13, 12
_TABLES = (2, 2, 2, 3, 2, 2, 4, 2, 2, 5, 2, 2, 6)
_LEVELS = ("easy", "greedy", "normal")
_BANDS, _ONE_TURN_IN = 5, 25

Log: TypeAlias = list[tuple[Seat, Move]]


class _Planted(NamedTuple):
    opening: State
    log: Log
    seat: Seat
    turn_number: int


def run(quick: bool, seed: int = SEED) -> dict[str, object]:
    mistakes = _mistakes(Random(f"mistakes {seed}"), 1 if quick else 60)
    return mistakes | _calibration(Random(f"calibration {seed}"), 30 if quick else 1000)


def _mistakes(stream: Random, games: int) -> dict[str, object]:
    tally: Counter[str] = Counter()
    seconds: list[tuple[int, float]] = []
    job_seconds = []
    for game in islice(_planted_games(stream), games):
        started = process_time()
        plan, judgements = review.plan(game.opening, game.log, game.seat), []
        for job in plan.jobs:
            job_started = process_time()
            judgements.append(review.judge(job))
            job_seconds.append(process_time() - job_started)
        mistakes = review.assemble(plan, judgements).mistakes
        seconds.append((len(game.opening.boards), process_time() - started))
        others = [each for each in mistakes if each.view.turn_number != game.turn_number]
        tally["missed"] += len(others) == len(mistakes)
        tally["reported"] += len(mistakes)
        tally["unplanted"] += len(others)
        tally["false_alarms"] += sum(map(_is_false_alarm, others))
    duels = [taken for players, taken in seconds if players == 2]
    return {
        "missed": round(tally["missed"] / games, 3),
        "false_alarms": round(tally["false_alarms"] / max(1, tally["reported"]), 3),
        "counts": {"planted": games, "in_duels": len(duels), **tally},
        "cpu_seconds": {
            "duel": round(fmean(duels or [0]), 2),
            "longest_review": round(max(taken for _, taken in seconds), 2),
            "job": round(fmean(job_seconds), 2),
            "longest_job": round(max(job_seconds), 2),
        },
    }


def _planted_games(stream: Random) -> Iterator[_Planted]:
    for number in count():
        opening, levels = _table(number, stream)
        seat = below(len(levels), stream)
        levels[seat] = "normal"
        log = _play_on(opening, levels, stream)
        at = pick([at for at, (mover, _) in enumerate(log) if mover == seat], stream)
        state = opening
        for mover, move in log[:at]:
            state, _ = woof.apply(state, mover, move)
        if blunder := _blunder(woof.view(state, seat), stream):
            rest = _play_on(woof.apply(state, seat, blunder)[0], levels, stream)
            yield _Planted(opening, [*log[:at], (seat, blunder), *rest], seat, state.turn_number)


def _blunder(view: View, stream: Random) -> Move | None:
    best = _reference_chance(view, _reference_move(view))
    if best < _BLUNDER:
        return None
    for move in shuffled(choices.moves(view), stream)[:_ROUGH_MOVES]:
        rough = estimate(view, move, _ROUGH_WORK, _ROUGH_SEED).chance
        if best - rough >= _ROUGH_COST and best - _reference_chance(view, move) >= _BLUNDER:
            return move
    return None


def _is_false_alarm(mistake: review.Judgement) -> bool:
    view, best = mistake.view, _reference_move(mistake.view)
    return _reference_chance(view, best) - _reference_chance(view, mistake.move) <= _NEAR


def _reference_move(view: View) -> Move:
    return strongest(view, _REFERENCE_WORK, _REFERENCE_SEED, every_move=True)


def _reference_chance(view: View, move: Move) -> float:
    return estimate(view, move, _REFERENCE_WORK, _REFERENCE_SEED).chance


def _calibration(stream: Random, turns: int) -> dict[str, object]:
    bands: dict[int, list[tuple[float, float]]] = {}
    for job, result in islice(_sampled_turns(stream), turns):
        turn = review.judge(job)
        for chance in (turn.best_chance, turn.chance):
            bands.setdefault(min(int(chance * _BANDS), _BANDS - 1), []).append((chance, result))
    gaps, rows = [], {}
    for band, points in sorted(bands.items()):
        shown, won = map(fmean, zip(*points, strict=True))
        gaps.append(abs(shown - won))
        name = f"{100 * band // _BANDS}-{100 * (band + 1) // _BANDS}%"
        rows[name] = {"points": len(points), "shown": round(shown, 3), "won": round(won, 3)}
    return {"calibration": round(fmean(gaps), 3), "calibration_turns": turns, "bands": rows}


def _sampled_turns(stream: Random) -> Iterator[tuple[review.Job, float]]:
    """Turns with how their game ended. Each is as likely, however long its game."""
    for number in count():
        opening, levels = _table(number, stream)
        log = _play_on(opening, levels, stream)
        plan = review.plan(opening, log, below(len(levels), stream))
        assert plan.result is not None
        yield from ((job, plan.result) for job in plan.jobs if not below(_ONE_TURN_IN, stream))


def _table(number: int, stream: Random) -> tuple[State, list[str]]:
    players = _TABLES[number % len(_TABLES)]
    opening = woof.start(woof.Setup(decider=True), players, below(2**32, stream))
    return opening, [pick(_LEVELS, stream) for _ in range(players)]


def _play_on(state: State, levels: Sequence[str], stream: Random) -> Log:
    log: Log = []
    while not state.outcome:
        seat = state.turn
        (move,) = PLAYERS[levels[seat]](woof.view(state, seat), below(2**32, stream))
        log.append((seat, move))
        state, _ = woof.apply(state, seat, move)
    return log
