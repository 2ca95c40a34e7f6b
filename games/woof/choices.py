"""What a player can do and what would come of it, worked out from their view alone."""

from collections.abc import Sequence

from msgspec import Struct

from games.rules import Phrase, Seat, phrase
from games.woof import targets
from games.woof.board import after, any_full, best_ranked, leaders, ranks, totals
from games.woof.cards import Card
from games.woof.model import Move, Pass, Play, Spot, View


class Effect(Struct, frozen=True):
    """What a move would do."""

    #: By seat: the totals afterwards, and what each gained or lost.
    totals: tuple[int, ...]
    changes: tuple[int, ...]
    #: Who would win if the move ends the deal, several in a tie; none if play goes on.
    #: They rank last only if everybody does, and then nobody wins.
    winners: tuple[Seat, ...]

    @property
    def ends(self) -> bool:
        return bool(self.winners)


def seat_of(view: View) -> Seat:
    if view.seat is None:
        raise ValueError("this needs a player's own view, not the public one")
    return view.seat


def can_draw(view: View) -> bool:
    return bool(view.deck_size or view.discards)


def moves(view: View) -> list[Move]:
    """The viewer's legal moves; none unless it is their turn."""
    if view.seat is None or view.seat != view.turn:
        return []
    return targets.moves(view.boards, view.playing, view.seat, view.hand, can_draw(view))


def plays(view: View, card: Card) -> list[Play]:
    """The ways in which the viewer could play a card on these boards, whoever's turn it is."""
    if why_no_part(view):
        return []
    return targets.plays(view.boards, view.playing, seat_of(view), card)


def why_no_part(view: View) -> Phrase | None:
    if view.outcome:
        return phrase("woof.illegal.game_over")
    return None if view.seat in view.playing else phrase("woof.illegal.sitting_out")


def why_unplayable(view: View, card: Card) -> Phrase | None:
    """Why a card fits nowhere on these boards, whoever's turn it is; None if it fits."""
    return why_no_part(view) or targets.why_unplayable(
        view.boards, view.playing, seat_of(view), card
    )


def why_not_at(view: View, card: Card, at: Spot) -> Phrase | None:
    """Why a card cannot have this first target; None if it can."""
    return why_no_part(view) or targets.why_not_at(
        view.boards, view.playing, seat_of(view), card, at
    )


def winners(view: View, scores: Sequence[int]) -> tuple[Seat, ...]:
    """Who would come first if the deal ended on these totals."""
    by_points = leaders(scores, view.playing)
    if not view.last or (view.ties_by_points and len(by_points) > 1):
        return by_points
    return best_ranked(ranks(scores, view.playing, view.ties, view.last))


def nobody_can_win(view: View) -> bool:
    return len(view.last) == len(view.boards)


def effect(view: View, move: Move) -> Effect:
    """What one of the viewer's legal moves would do."""
    boards = after(view.boards, seat_of(view), move) if isinstance(move, Play) else view.boards
    scores = totals(boards)
    all_passed = isinstance(move, Pass) and view.passes + 1 == len(view.playing)
    ends = any_full(boards) or all_passed or view.turns_left <= 1
    return Effect(
        totals=scores,
        changes=tuple(new - old for new, old in zip(scores, view.totals, strict=True)),
        winners=winners(view, scores) if ends else (),
    )
