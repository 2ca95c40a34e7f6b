"""Applying a move, and what each seat may see."""

from collections.abc import Mapping
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from games.life.breeds import DogId
from games.life.effects.actions import act, walk
from games.life.effects.fights import push
from games.life.effects.move_in_progress import Play
from games.life.effects.opening import choose_den, choose_dog
from games.life.effects.turns import drive, end_actions, finish_turn
from games.life.legal import refusal
from games.life.model import Checkpoint, Dog, Event, Item, Position, Source, State, View
from games.life.moves import (
    Action,
    Bury,
    ChooseDen,
    ChooseDog,
    Drink,
    Drive,
    Drop,
    EndTurn,
    Mark,
    Move,
    PickUp,
    PushTo,
    Undo,
    Walk,
)
from games.rules import IllegalMove, Outcome, Seat, places_by_score

_FACE_DOWN = Item("paper")


def apply(state: State, seat: Seat, move: Move) -> tuple[State, tuple[Event, ...]]:
    if reason := refusal(state, seat, move):
        raise IllegalMove(reason.key, **reason.values)
    play = Play(state)
    match move:
        case Walk():
            _remember(play, move)
            walk(play, move.path)
        case Drive():
            drive(play, move)
            finish_turn(play)
        case EndTurn():
            end_actions(play)
        case Undo():
            _undo(play)
        case PushTo():
            assert state.push is not None
            push(play, state.push.dog, move.square)
        case ChooseDog():
            choose_dog(play, move.dog)
        case ChooseDen():
            choose_den(play, move.den)
        case _:
            _remember(play, move)
            act(play, move)
    if play.state.phase == "actions" and not play.state.points and not play.state.checkpoints:
        end_actions(play)
    return play.state, tuple(play.events)


def reveals(table: Position, move: Walk | Action) -> bool:
    """Whether anyone learns something from this legal move, so that it cannot be undone."""
    if isinstance(move, Walk):
        # Getting into an address tells everyone which paper the dog holds.
        kinds = table.town.kinds
        return any(kinds[square] == "address" for square in move.path)
    if isinstance(move, PickUp):
        assert table.dog.square is not None
        return table.ground[table.dog.square][move.slot].kind == "paper"
    return not isinstance(move, Drink | Mark | Drop | Bury)


def _remember(play: Play, move: Walk | Action) -> None:
    state = play.state
    if reveals(state, move):
        play.set(checkpoints=())
    else:
        before = Checkpoint(state.dog, state.points, state.marks, state.ground, len(state.events))
        play.set(checkpoints=(*state.checkpoints, before))


def _undo(play: Play) -> None:
    state = play.state
    before = state.checkpoints[-1]
    play.set(
        dogs=tuple(before.dog if dog.id == before.dog.id else dog for dog in state.dogs),
        points=before.points,
        marks=before.marks,
        ground=before.ground,
        events=state.events[: before.events],
        checkpoints=state.checkpoints[:-1],
    )


def to_move(state: State) -> tuple[Seat, ...]:
    seat = state.seat_to_move
    return () if seat is None else (seat,)


def turn_number(state: State) -> int:
    return state.turn


def view(state: State, seat: Seat | None = None) -> View:
    """The position without the seed, the order of decks and stack, or others' paper numbers."""
    return View(
        seat=seat,
        outcome=outcome(state),
        setup=state.setup,
        plan=state.plan,
        breeds=state.breeds,
        players=state.players,
        first=state.first,
        phase=state.phase,
        picks=state.picks,
        dogs=tuple([dog if dog.seat == seat else _from_outside(dog) for dog in state.dogs]),
        active=state.active,
        turn=state.turn,
        round=state.round,
        points=state.points,
        begged=state.begged,
        push=state.push,
        car=state.car,
        heading=state.heading,
        roll=state.roll,
        marks=dict(state.marks),
        searched=state.searched,
        ground={square: _face_down(items) for square, items in state.ground.items()},
        bones_left=state.bones_left,
        papers_left=state.papers_left,
        can_undo=state.can_undo,
        events=state.events,
        history=state.history,
        last=state.last,
    )


def public(seen: View) -> View:
    """A seat's view, less what only that seat knows."""
    if seen.seat is None:
        return seen
    return replace(seen, seat=None, dogs=tuple(map(_from_outside, seen.dogs)))


def _from_outside(dog: Dog) -> Dog:
    return replace(dog, mouth=_face_down(dog.mouth)) if dog.mouth else dog


def _face_down(items: tuple[Item, ...]) -> tuple[Item, ...]:
    return tuple([_FACE_DOWN if item.kind == "paper" else item for item in items])


def outcome(table: Position) -> Outcome | None:
    """A seat scores the buried bones of its best dog."""
    if table.phase != "over":
        return None
    scores = tuple(len(dog.buried) for dog in _best_dogs(table))
    winners = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
    buried = max(scores) == table.setup.goal
    reason = "buried" if buried else "round_limit"
    return Outcome(winners, scores, places_by_score(scores), reason, by_rulebook=buried)


class Tally(Struct, frozen=True):
    """A game's figures, for judging the balance."""

    rounds: int
    #: By seat: its dog and that dog's den. Of a pack, the dog with the most buried bones.
    dogs: tuple[DogId, ...]
    dens: tuple[str, ...]
    #: Everyone's buried bones.
    bones_by_source: Mapping[str, int]


def tally(table: Position) -> Tally:
    """The figures so far, at any time after the drafts."""
    best = _best_dogs(table)
    buried = [source for dog in table.dogs for source in dog.buried]
    return Tally(
        rounds=table.round,
        dogs=tuple(dog.id for dog in best),
        dens=tuple(table.town.buildings[dog.den].name for dog in best),
        bones_by_source={source: buried.count(source) for source in get_args(Source)},
    )


def _best_dogs(table: Position) -> list[Dog]:
    return [
        max((dog for dog in table.dogs if dog.seat == seat), key=lambda dog: len(dog.buried))
        for seat in range(table.players)
    ]
