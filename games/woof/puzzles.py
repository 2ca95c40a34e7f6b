"""The daily puzzle: a position from a real game, and a hand with exactly one way to win.

Nothing hidden matters. Either the win is at once, or the rival's hand is empty, so that all they
can do between the solver's two turns is draw.
"""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache
from itertools import islice
from random import Random

from msgspec import Struct

from games.chance import below, shuffled
from games.rules import IllegalMove, Phrase, phrase
from games.woof import choices, rules, targets
from games.woof.board import after, any_full, total
from games.woof.cards import Card
from games.woof.model import Boards, Move, Play, Setup, State, View
from games.woof.players import greedy
from games.woof.telling import tell_move

SOLVER, RIVAL = SEATS = (0, 1)
_NAMES = ("", phrase("woof.puzzle_rules.rival"))
_HAND_SIZE = 4
_HANDS_PER_POSITION = 6
_FEWEST_PLAYS = 8
#: Far more than the usual deck ever needs; an edited deck may allow no puzzle at all.
_MOST_POSITIONS = 2_000


class Puzzle(Struct, frozen=True):
    state: State
    #: The solver's own view.
    view: View
    best: Play
    #: The winning play of the next turn, unless `best` wins at once.
    finish: Play | None
    goal: Phrase
    explanation: Phrase


class Verdict(Struct, frozen=True):
    solved: bool
    #: The explanation, or why the answer fails, without giving the right one away.
    reason: Phrase


class NoPuzzle(LookupError):
    """The deck file's cards make no puzzle."""


def puzzle(day: date | int) -> Puzzle:
    """The puzzle of a date, or of its ordinal: the same for everyone."""
    return _puzzle(day if isinstance(day, int) else day.toordinal())


def check(puzzle: Puzzle, move: Move) -> Verdict:
    if move == puzzle.best:
        return Verdict(True, puzzle.explanation)
    try:
        state, _ = rules.apply(puzzle.state, SOLVER, move)
    except IllegalMove as error:
        return Verdict(False, error.reason)
    own, rival = map(total, state.boards)
    if state.outcome:
        key = "ties" if own == rival else "loses"
        return Verdict(False, phrase(f"woof.puzzle_rules.{key}", own=own, rival=rival))
    key = "no_luck" if not isinstance(move, Play) else "no_finish" if puzzle.finish else "goes_on"
    return Verdict(False, phrase(f"woof.puzzle_rules.{key}"))


@lru_cache(maxsize=4)
def _puzzle(ordinal: int) -> Puzzle:
    stream = Random(f"woof puzzle {ordinal}")
    two_turns = ordinal % 3 != 0
    for state in islice(_late_positions(stream, two_turns), _MOST_POSITIONS):
        spare = (*state.deck, *state.hands[SOLVER], *state.hands[RIVAL])
        for _ in range(_HANDS_PER_POSITION if len(spare) > 2 * _HAND_SIZE else 0):
            cards = shuffled(spare, stream)
            hand, rest = cards[:_HAND_SIZE], cards[_HAND_SIZE:]
            if line := _only_win(state.boards, hand, two_turns):
                held = 0 if two_turns else 1 + below(3, stream)
                posed = rules.position(
                    state.boards, [hand, rest[:held]], deck=rest[held:], discards=state.discards
                )
                return _pose(posed, line)
    raise NoPuzzle("the cards in data/woof/deck.toml make no puzzle; check their counts")


def _late_positions(stream: Random, two_turns: bool) -> Iterator[State]:
    """Close positions near the end of games between greedy players."""
    while True:
        state, seen = rules.start(Setup(), len(SEATS), below(2**32, stream)), set()
        while not state.outcome:
            gaps = min(board.count(()) for board in state.boards)
            if gaps <= 1 + two_turns and state.boards not in seen:
                seen.add(state.boards)
                yield state
            (move,) = greedy(rules.view(state, state.turn), below(2**32, stream))
            state, _ = rules.apply(state, state.turn, move)
        yield state


def _only_win(boards: Boards, hand: Sequence[Card], two_turns: bool) -> tuple[Play, ...] | None:
    """The winning line, if all plays but one fail and that one is not the obvious choice."""
    if any_full(boards) or not -10 <= _lead(boards) <= 3:
        return None
    results = dict(_results(boards, hand))
    if len(results) < _FEWEST_PLAYS:
        return None
    wins = [play for play, result in results.items() if _is_won(result)]
    if len(wins) != (0 if two_turns else 1):
        return None
    lines: list[tuple[Play, ...]] = [(play,) for play in wins]
    if two_turns:
        lines = list(islice(_wins_in_two(results, hand), 2))
    if len(lines) != 1:
        return None
    tempting = max(map(_lead, results.values())) > _lead(results[lines[0][0]])
    return lines[0] if tempting else None


def _wins_in_two(results: dict[Play, Boards], hand: Sequence[Card]) -> Iterator[tuple[Play, Play]]:
    for play, boards in results.items():
        rest = list(hand)
        rest.remove(play.card)
        # Only the Yorkshire Terrier can fill two days of one board in a turn.
        reach = 2 if "yorkshire_terrier" in rest else 1
        if 0 < min(board.count(()) for board in boards) <= reach:
            finishes = (finish for finish, end in _results(boards, rest) if _is_won(end))
            if finish := next(finishes, None):
                yield play, finish


def _results(boards: Boards, hand: Sequence[Card]) -> Iterator[tuple[Play, Boards]]:
    for card in dict.fromkeys(hand):
        for play in targets.plays(boards, SEATS, SOLVER, card):
            yield play, after(boards, SOLVER, play)


def _lead(boards: Boards) -> int:
    return total(boards[SOLVER]) - total(boards[RIVAL])


def _is_won(boards: Boards) -> bool:
    return any_full(boards) and _lead(boards) > 0


def _pose(state: State, line: Sequence[Play]) -> Puzzle:
    view = last = rules.view(state, SOLVER)
    told = {"move": tell_move(view, line[0], _NAMES)}
    finish = line[1] if len(line) > 1 else None
    if finish:
        last = rules.view(rules.apply(state, SOLVER, line[0])[0], SOLVER)
        told["finish"] = tell_move(last, finish, _NAMES)
    own, rival = choices.effect(last, line[-1]).totals
    when = "next" if finish else "now"
    return Puzzle(
        state=state,
        view=view,
        best=line[0],
        finish=finish,
        goal=phrase(f"woof.puzzle_rules.goal_{when}"),
        explanation=phrase(f"woof.puzzle_rules.explain_{when}", own=own, rival=rival, **told),
    )
