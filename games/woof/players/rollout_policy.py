"""Choosing a move by rules of thumb, quick enough to play whole games inside a search.

Each card offers its likeliest use against the leading rival, and the best offer is played.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from games.rules import Seat
from games.woof.cards import BIG_DOGS, OWN_DAYS, POINTS, SWAP_DAYS, WEEK, Card, Day
from games.woof.players.rollout_position import FULL_WEEK, NOWHERE, RolloutPosition, Step
from games.woof.players.styles import Style

_MASKS = range(FULL_WEEK + 1)
_DAYS_IN = [tuple(day for day in WEEK if mask >> day & 1) for mask in _MASKS]
_EMPTY = [_DAYS_IN[FULL_WEEK ^ mask] for mask in _MASKS]
_GAPS = [len(days) for days in _EMPTY]
#: The filled days that have an empty day beside them.
_EXPOSED = [_DAYS_IN[mask & ((FULL_WEEK ^ mask) << 1 | (FULL_WEEK ^ mask) >> 1)] for mask in _MASKS]
_OWN_DAYS = {dog: sum(1 << day for day in days) for dog, days in OWN_DAYS.items()}
_ANY_BOARD = frozenset({"labrador", "mixed_breed", "dalmatian", "dachshund"})


def _fits(dog: Card, filled: int) -> int:
    """The days open to a dog that only needs an empty day, as far as a mask can tell."""
    allowed = {
        **_OWN_DAYS,
        "dalmatian": filled >> 1,
        "dachshund": filled << 1,
        "great_dane": ~(filled >> 1 | filled << 1),
        "westie": FULL_WEEK if _GAPS[filled] == 1 else 0,
    }
    return allowed.get(dog, FULL_WEEK) & ~filled & FULL_WEEK


_FITS = {
    dog: [_fits(dog, filled) for filled in _MASKS]
    for dog in (*_ANY_BOARD, *OWN_DAYS, "great_dane", "westie", "chihuahua")
}
#: How much it matters that a board still has room for each of the choosy dogs.
_ROOM = {"great_dane": 6, "poodle": 4, "collie": 4, "staffie": 4, "dalmatian": 2, "dachshund": 2}


def _roominess(filled: int) -> float:
    days = {dog: _FITS[dog][filled].bit_count() for dog in _ROOM}
    return sum(worth * days[dog] / (days[dog] + 0.5) for dog, worth in _ROOM.items())


_ROOMINESS = [_roominess(filled) for filled in _MASKS]
#: A board's empty days, first the one that its owner will miss least.
SPARE_DAYS = [
    [day for _, day in sorted((-_ROOMINESS[filled | 1 << day], day) for day in _EMPTY[filled])]
    for filled in _MASKS
]

#: A play, the lead that it gains, and how many more days the player and the rival then have.
Offer: TypeAlias = tuple[Step, int, int, int]


def choose(
    table: RolloutPosition,
    seat: Seat,
    rival: Seat,
    hand: Sequence[Card],
    style: Style,
    must: bool = False,
) -> Step | None:
    """A legal play, or None to draw. If it `must`, it plays even cards better kept."""
    own, theirs = table.filled[seat], table.filled[rival]
    own_gaps, their_gaps = _GAPS[own], _GAPS[theirs]
    lead = table.scores[seat] - table.scores[rival]
    keep, patience, fill, crowd, hurry = style
    fill += hurry * lead
    crowd += hurry * lead
    time = own_gaps if own_gaps < their_gaps else their_gaps
    best = -99.0 if must else 0.0
    step: Step | None = None
    dog, dog_days = "", 0
    for card in hand:
        if fits := _FITS.get(card):
            points = POINTS[card]
            if their_gaps == 1 and lead > points and card in _ANY_BOARD and fits[theirs]:
                day = _EMPTY[theirs][0]
                return card, rival, day, day, NOWHERE, NOWHERE
            days = _calm_days(table, seat) if card == "chihuahua" else fits[own]
            if not days:
                continue
            if own_gaps == 1 and lead + points > 0:
                day = _EMPTY[own][0]
                return card, seat, day, day, NOWHERE, NOWHERE
            worth = points + fill - keep[card] - patience[card] * time
            if worth > best and (own_gaps > 1 or lead + points == 0):
                best, dog, dog_days = worth, card, days
        elif offer := _OFFERS[card](table, seat, rival, card):
            play, gain, more_own, more_theirs = offer
            if more_own == own_gaps or more_theirs == their_gaps:
                if lead + gain > 0:
                    return play
                if lead + gain < 0:
                    continue
            worth = (
                gain + fill * more_own + crowd * more_theirs - keep[card] - patience[card] * time
            )
            if worth > best:
                best, step, dog = worth, play, ""
    if dog:
        day = _day_for(dog, dog_days, own, hand)
        return dog, seat, day, day, NOWHERE, NOWHERE
    return step


def gain(table: RolloutPosition, seat: Seat, rival: Seat, card: Card) -> int:
    """The lead that a card's likeliest use would gain; 0 if it has none."""
    if fits := _FITS.get(card):
        own = table.filled[seat]
        days = _calm_days(table, seat) if card == "chihuahua" else fits[own]
        gained, ends = POINTS[card] if days else 0, _GAPS[own] == 1
    elif offer := _OFFERS[card](table, seat, rival, card):
        _, gained, more_own, more_theirs = offer
        ends = more_own == _GAPS[table.filled[seat]] or more_theirs == _GAPS[table.filled[rival]]
    else:
        return 0
    return 0 if ends and table.scores[seat] + gained < table.scores[rival] else gained


def _day_for(dog: Card, days: int, filled: int, hand: Sequence[Card]) -> Day:
    """The least needed of these days, leaving room for the rest of the hand if it can."""
    if len(hand) > 1:
        for other in hand:
            if other in _OWN_DAYS and other != dog:
                needed = _FITS[other][filled]
                if needed.bit_count() == 1:
                    days = days & ~needed or days
    for day in SPARE_DAYS[filled]:
        if days >> day & 1:
            break
    return day


def _calm_days(table: RolloutPosition, seat: Seat) -> int:
    filled, stacks, big = table.filled[seat], table.stacks[seat], 0
    for day in _DAYS_IN[filled]:
        if stacks[day][-1] in BIG_DOGS:
            big |= 1 << day
    return ~(filled | big << 1 | big >> 1) & FULL_WEEK


def _least(values: Sequence[int], filled: int) -> Day:
    return min(_DAYS_IN[filled], key=values.__getitem__)


def _cover(table: RolloutPosition, seat: Seat, rival: Seat, card: Card) -> Offer | None:
    tops, points = table.tops[rival], POINTS[card]
    most = max(tops)
    if points and 0 in table.tops[seat] and most - points < points:
        day = table.tops[seat].index(0)
        return (card, seat, day, day, NOWHERE, NOWHERE), points, 0, 0
    if most < 0:
        return None
    day = tops.index(most)
    return (card, rival, day, day, NOWHERE, NOWHERE), most - points, 0, 0


def _swap(table: RolloutPosition, seat: Seat, rival: Seat, card: Card) -> Offer | None:
    own, theirs = table.tops[seat], table.tops[rival]
    most, best = -99, NOWHERE
    for day in SWAP_DAYS[card]:
        if own[day] >= 0 and theirs[day] >= 0 and theirs[day] - own[day] > most:
            most, best = theirs[day] - own[day], day
    if best == NOWHERE:
        return None
    return (card, rival, best, best, NOWHERE, NOWHERE), 2 * most, 0, 0


def _treats(table: RolloutPosition, seat: Seat, rival: Seat, card: Card) -> Offer | None:
    most, least = max(table.lifts[rival]), min(table.lifts[seat])
    if least < 0 and -least >= most:
        day = table.lifts[seat].index(least)
        return (card, seat, day, day, NOWHERE, NOWHERE), -least, 0, 0
    if most <= 0:
        return None
    day = table.lifts[rival].index(most)
    emptied = len(table.stacks[rival][day]) == 1
    return (card, rival, day, day, NOWHERE, NOWHERE), most, 0, -emptied


def _walkies(table: RolloutPosition, seat: Seat, rival: Seat, card: Card) -> Offer | None:
    tops = table.tops[rival]
    most = max(tops)
    if most < 0:
        return None
    day = tops.index(most)
    step = card, rival, day, day, seat, SPARE_DAYS[table.filled[seat]][0]
    return step, most + table.lifts[rival][day], 1, -(len(table.stacks[rival][day]) == 1)


def _rugs(table: RolloutPosition, seat: Seat, rival: Seat, card: Card) -> Offer | None:
    if not table.filled[seat]:
        return None
    day = _least(table.lifts[seat], table.filled[seat])
    step = card, seat, day, day, rival, SPARE_DAYS[table.filled[rival]][-1]
    lost = table.lifts[seat][day] + table.tops[seat][day]
    return step, -lost, -(len(table.stacks[seat][day]) == 1), 1


def _bernard(table: RolloutPosition, seat: Seat, rival: Seat, card: Card) -> Offer | None:
    if not table.filled[seat]:
        return None
    day = _least(table.tops[seat], table.filled[seat])
    step = card, seat, day, day, rival, SPARE_DAYS[table.filled[rival]][-1]
    return step, POINTS[card] - 2 * table.tops[seat][day], 0, 1


def _yorkie(table: RolloutPosition, seat: Seat, rival: Seat, card: Card) -> Offer | None:
    """Chase a rival's dog to one's own board if that gains more than playing there."""
    own, theirs, points = table.filled[seat], table.filled[rival], POINTS[card]
    spare = SPARE_DAYS[own]
    tops, lifts = table.tops[rival], table.lifts[rival]
    most, prize = points if len(spare) > 1 else -99, NOWHERE
    for day in _EXPOSED[theirs]:
        if tops[day] + lifts[day] - points > most:
            most, prize = tops[day] + lifts[day] - points, day
    if prize != NOWHERE:
        at = prize - 1 if prize and tops[prize - 1] < 0 else prize + 1
        step = card, rival, at, prize, seat, spare[0]
        return step, most, 1, int(len(table.stacks[rival][prize]) > 1)
    if alone := _FITS["great_dane"][own]:
        at = _DAYS_IN[alone][0]
        return (card, seat, at, at, NOWHERE, NOWHERE), points, 1, 0
    if len(spare) == 1:
        return None
    at = spare[0]
    beside = at - 1 if at and own >> at - 1 & 1 else at + 1
    uncovered = table.tops[seat][beside] - table.lifts[seat][beside]
    step = card, seat, at, beside, seat, spare[1]
    return step, points + uncovered, 1 + (len(table.stacks[seat][beside]) > 1), 0


_OFFERS: Mapping[Card, Callable[[RolloutPosition, Seat, Seat, Card], Offer | None]] = {
    "german_shepherd": _cover,
    "french_bulldog": _cover,
    "dog_treats": _treats,
    "walkies": _walkies,
    "cosy_rugs": _rugs,
    "st_bernard": _bernard,
    "yorkshire_terrier": _yorkie,
    **dict.fromkeys(SWAP_DAYS, _swap),
}


def rival_of(scores: Sequence[int], seat: Seat, playing: Sequence[Seat]) -> Seat:
    return max([other for other in playing if other != seat], key=scores.__getitem__)
