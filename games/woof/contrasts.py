"""What one move has over another: each rule names a drawback of the other move.

In every rule, `this` is the better move's outlook, `that` the other's, and `other` the words
that begin the sentence, such as "After your move".
"""

from collections.abc import Sequence

from games.rules import Phrase, Seat, phrase
from games.woof.cards import OWN_DAYS, SWAP_DAYS, Card
from games.woof.outlook import Outlook
from games.woof.targets import card_name

#: The dogs that run out of days as a week fills, the most valuable first.
_CHOOSY = ("great_dane", "chihuahua", "dachshund", "dalmatian", *OWN_DAYS)
#: Between different cards, a smaller gap in points is seldom the real reason.
_TELLING_POINTS = 3
#: With more empty days than this on every board, the end is still far off.
_NEAR_THE_END = 3


def contrast(this: Outlook, others: Sequence[tuple[Outlook, Phrase]]) -> Phrase | None:
    """The most telling drawback of any other move. None if `this` ends the deal: that says all."""
    if this.effect.ends:
        return None
    found = (
        rule(this, that, other)
        for rule in _RULES
        for that, other in others
        if rule is _ends or not that.effect.ends
    )
    return next(filter(None, found), None)


def _ends(this: Outlook, that: Outlook, other: Phrase) -> Phrase | None:
    if not that.effect.ends or that.effect.winners == (that.seat,):
        return None
    return phrase("woof.reason.ends", other=other, own=that.own, best=that.own - that.lead)


def _threat(this: Outlook, that: Outlook, other: Phrase) -> Phrase | None:
    copies = this.unseen.__getitem__
    count, fewer = sum(map(copies, that.threats)), sum(map(copies, this.threats))
    if count <= fewer:
        return None
    unseen = this.unseen.total()
    return phrase("woof.reason.threat", other=other, count=count, unseen=unseen, fewer=fewer)


def _no_finish(this: Outlook, that: Outlook, other: Phrase) -> Phrase | None:
    if not this.finishers or that.finishers:
        return None
    return phrase("woof.reason.no_finish", other=other, card=card_name(this.finishers[0]))


def _fewer_points(this: Outlook, that: Outlook, other: Phrase) -> Phrase | None:
    gap = this.lead - that.lead
    if gap < (1 if this.card == that.card else _TELLING_POINTS):
        return None
    return phrase("woof.reason.fewer_points", other=other, count=gap)


def _no_room(this: Outlook, that: Outlook, other: Phrase) -> Phrase | None:
    for dog in _CHOOSY:
        placed = dog == this.card and this.effect.changes[this.seat] > 0
        housed = placed or (dog in this.kept and this.room(this.seat, dog))
        if housed and dog in that.kept and not that.room(that.seat, dog):
            return phrase("woof.reason.no_room", other=other, card=card_name(dog))
    return None


def _weaker_card(this: Outlook, that: Outlook, other: Phrase) -> Phrase | None:
    both = (card for card in this.kept if card in that.kept)
    gaps = ((this.gain(this.seat, card) - that.gain(that.seat, card), card) for card in both)
    gap, card = max(gaps, default=(0, ""))
    if gap < _TELLING_POINTS:
        return None
    return phrase("woof.reason.weaker_card", other=other, card=card_name(card), count=gap)


def _hurries(this: Outlook, that: Outlook, other: Phrase) -> Phrase | None:
    if not that.contested or that.lead >= 0 or that.gaps >= this.gaps or that.gaps > _NEAR_THE_END:
        return None
    return phrase("woof.reason.hurries", other=other, count=-that.lead)


def _spent(this: Outlook, that: Outlook, other: Phrase) -> Phrase | None:
    if that.card is None or that.card in (this.card, *that.kept, *_CHOOSY):
        return None
    return phrase("woof.reason.spent", other=other, card=card_name(that.card))


def _open_to_swap(this: Outlook, that: Outlook, other: Phrase) -> Phrase | None:
    rival = this.next_seat
    swaps = (card for card in SWAP_DAYS if this.unseen[card] and this.view.hand_sizes[rival])
    gaps = ((that.gain(rival, card) - this.gain(rival, card), card) for card in swaps)
    gap, card = max(gaps, default=(0, ""))
    if gap < _TELLING_POINTS or not (this.card and that.card):
        return None
    return phrase("woof.reason.open_to_swap", other=other, card=card_name(card), count=gap)


def _less_room(this: Outlook, that: Outlook, other: Phrase) -> Phrase | None:
    if not (this.card and that.card):
        return None
    held = {card: 1 for card in this.kept if card in that.kept}
    if dog := _most_cramped(this, that, this.seat, held):
        return phrase("woof.reason.less_room", other=other, card=card_name(dog))
    return None


def _less_room_for_draws(this: Outlook, that: Outlook, other: Phrase) -> Phrase | None:
    if not (this.card and that.card):
        return None
    if this.view.deck_size and (dog := _most_cramped(this, that, this.seat, this.unseen)):
        return phrase("woof.reason.less_room_for_draws", other=other, card=card_name(dog))
    for rival in this.rivals:
        if dog := _most_cramped(that, this, rival, this.unseen):
            return phrase("woof.reason.room_for_rival", other=other, card=card_name(dog))
    return None


def _most_cramped(wide: Outlook, tight: Outlook, seat: Seat, dogs: dict[Card, int]) -> Card | None:
    """The dog that loses most room on a seat's board, if these dogs lose room on the whole."""

    def ease(outlook: Outlook, dog: Card) -> float:
        # A dog's last day matters far more than its fifth.
        return 1 - 0.25 ** outlook.room(seat, dog)

    if wide.boards[seat] == tight.boards[seat]:
        return None
    lost = {dog: dogs[dog] * (ease(wide, dog) - ease(tight, dog)) for dog in _CHOOSY if dog in dogs}
    return max(lost, key=lost.__getitem__) if sum(lost.values()) > 0 else None


#: The most telling first.
_RULES = (
    _ends,
    _threat,
    _no_finish,
    _fewer_points,
    _no_room,
    _weaker_card,
    _hurries,
    _spent,
    _less_room,
    _open_to_swap,
    _less_room_for_draws,
)
