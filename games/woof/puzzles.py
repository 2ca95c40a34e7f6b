"""Daily and practice puzzles: a position from a real game, and a hand with exactly one way to win.

Nothing hidden matters. Either the win is at once, or the rival's hand is empty, so that all they
can do between the solver's two turns is draw.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice, permutations
from math import inf
from random import Random
from typing import NamedTuple

from msgspec import Struct

from games.chance import below, shuffled
from games.own_files import follows_data
from games.rules import IllegalMove, Phrase, phrase
from games.woof import choices, rules, targets
from games.woof.board import after, any_full, stack_at, total
from games.woof.cards import POINTS, SWAP_DAYS, Card
from games.woof.model import Boards, Draw, Move, Play, Setup, State, View
from games.woof.narration import tell_move
from games.woof.players import greedy
from games.woof.reasons import what_it_misses
from games.woof.typed_plays import play_code

SOLVER, RIVAL = SEATS = (0, 1)
_NAMES = ("", phrase("woof.puzzle_rules.rival"))
_HANDS_PER_POSITION = 40
_FILL_NO_DAY = frozenset({"german_shepherd", "french_bulldog", "dog_treats", *SWAP_DAYS})
#: After this many positions a plainer answer will do, so that nobody waits long.
_CHOOSY_POSITIONS = 25
#: Far more than the usual deck ever needs; an edited deck may allow no puzzle at all.
_MOST_POSITIONS = 2_000
#: After this many, a practice puzzle is sought one difficulty lower.
_PRACTICE_POSITIONS = 500
_NO_PUZZLE = "the cards in woof/deck.toml make no puzzle; check their counts"


class _Demands(NamedTuple):
    two_turns: bool
    hand_size: int
    fewest_plays: int
    #: The fewest and the most wrong plays that gain more than the answer does.
    decoys: int
    most_decoys: float = inf


_PRACTICE = {
    1: _Demands(two_turns=False, hand_size=2, fewest_plays=4, decoys=0, most_decoys=0),
    2: _Demands(two_turns=False, hand_size=4, fewest_plays=10, decoys=1),
    3: _Demands(two_turns=True, hand_size=3, fewest_plays=8, decoys=1, most_decoys=5),
    4: _Demands(two_turns=True, hand_size=4, fewest_plays=16, decoys=6, most_decoys=12),
    5: _Demands(two_turns=True, hand_size=5, fewest_plays=24, decoys=13),
}
EASIEST, HARDEST = min(_PRACTICE), max(_PRACTICE)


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
    if not isinstance(move, Play):
        return Verdict(False, phrase("woof.puzzle_rules.no_luck"))
    if not puzzle.finish:
        return Verdict(False, phrase("woof.puzzle_rules.goes_on"))
    ends = (end for card in state.hands[SOLVER] for end in _results(state.boards, card).values())
    if full := max(filter(any_full, ends), key=_lead, default=None):
        own, rival = map(total, full)
        return Verdict(False, phrase("woof.puzzle_rules.falls_short", own=own, rival=rival))
    return Verdict(False, phrase("woof.puzzle_rules.no_finish"))


def tell_try(puzzle: Puzzle, play: Play) -> Phrase:
    return phrase("woof.puzzle_rules.tried", move=tell_move(puzzle.view, play, _NAMES))


def solved_view(puzzle: Puzzle) -> View:
    """The solver's view once the answer has been played out."""
    state, _ = rules.apply(puzzle.state, SOLVER, puzzle.best)
    if puzzle.finish:
        state, _ = rules.apply(state, RIVAL, Draw())
        state, _ = rules.apply(state, SOLVER, puzzle.finish)
    return rules.view(state, SOLVER)


def explain_miss(puzzle: Puzzle, code: str) -> list[Phrase]:
    """A wrong play, why it fails and what it missed. This gives the answer away.

    Nothing if the code names no wrong play, as after a change to the deck.
    """
    view = puzzle.view
    plays = (move for move in choices.moves(view) if isinstance(move, Play) and move != puzzle.best)
    play = next((each for each in plays if play_code(each) == code), None)
    if play is None:
        return []
    told = [tell_try(puzzle, play), check(puzzle, play).reason]
    # Where either play ends the game, the score says it all.
    if puzzle.finish and not choices.effect(view, play).ends:
        told += filter(None, [what_it_misses(view, play, puzzle.best)])
    return told


@follows_data
@lru_cache(maxsize=4)
def puzzle(ordinal: int) -> Puzzle:
    """The puzzle of the date with this ordinal: the same for everyone."""
    demands = _Demands(two_turns=ordinal % 3 != 0, hand_size=4, fewest_plays=8, decoys=1)
    if found := _find(Random(f"woof puzzle {ordinal}"), demands, _MOST_POSITIONS):
        return found
    raise NoPuzzle(_NO_PUZZLE)


@follows_data
@lru_cache(maxsize=64)
def practice(seed: int, difficulty: int) -> Puzzle:
    """A puzzle for any seed. A difficulty beyond `EASIEST` or `HARDEST` counts as that one.

    It searches, so keep it off the event loop. Raises `NoPuzzle`.
    """
    difficulty = max(EASIEST, min(difficulty, HARDEST))
    stream = Random(f"woof practice {seed} {difficulty}")
    for level in range(difficulty, EASIEST - 1, -1):
        if found := _find(stream, _PRACTICE[level], _PRACTICE_POSITIONS):
            return found
    raise NoPuzzle(_NO_PUZZLE)


def _find(stream: Random, demands: _Demands, most_positions: int) -> Puzzle | None:
    two_turns, size = demands.two_turns, demands.hand_size
    positions = islice(_late_positions(stream, two_turns), most_positions)
    for tried, state in enumerate(positions):
        spare = (*state.deck, *state.hands[SOLVER], *state.hands[RIVAL])
        if state.outcome or len(spare) < 2 * size or not -10 <= _lead(state.boards) <= 3:
            continue
        solver = _Solver(state.boards, choosy=demands.decoys > 0 and tried < _CHOOSY_POSITIONS)
        for _ in range(_HANDS_PER_POSITION):
            cards = shuffled(spare, stream)
            hand, rest = cards[:size], cards[size:]
            if line := solver.only_win(hand, demands):
                held = 0 if two_turns else 1 + below(3, stream)
                posed = rules.position(
                    state.boards, [hand, rest[:held]], deck=rest[held:], discards=state.discards
                )
                return _pose(posed, line)
    return None


def _late_positions(stream: Random, two_turns: bool) -> Iterator[State]:
    """The last positions of games between greedy players."""
    while True:
        state, seen = rules.start(Setup(), len(SEATS), below(2**32, stream)), set()
        while not state.outcome:
            if _gaps(state.boards) <= 1 + two_turns and state.boards not in seen:
                seen.add(state.boards)
                yield state
            (move,) = greedy(rules.view(state, state.turn), below(2**32, stream))
            state, _ = rules.apply(state, state.turn, move)
        yield state


class _Solver:
    """Tries every play from one position, remembering each card's plays from hand to hand."""

    def __init__(self, boards: Boards, choosy: bool) -> None:
        self._boards = boards
        self._choosy = choosy
        self._results = cache(_results)
        self._finishes = cache(self._finishes_after)

    def only_win(self, hand: Sequence[Card], demands: _Demands) -> tuple[Play, ...] | None:
        """The winning line, if all first plays but one fail and that one is not obvious."""
        results = {
            play: end for card in hand for play, end in self._results(self._boards, card).items()
        }
        lines: list[tuple[Play, ...]] = [(play,) for play in results if _is_won(results[play])]
        if len(results) < demands.fewest_plays or len(lines) != (0 if demands.two_turns else 1):
            return None
        if demands.two_turns:
            firsts: dict[Play, Play] = {}
            for first, second in permutations(hand, 2):
                firsts = self._finishes(first, second) | firsts
                if len(firsts) > 1:
                    return None
            lines = list(firsts.items())
        if not lines or (self._choosy and all(map(self._is_plain, lines[0]))):
            return None
        answer = _lead(results[lines[0][0]])
        decoys = sum(_lead(end) > answer for end in results.values())
        return lines[0] if demands.decoys <= decoys <= demands.most_decoys else None

    def _finishes_after(self, first: Card, second: Card) -> dict[Play, Play]:
        """Up to two plays of one card after which the other wins, each with a winning play."""
        found = (
            (play, finish)
            for play, boards in self._results(self._boards, first).items()
            if _might_finish(boards, second) and (finish := _winning_play(boards, second))
        )
        return dict(islice(found, 2))

    def _is_plain(self, play: Play) -> bool:
        """Whether it just puts a dog on one of the solver's own empty days."""
        return play.at.seat == SOLVER and not play.to and not stack_at(self._boards, play.at)


def _results(boards: Boards, card: Card) -> dict[Play, Boards]:
    plays = targets.plays(boards, SEATS, SOLVER, card)
    return {play: after(boards, SOLVER, play) for play in plays}


def _might_finish(boards: Boards, card: Card) -> bool:
    """A quick test that rules most cards out, and never one that wins."""
    own, rival = boards[SOLVER].count(()), boards[RIVAL].count(())
    if not own or not rival or card in _FILL_NO_DAY:
        return False
    if card in ("st_bernard", "cosy_rugs"):
        return rival == 1
    if card == "walkies":
        return own == 1
    if card == "yorkshire_terrier":
        # Chasing a dog off a stack fills two days at once.
        return any(board.count(()) <= 1 + (max(map(len, board)) > 1) for board in boards)
    lead, points = _lead(boards), POINTS[card]
    return (own == 1 and lead + points > 0) or (rival == 1 and lead > points)


def _winning_play(boards: Boards, card: Card) -> Play | None:
    gaps = [board.count(()) for board in boards]
    for play in targets.plays(boards, SEATS, SOLVER, card):
        near = gaps[play.at.seat] <= 2 or (play.to and gaps[play.to.seat] == 1)
        if near and _is_won(after(boards, SOLVER, play)):
            return play
    return None


def _gaps(boards: Boards) -> int:
    return min(board.count(()) for board in boards)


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
