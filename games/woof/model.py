"""The things that a game of Woof Days is made of. All are immutable and survive JSON."""

from typing import TypeAlias

from msgspec import Struct

from games.chance import Chance
from games.rules import Outcome, Seat
from games.woof.cards import Card, Day

#: The dogs on one day, bottom first.
Stack: TypeAlias = tuple[Card, ...]
#: Seven stacks, Monday first.
Board: TypeAlias = tuple[Stack, ...]
Boards: TypeAlias = tuple[Board, ...]


class Setup(Struct, frozen=True):
    #: Whether a tie for first deals a deciding game at once, instead of being the outcome.
    decider: bool = False


class Spot(Struct, frozen=True, order=True):
    """One day on one player's board."""

    seat: Seat
    day: Day


class Draw(Struct, frozen=True, tag="draw"):
    pass


class Pass(Struct, frozen=True, tag="pass"):
    """Legal only with nothing to draw and nothing to play."""


class Play(Struct, frozen=True, tag="play", omit_defaults=True):
    """A card with all its targets: a whole turn."""

    card: Card
    #: Where a dog is put; the dog that an action card takes; the opponent's day in a swap.
    at: Spot
    #: Where the moved dog goes: Walkies, Cosy Rugs, St Bernard, Yorkshire Terrier.
    to: Spot | None = None
    #: The day, on the same board as `at`, whose top dog a Yorkshire Terrier chases away.
    neighbour: Day | None = None

    @property
    def source(self) -> Spot:
        """Where the dog that goes to `to` comes from."""
        return self.at if self.neighbour is None else Spot(self.at.seat, self.neighbour)


Move: TypeAlias = Draw | Pass | Play


class Drew(Struct, frozen=True, tag="drew"):
    seat: Seat
    #: Whether the discards were shuffled into a new deck first.
    reshuffled: bool = False


class Passed(Struct, frozen=True, tag="passed"):
    seat: Seat


class Played(Struct, frozen=True, tag="played"):
    seat: Seat
    play: Play
    #: The top dog that was covered, moved, discarded, or won in a swap.
    dog: Card | None
    #: The top dog that was given away in a swap.
    given: Card | None
    #: What each seat's total gained or lost.
    changes: tuple[int, ...]

    @property
    def spots(self) -> tuple[Spot, ...]:
        """Every day that changed."""
        play = self.play
        swapped = Spot(self.seat, play.at.day) if self.given else None
        return tuple(dict.fromkeys(s for s in (play.at, play.source, play.to, swapped) if s))


class Tied(Struct, frozen=True, tag="tied"):
    """A deal ended in a tie for first, and a deciding game was dealt to `winners`."""

    winners: tuple[Seat, ...]
    #: Who took part in the tied deal.
    playing: tuple[Seat, ...]
    scores: tuple[int, ...]
    boards: Boards


class Ended(Struct, frozen=True, tag="ended"):
    outcome: Outcome


Event: TypeAlias = Drew | Passed | Played | Tied | Ended


class State(Struct, frozen=True, kw_only=True):
    setup: Setup
    chance: Chance
    #: How many of each card this deal was made from, whatever the deck file says by now.
    box: dict[Card, int]
    boards: Boards
    hands: tuple[tuple[Card, ...], ...]
    #: The next card to be drawn is the first.
    deck: tuple[Card, ...]
    discards: tuple[Card, ...] = ()
    #: The seats in this deal: all, except in a deciding game.
    playing: tuple[Seat, ...]
    turn: Seat
    turn_number: int = 1
    #: Turns taken in this deal, and how many of the latest were passes.
    turns_taken: int = 0
    passes: int = 0
    ties: tuple[Tied, ...] = ()
    recent: tuple[Event, ...] = ()
    outcome: Outcome | None = None
    #: The seats that rank last whatever they score: see `Game.with_last`.
    last: tuple[Seat, ...] = ()


class View(Struct, frozen=True, kw_only=True):
    """All that one seat, or with `seat=None` the public, may know."""

    seat: Seat | None
    #: The viewer's own cards, in the order of `CARDS`; none for the public.
    hand: tuple[Card, ...]
    boards: Boards
    totals: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    deck_size: int
    #: Oldest first.
    discards: tuple[Card, ...]
    box: dict[Card, int]
    playing: tuple[Seat, ...]
    #: None once the game is over.
    turn: Seat | None
    turn_number: int
    #: Turns until the house limit ends this deal, counting the present one.
    turns_left: int
    passes: int
    decider: bool
    #: The tied deals before this one, oldest first.
    ties: tuple[Tied, ...]
    #: The latest events, oldest first: always back to the viewer's own last move.
    recent: tuple[Event, ...]
    outcome: Outcome | None
    #: The card that the viewer drew, if that was their last move.
    drawn: Card | None = None
    #: The seats that rank last whatever they score: see `Game.with_last`.
    last: tuple[Seat, ...] = ()
    #: The first rules play off a tie for most points, whoever has them.
    ties_by_points: bool = False

    @property
    def last_play(self) -> Played | None:
        """The latest card played in this deal, if it is still among the recent events."""
        for event in reversed(self.recent):
            if isinstance(event, Played | Tied):
                return event if isinstance(event, Played) else None
        return None
