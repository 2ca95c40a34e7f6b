"""Plays as short codes for menus, and targets as people type them: `thu`, `Billie's Monday`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from games.folding import fold, plain_forms
from games.rules import IllegalMove, Seat, phrase
from games.woof import choices
from games.woof.cards import DOGS, Card, Day
from games.woof.model import Play, Spot, View
from games.woof.targets import ON_TOP, card_name
from games.woof.typed_names import (
    UnclearName,
    exact_day,
    find_day,
    is_filler,
    means_own_board,
    quoted,
)


def code(card: Card, at: Spot | None = None) -> str:
    """What the codes of all plays with this card, and this first target, begin with."""
    return f"{card}:" + (f"{at.seat}{at.day}:" if at else "")


def play_code(play: Play) -> str:
    to = f"{play.to.seat}{play.to.day}" if play.to else ""
    return f"{code(play.card, play.at)}{to}{'' if play.neighbour is None else play.neighbour}."


def plays_for(view: View, prefix: str) -> list[Play]:
    """The legal plays whose code begins so. Raises `IllegalMove` if there are none."""
    card = prefix.partition(":")[0]
    if card not in view.hand:
        raise IllegalMove("woof.illegal.not_in_hand", card=card_name(card))
    if reason := choices.why_unplayable(view, card):
        raise IllegalMove("woof.illegal.unplayable", card=card_name(card), reason=reason)
    found = [play for play in choices.plays(view, card) if play_code(play).startswith(prefix)]
    if not found:
        raise IllegalMove("woof.illegal.no_such_spot")
    return found


class Place(NamedTuple):
    """As much of a spot as was named."""

    seat: Seat | None
    day: Day | None

    def fits(self, spot: Spot) -> bool:
        return self.seat in (None, spot.seat) and self.day in (None, spot.day)


def narrow(view: View, card: Card, first: Place | None, second: Place | None) -> str:
    """The longest code that the named places settle. What is left open must be asked."""
    plays = plays_for(view, code(card))
    if first:
        # A dog for an empty day goes to a rival only if that rival is named.
        if first.seat is None and card in DOGS and card not in ON_TOP:
            first = Place(view.seat, first.day)
        plays = [play for play in plays if first.fits(play.at)]
        if not plays:
            raise _why_not(view, card, first)
    if second and any(play.to for play in plays):
        plays = [play for play in plays if play.to and second.fits(play.to)]
        if not plays:
            raise IllegalMove("woof.illegal.second_target", card=card_name(card))
    if len(plays) == 1:
        return play_code(plays[0])
    return code(card, plays[0].at if len({play.at for play in plays}) == 1 else None)


def _why_not(view: View, card: Card, place: Place) -> IllegalMove:
    seats = [place.seat] if place.seat is not None else [s for s in view.playing if s != view.seat]
    reason = (
        None if place.day is None else choices.why_not_at(view, card, Spot(seats[0], place.day))
    )
    if reason is None:
        return IllegalMove("woof.illegal.not_there", card=card_name(card))
    return IllegalMove(reason.key, **reason.values)


class _Players(NamedTuple):
    """The seats that some words fit best. Lower ranks are surer."""

    rank: int
    seats: Sequence[Seat]


#: The ranks from which on a name is only partly typed, and fits nobody.
_PARTLY, _NOBODY = 2, 6


def read_place(text: str, names: Sequence[Sequence[str]], own: Seat) -> Place:
    """A day, a player, or both in either order. `names` has each seat's names and mention."""
    words = quoted(_without_possessive(text)).split()
    # A name, or another language's day, may itself be a filler or hold one.
    bare = _without_fillers(words)
    ends_with_day = exact_day(words[-1]) is not None
    whole = _fitting(" ".join(words), names, own) if ends_with_day else _players(words, names, own)
    if whole.rank < _PARTLY and len(whole.seats) == 1:
        return Place(whole.seats[0], None)
    for each in (words, bare):
        if (day := exact_day(" ".join(each))) is not None:
            return Place(None, day)

    splits = [(part, rest, _players(rest, names, own)) for part, rest in _splits(words)]
    # Sorting is stable, so where two readings are equally sure, the day comes last.
    splits.sort(key=lambda split: (exact_day(" ".join(split[0])) is None, split[2].rank))
    for part, _, players in splits:
        if len(players.seats) == 1 and (day := _day(part)) is not None:
            return Place(players.seats[0], day)
    if (day := _day(bare)) is not None:
        return Place(None, day)
    if len(whole.seats) == 1:
        return Place(whole.seats[0], None)

    if whole.seats:
        raise _no_single_player(bare, whole)
    for part, rest, players in splits:
        if _day(part) is not None and (players.seats or exact_day(" ".join(part)) is not None):
            raise _no_single_player(_without_fillers(rest), players)
        if players.seats and len(day_words := _without_fillers(part)) == 1:
            find_day(day_words[0])
    try:
        find_day(" ".join(bare))
    except UnclearName as unclear:
        if unclear.candidates:
            raise
    raise UnclearName(phrase("woof.names.unknown_target", text=" ".join(words)))


def _no_single_player(words: Sequence[str], players: _Players) -> UnclearName:
    if players.seats:
        return UnclearName(phrase("woof.names.which_player", text=" ".join(words)))
    return UnclearName(phrase("woof.names.unknown_player", text=" ".join(words)))


def _without_possessive(text: str) -> str:
    return re.sub(r"['’][sS]\b", "", text)


def _without_fillers(words: Sequence[str]) -> Sequence[str]:
    """Off both ends. One in the middle is part of a name."""
    kept = [place for place, word in enumerate(words) if not is_filler(word)]
    return words[kept[0] : kept[-1] + 1] if kept else words


def _splits(words: Sequence[str]) -> Iterator[tuple[Sequence[str], Sequence[str]]]:
    """Each way to take a day's words off one end, and the words that are left."""
    for count in range(1, len(words)):
        yield words[-count:], words[:-count]
        yield words[:count], words[count:]


def _day(words: Sequence[str]) -> Day | None:
    day = exact_day(" ".join(words))
    # Only in a single word is a typo forgiven, or a short name would pass for one.
    if day is None and len(words) == 1 and not is_filler(words[0]):
        with suppress(UnclearName):
            return find_day(words[0])
    return day


def _players(words: Sequence[str], names: Sequence[Sequence[str]], own: Seat) -> _Players:
    readings = (" ".join(words), " ".join(_without_fillers(words)))
    return min((_fitting(text, names, own) for text in readings), key=lambda found: found.rank)


def _fitting(text: str, names: Sequence[Sequence[str]], own: Seat) -> _Players:
    typed = "".join(fold(text, keep_accents=True)), "".join(fold(text))
    if not typed[1]:
        return _Players(_NOBODY, [])
    ranks = [min((_rank(*typed, name) for name in each), default=_NOBODY) for each in names]
    best = min(ranks, default=_NOBODY)
    if best >= _PARTLY and means_own_board(typed[0]):
        return _Players(_PARTLY - 1, [own])
    return _Players(best, [seat for seat, rank in enumerate(ranks) if rank == best < _NOBODY])


def _rank(accented: str, plain: str, name: str) -> int:
    name = _without_possessive(name)
    written, forms = "".join(fold(name, keep_accents=True)), plain_forms(name)
    joined, stem = set(map("".join, forms)), plain.removesuffix("s") or plain
    fits = (
        # Accents count first, since José and Jose may sit at one table.
        accented == written,
        plain in joined,
        accented.removesuffix("s") == written,
        stem in joined,
        any(each.startswith(stem) for each in joined),
        # A word after a clan's tag or a title.
        any(word in (plain, stem) for form in forms for word in form),
    )
    return fits.index(True) if any(fits) else _NOBODY
