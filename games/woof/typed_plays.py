"""Plays as short codes for menus, and targets as people type them: `thu`, `Billie's Monday`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from games.folding import fold
from games.rules import IllegalMove, Seat, phrase
from games.woof import choices
from games.woof.cards import DOGS, Card, Day
from games.woof.model import Play, Spot, View
from games.woof.targets import ON_TOP, card_name
from games.woof.typed_names import UnclearName, find_day

_OWN = frozenset({"my", "me", "mine", "own", "your", "mein", "meine", "meinen", "ich", "dein"})
_FILLERS = frozenset({"on", "to", "of", "from", "with", "am", "auf", "bei", "von", "mit"})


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


def read_place(text: str, names: Sequence[Sequence[str]], own: Seat) -> Place:
    """A day, a player, or both in either order. `names` has each seat's names and mention."""
    words = [word for word in _words(text) if word not in _FILLERS] or _words(text)
    named = _seats(words, names, own, whole=True)
    if len(named) == 1:
        return Place(named[0], None)
    for day_words, rest in ((words[-1:], words[:-1]), (words[:1], words[1:])):
        with suppress(UnclearName):
            day, seats = find_day(" ".join(day_words)), _seats(rest, names, own)
            if not rest or len(seats) == 1:
                return Place(seats[0] if rest else None, day)
    if len(seats := _seats(words, names, own)) == 1:
        return Place(seats[0], None)
    if len(words) == 1:
        find_day(text)
    raise UnclearName(phrase("woof.names.unknown_target"))


def _words(text: str) -> list[str]:
    # Accents stay, since José and Jose may sit at one table.
    return list(fold(re.sub(r"['’][sS]\b", "", text), keep_accents=True))


def _seats(
    words: Sequence[str], names: Sequence[Sequence[str]], own: Seat, *, whole: bool = False
) -> list[Seat]:
    typed = "".join(words)
    known = [{"".join(_words(name)) for name in each} for each in names]
    if exact := [seat for seat, each in enumerate(known) if typed and typed in each]:
        return exact
    if typed in _OWN:
        return [own]
    stem = typed.removesuffix("s")
    begun = [seat for seat, each in enumerate(known) if any(n.startswith(stem) for n in each)]
    return begun if stem and not whole else []
