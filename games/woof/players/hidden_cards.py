"""Guessing the hidden cards from what everyone has seen."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from random import Random

from games.rules import Seat
from games.woof.board import before, lead, opponents, totals
from games.woof.cards import CARDS, Card
from games.woof.model import Drew, Ended, Played, Tied, View
from games.woof.players import rollout_policy
from games.woof.players.rollout_position import RolloutPosition

#: How much less likely someone is to hold a card that would have beaten the move they made.
_PASSED_OVER = 0.5
#: At most this many cards of a hand are guessed from its owner's moves.
_CAREFUL = 8


def unseen(view: View) -> list[Card]:
    """The cards that may be in the deck or in other hands; at least as many as are."""
    placed = [card for board in view.boards for stack in board for card in stack]
    left = Counter(view.box) - Counter([*placed, *view.hand, *view.discards])
    cards = [card for card in CARDS for _ in range(left[card])]
    hidden = view.deck_size + sum(view.hand_sizes) - len(view.hand)
    # A made-up position may hold more cards than a box does.
    return cards + [CARDS[extra % len(CARDS)] for extra in range(hidden - len(cards))]


def guesses(view: View, stream: Random) -> Iterator[tuple[list[list[Card]], list[Card]]]:
    """Endless deals of the hidden cards: every seat's hand, and the deck with its top last."""
    cards = unseen(view)
    slots = [
        (seat, list(accumulate(odds[card] for card in cards)))
        for seat, hand in _odds(view).items()
        for odds in hand
    ]
    while True:
        hands = [list(view.hand) if seat == view.seat else [] for seat in range(len(view.boards))]
        taken = set()
        for seat, odds in slots:
            at = bisect(odds, stream.random() * odds[-1], hi=len(cards) - 1)
            for _ in range(3):
                if at in taken:
                    at = bisect(odds, stream.random() * odds[-1], hi=len(cards) - 1)
            if at not in taken:
                taken.add(at)
                hands[seat].append(cards[at])
        rest = [card for at, card in enumerate(cards) if at not in taken]
        rest.sort(key=lambda _: stream.random())
        for hand, size in zip(hands, view.hand_sizes, strict=True):
            hand += [rest.pop() for _ in range(size - len(hand))]
        yield hands, rest[: view.deck_size]


def _odds(view: View) -> dict[Seat, list[dict[Card, float]]]:
    """For each card in each other hand, how likely it is to be of each kind.

    Going back in time, a move speaks against the better cards held then; a card just drawn
    could be anything, unless it was played since.
    """
    others = [seat for seat in view.playing if seat != view.seat]
    odds = {seat: dict.fromkeys(CARDS, 1.0) for seat in others}
    slots: dict[Seat, list[dict[Card, float]]] = {seat: [] for seat in others}
    spent = dict.fromkeys(others, 0)
    boards = view.boards
    for event in reversed(view.recent):
        if isinstance(event, Tied | Ended):
            break
        seat, later = event.seat, totals(boards)
        if isinstance(event, Played):
            boards = before(boards, event)
        if seat == view.seat:
            continue
        if isinstance(event, Played):
            spent[seat] += 1
        elif isinstance(event, Drew) and spent[seat]:
            spent[seat] -= 1
        elif isinstance(event, Drew):
            slots[seat].append(dict(odds[seat]))
        table = RolloutPosition(boards)
        rivals = opponents(seat, view.playing, view.last)
        gained = lead(later, seat, rivals) - lead(table.scores, seat, rivals)
        rival = rollout_policy.rival_of(table.scores, seat, rivals)
        for card in CARDS:
            if rollout_policy.gain(table, seat, rival, card) > max(gained, 0):
                odds[seat][card] *= _PASSED_OVER
    return {
        seat: (slots[seat] + [odds[seat]] * _CAREFUL)[: min(view.hand_sizes[seat], _CAREFUL)]
        for seat in others
    }
