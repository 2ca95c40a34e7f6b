"""How things would stand after a move, as far as its player can know."""

from collections import Counter
from functools import cached_property

from games.rules import Seat
from games.woof import choices, targets
from games.woof.board import after, any_full, lead, opponents, totals
from games.woof.cards import WEEK, Card
from games.woof.model import Boards, Move, Play, Spot, View
from games.woof.players.hidden_cards import unseen
from games.woof.rules import next_seat

#: One play fills two days at most: a Yorkshire Terrier that chases a dog off a stack.
_FILLED_AT_ONCE = 2


class Outlook:
    """The position after one of the viewer's legal moves. A card drawn is not counted."""

    def __init__(self, view: View, move: Move) -> None:
        self.view = view
        self.seat = seat = choices.seat_of(view)
        self.rivals = opponents(seat, view.playing, view.last)
        #: Whether points decide anything for the viewer.
        self.contested = seat not in view.last and self.rivals[0] not in view.last
        self.next_seat = next_seat(seat, view.playing)
        self.card = move.card if isinstance(move, Play) else None
        self.boards = after(view.boards, seat, move) if isinstance(move, Play) else view.boards
        self.effect = choices.effect(view, move)
        self.own = self.effect.totals[seat]
        self.lead = lead(self.effect.totals, seat, self.rivals)
        #: The empty days on the fullest board.
        self.gaps = min(self.boards[other].count(()) for other in view.playing)
        #: The kinds of card still in the hand.
        self.kept = [card for card, n in Counter(view.hand).items() if n > (card == self.card)]

    @cached_property
    def unseen(self) -> Counter[Card]:
        return Counter(unseen(self.view))

    @cached_property
    def finishers(self) -> list[Card]:
        """The kept cards that would win on these boards."""
        has_turn = self.view.turns_left > len(self.view.playing)
        return [card for card in self.kept if has_turn and self.wins(self.seat, card)]

    @cached_property
    def threats(self) -> list[Card]:
        """The unseen cards with which the next player would win at once."""
        holds_any = self.view.hand_sizes[self.next_seat]
        return [card for card in self.unseen if holds_any and self.wins(self.next_seat, card)]

    def results(self, seat: Seat, card: Card) -> list[Boards]:
        plays = targets.plays(self.boards, self.view.playing, seat, card)
        return [after(self.boards, seat, play) for play in plays]

    def gain(self, seat: Seat, card: Card) -> int:
        """The most lead that a seat could gain with a card without losing by it; at least 0."""
        now = self._lead(seat, self.boards)
        leads = ((self._lead(seat, end), end) for end in self.results(seat, card))
        return max([0, *(ahead - now for ahead, end in leads if ahead >= 0 or not any_full(end))])

    def room(self, seat: Seat, dog: Card) -> int:
        """On how many of its own days a seat could play a dog."""
        playing = self.view.playing
        objections = (
            targets.why_not_at(self.boards, playing, seat, dog, Spot(seat, day)) for day in WEEK
        )
        return sum(objection is None for objection in objections)

    def wins(self, seat: Seat, card: Card) -> list[Boards]:
        """The boards on which a seat would win at once with a card."""
        if self.gaps > _FILLED_AT_ONCE or seat in self.view.last:
            return []
        ends = filter(any_full, self.results(seat, card))
        return [end for end in ends if choices.winners(self.view, totals(end)) == (seat,)]

    def _lead(self, seat: Seat, boards: Boards) -> int:
        return lead(totals(boards), seat, opponents(seat, self.view.playing, self.view.last))
