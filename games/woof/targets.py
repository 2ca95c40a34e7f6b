"""Where each card may be played, and why not elsewhere."""

from collections.abc import Iterable, Iterator, Sequence

from games.rules import Phrase, Seat, phrase
from games.woof.board import neighbours
from games.woof.cards import (
    BIG_DOGS,
    DAYS,
    MAX_PLAYERS,
    MONDAY,
    OWN_DAYS,
    SUNDAY,
    SWAP_DAYS,
    WEEK,
    Card,
    Day,
)
from games.woof.model import Boards, Draw, Move, Pass, Play, Spot

OWN_BOARD_ONLY = frozenset({*OWN_DAYS, "westie", "great_dane", "chihuahua", "st_bernard"})
ON_TOP = frozenset({"german_shepherd", "french_bulldog", "st_bernard"})
TAKES_A_DOG = frozenset({"dog_treats", "walkies", "cosy_rugs"})
_SPOTS = [[Spot(seat, day) for day in WEEK] for seat in range(MAX_PLAYERS)]


def moves(
    boards: Boards, playing: Sequence[Seat], seat: Seat, hand: Iterable[Card], can_draw: bool
) -> list[Move]:
    found: list[Move] = [Draw()] if can_draw else []
    for card in dict.fromkeys(hand):
        found += plays(boards, playing, seat, card)
    return found or [Pass()]


def plays(boards: Boards, playing: Sequence[Seat], seat: Seat, card: Card) -> list[Play]:
    """Every legal way for a seat to play a card."""
    return list(_each_play(boards, playing, seat, card))


def _each_play(boards: Boards, playing: Sequence[Seat], seat: Seat, card: Card) -> Iterator[Play]:
    empty = _empty_spots(boards, playing)
    for owner in (seat,) if card in OWN_BOARD_ONLY else playing:
        for at in _SPOTS[owner]:
            if _objection(boards, seat, card, at) is None:
                yield from _completions(boards, empty, seat, card, at)


def _empty_spots(boards: Boards, playing: Sequence[Seat]) -> list[Spot]:
    return [spot for seat in playing for spot in _SPOTS[seat] if not boards[seat][spot.day]]


def _completions(
    boards: Boards, empty: Sequence[Spot], seat: Seat, card: Card, at: Spot
) -> list[Play]:
    """The whole plays that begin at a legal first target."""
    if card == "walkies":
        return [Play(card, at, to) for to in empty if to.seat == seat]
    if card in ("cosy_rugs", "st_bernard"):
        return [Play(card, at, to) for to in empty if to.seat != seat]
    if card == "yorkshire_terrier" and (beside := neighbours(boards[at.seat], at.day)):
        return [Play(card, at, to, day) for day in beside for to in empty if to != at]
    return [Play(card, at)]


def _objection(boards: Boards, seat: Seat, card: Card, at: Spot) -> str | None:
    """What is wrong with a card's first target, as a key in `woof.illegal`."""
    board, day = boards[at.seat], at.day
    if card in OWN_BOARD_ONLY and at.seat != seat:
        return "own_board"
    if card in SWAP_DAYS:
        if at.seat == seat:
            return "swap_opponent"
        if day not in SWAP_DAYS[card]:
            return "swap_day"
        return None if board[day] and boards[seat][day] else "swap_both"
    if card in TAKES_A_DOG:
        return None if board[day] else "no_dog_there"
    if card in ON_TOP:
        return None if board[day] else "on_top"
    if card in OWN_DAYS and day not in OWN_DAYS[card]:
        return card
    if board[day]:
        return "day_taken"
    match card:
        case "dalmatian":
            fits = day != SUNDAY and bool(board[day + 1])
        case "dachshund":
            fits = day != MONDAY and bool(board[day - 1])
        case "westie":
            fits = board.count(()) == 1
        case "great_dane":
            fits = not neighbours(board, day)
        case "chihuahua":
            fits = all(board[other][-1] not in BIG_DOGS for other in neighbours(board, day))
        case _:
            fits = True
    return None if fits else card


def why_not_at(
    boards: Boards, playing: Sequence[Seat], seat: Seat, card: Card, at: Spot
) -> Phrase | None:
    """Why a card cannot begin at this target; None if it can."""
    if at.seat not in playing or at.day not in WEEK:
        return phrase("woof.illegal.no_such_spot")
    key = _objection(boards, seat, card, at)
    if key is None:
        return None
    day = SWAP_DAYS[card][0] if key == "swap_day" else at.day
    return phrase(f"woof.illegal.{key}", card=card_name(card), day=day_name(day))


def why_not_play(boards: Boards, playing: Sequence[Seat], seat: Seat, play: Play) -> Phrase | None:
    """Why a play is illegal; None if it is legal."""
    if objection := why_not_at(boards, playing, seat, play.card, play.at):
        return objection
    legal = _completions(boards, _empty_spots(boards, playing), seat, play.card, play.at)
    if play in legal:
        return None
    if legal and legal[0].to is None:
        key = "moves_nothing"
    elif play.card == "yorkshire_terrier":
        key = "yorkshire_terrier"
    elif play.neighbour is not None:
        key = "no_neighbour"
    else:
        key = "to_own" if play.card == "walkies" else "to_opponent"
    return phrase(f"woof.illegal.{key}", card=card_name(play.card))


def why_unplayable(
    boards: Boards, playing: Sequence[Seat], seat: Seat, card: Card
) -> Phrase | None:
    """Why a card has no legal play at all, in a few words; None if it has one."""
    if next(_each_play(boards, playing, seat, card), None):
        return None
    own = boards[seat]
    if card == "westie":
        return phrase("woof.unplayable.westie", count=own.count(()))
    if card == "stuffed_toys":
        return phrase("woof.unplayable.stuffed_toys")
    if card in SWAP_DAYS:
        (day,) = SWAP_DAYS[card]
        key = "swap_theirs" if own[day] else "swap_yours"
        return phrase(f"woof.unplayable.{key}", day=day_name(day))
    if card in (*OWN_DAYS, "great_dane", "chihuahua", "st_bernard"):
        return phrase(f"woof.unplayable.{card}")
    if card in ("dalmatian", "dachshund") and any(map(any, boards)):
        return phrase(f"woof.unplayable.{card}")
    # While a game runs, every board has an empty day, so only a dog can be missing.
    return phrase("woof.unplayable.no_dogs")


def card_name(card: Card) -> Phrase:
    return phrase(f"woof.card.{card}.name")


def card_rule(card: Card) -> Phrase:
    return phrase(f"woof.card.{card}.rule")


def day_name(day: Day) -> Phrase:
    return phrase(f"woof.day.{DAYS[day]}")
