"""Events and moves in words."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from games.rules import Phrase, Seat, phrase
from games.woof.board import top_dog
from games.woof.cards import DOGS, SWAP_DAYS, Card
from games.woof.choices import seat_of
from games.woof.model import (
    Draw,
    Drew,
    Ended,
    Event,
    Move,
    Passed,
    Play,
    Played,
    Spot,
    Tied,
    View,
)
from games.woof.targets import card_name, day_name

#: What to call each seat.
Names: TypeAlias = Sequence[str | Phrase]


def tell(event: Event, names: Names, movers: Names = ()) -> Phrase:
    """One event as a sentence. `movers` made the seats' moves, if not those whom `names` has."""
    movers = movers or names
    match event:
        case Drew(seat, reshuffled):
            key = "woof.event.reshuffled" if reshuffled else "woof.event.drew"
            return phrase(key, name=movers[seat])
        case Passed(seat):
            return phrase("woof.event.passed", name=movers[seat])
        case Played(seat, play, dog, given):
            values = _values(play, seat, dog, given, names, "own")
            return phrase(f"woof.event.{_kind(play, dog)}", name=movers[seat], **values)
        case Tied(winners):
            tied = listed([names[seat] for seat in winners], "and")
            return phrase("woof.event.tied", names=tied, count=event.scores[winners[0]])
        case Ended(result):
            return phrase(
                "woof.event.won" if len(result.winners) == 1 else "woof.event.shared",
                why=phrase(f"woof.event.{result.reason}"),
                names=listed([names[seat] for seat in result.winners], "and"),
                count=result.scores[result.winners[0]],
            )


def tell_move(view: View, move: Move, names: Names) -> Phrase:
    """One of the viewer's legal moves as an instruction, without a full stop."""
    if not isinstance(move, Play):
        return phrase("woof.move.draw" if isinstance(move, Draw) else "woof.move.pass")
    seat = seat_of(view)
    dog = top_dog(view.boards, move.source)
    given = top_dog(view.boards, Spot(seat, move.at.day)) if move.card in SWAP_DAYS else None
    values = _values(move, seat, dog, given, names, "yours")
    return phrase(f"woof.move.{_kind(move, dog)}", **values)


def since_last_move(view: View) -> tuple[Event, ...]:
    """What happened after the viewer's own last move; for the public, the last round."""
    if view.seat is None:
        return last_moves(view, len(view.playing))
    own = [at for at, event in enumerate(view.recent) if getattr(event, "seat", None) == view.seat]
    return view.recent[own[-1] + 1 :] if own else view.recent


def last_moves(view: View, count: int) -> tuple[Event, ...]:
    """With any tie or end that they brought."""
    turns = [
        at for at, event in enumerate(view.recent) if isinstance(event, Drew | Passed | Played)
    ]
    return view.recent[turns[-count:][0] :] if turns else ()


def listed(items: Names, word: Literal["and", "or"]) -> str | Phrase:
    first, *rest = items
    if not rest:
        return first
    key = f"woof.list.{word}" if len(rest) == 1 else "woof.list.comma"
    return phrase(key, first=first, rest=listed(rest, word))


def _kind(play: Play, dog: Card | None) -> str:
    if play.card in SWAP_DAYS:
        return "swap"
    if play.card not in DOGS:
        return "move" if play.to else "discard"
    if play.to:
        return "replace" if play.neighbour is None else "chase"
    return "cover" if dog else "place"


def _values(
    play: Play, seat: Seat, dog: Card | None, given: Card | None, names: Names, own: str
) -> dict[str, str | Phrase]:
    def place(direction: str, spot: Spot) -> Phrase:
        if spot.seat == seat:
            return phrase(f"woof.place.{direction}_{own}", day=day_name(spot.day))
        key = f"woof.place.{direction}_other"
        return phrase(key, day=day_name(spot.day), name=names[spot.seat])

    values: dict[str, str | Phrase] = {"card": card_name(play.card), "at": place("to", play.at)}
    if dog:
        values |= {"dog": card_name(dog), "source": place("from", play.source)}
    if play.to:
        values["to"] = place("to", play.to)
    if given:
        values |= {
            "given": card_name(given),
            "day": day_name(play.at.day),
            "owner": names[play.at.seat],
        }
    return values
