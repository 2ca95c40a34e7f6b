"""Which moves are legal, and why the others are not. A seat's own view answers like the state."""

from games.life.breeds import DOG_IDS, DogId
from games.life.car import drives
from games.life.model import BLADDER, MOUTH, Dog, Item, Position, State, View
from games.life.movement import steps, taken_squares, walk_refusal
from games.life.moves import (
    Action,
    Attack,
    Bark,
    Beg,
    Bury,
    ChooseDen,
    ChooseDog,
    Deliver,
    Drink,
    Drive,
    Drop,
    EndTurn,
    Mark,
    Move,
    PickUp,
    PushTo,
    Search,
    Undo,
    Walk,
)
from games.life.town import Kind, Square
from games.rules import Phrase, Seat, phrase

#: The action that each kind of square is for.
ACTION_AT: dict[Kind, Action] = {
    "can": Search(),
    "restaurant": Beg(),
    "newsstand": Bark(),
    "address": Deliver(),
    "fountain": Drink(),
    "lamp": Mark(),
    "den": Bury(),
}
_PLACE_OF = {type(action): kind for kind, action in ACTION_AT.items()}
_PHASE_OF = {ChooseDog: "dogs", ChooseDen: "dens", PushTo: "push", Drive: "car"}


def legal_moves(table: State | View, seat: Seat) -> list[Move]:
    if seat != table.seat_to_move:
        return []
    if table.phase == "dogs":
        return [ChooseDog(name) for name in free_dogs(table)]
    if table.phase == "dens":
        return [ChooseDen(den) for den in free_dens(table)]
    if table.phase == "car":
        return list(drives(table))
    if table.push:
        return [PushTo(square) for square in table.push.squares]
    moves: list[Move] = [Walk((to,)) for to in steps(table)]
    moves += actions(table)
    if not _stay_refusal(table):
        moves.append(EndTurn())
    if table.can_undo:
        moves.append(Undo())
    return moves


def free_dogs(table: Position) -> list[DogId]:
    return [name for name in DOG_IDS if all(pick.dog != name for pick in table.picks)]


def free_dens(table: Position) -> list[Square]:
    chosen = {pick.den for pick in table.picks}
    return [den.square for den in table.town.dens if den.square not in chosen]


def actions(table: State | View) -> list[Action]:
    """What the active dog can do where it stands. Paper numbers do not affect this."""
    if table.phase != "actions" or table.points < 1 or _stay_refusal(table):
        return []
    dog, town = table.dog, table.town
    square = dog.square
    assert square is not None
    kind = town.kinds[square]
    found = [ACTION_AT[kind]] if kind in ACTION_AT else []
    found += map(PickUp, _distinct_slots(table.ground.get(square, ())))
    found += [Attack(other.id) for other in table.dogs if other.square in town.neighbours[square]]
    found += map(Drop, _distinct_slots(dog.mouth))
    return [action for action in found if not action_refusal(table, square, action)]


def _distinct_slots(items: tuple[Item, ...]) -> list[int]:
    """Every paper, but only the first bone: one bone is as good as another."""
    kinds = [item.kind for item in items]
    return [at for at, kind in enumerate(kinds) if kind == "paper" or kinds.index(kind) == at]


def refusal(table: State | View, seat: Seat, move: Move) -> Phrase | None:
    """Why this move is not allowed now; None if it is."""
    if table.phase == "over":
        return phrase("life.illegal.over")
    if seat != table.seat_to_move:
        return phrase("life.illegal.not_your_turn")
    if table.phase != _PHASE_OF.get(type(move), "actions"):
        return phrase(f"life.illegal.phase_{table.phase}")
    if isinstance(move, Walk):
        return walk_refusal(table, move.path)
    key = _choice_refusal(table, move)
    return phrase(f"life.illegal.{key}") if key else None


def _choice_refusal(table: State | View, move: Move) -> str | None:
    match move:
        case Drive():
            return None if move in drives(table) else "car_cannot"
        case EndTurn():
            return _stay_refusal(table)
        case Undo():
            return None if table.can_undo else "nothing_to_undo"
        case PushTo():
            return None if table.push and move.square in table.push.squares else "push_where"
        case ChooseDog():
            return None if move.dog in free_dogs(table) else "dog_taken"
        case ChooseDen():
            return None if move.den in free_dens(table) else "den_taken"
    square = table.dog.square
    assert square is not None and not isinstance(move, Walk)
    if table.points < 1:
        return "no_points"
    return _stay_refusal(table) or action_refusal(table, square, move)


def _stay_refusal(table: Position) -> str | None:
    dog = table.dog
    if dog.square == table.town.shelter.square:
        return "leave_shelter"
    return "passing_through" if dog.square in taken_squares(table, dog) else None


def action_refusal(table: State | View, square: Square, action: Action) -> str | None:
    """The `life.illegal` key that forbids the active dog an action, were it resting on `square`."""
    dog, town = table.dog, table.town
    place = _PLACE_OF.get(type(action))
    if place and town.kinds[square] != place:
        return f"needs_{place}"
    match action:
        case Search() if square in table.searched:
            return "searched"
        case Beg() if square in table.begged:
            return "begged"
        case Bury() if all(item.kind != "bone" for item in dog.mouth):
            return "no_bone"
        case Deliver() if not dog.delivering:
            return "no_delivery"
        case Bark() | PickUp() if len(dog.mouth) >= MOUTH:
            return "mouth_full"
        case Bark() if not table.papers_left:
            return "no_papers"
        case Drink() if dog.bladder >= BLADDER:
            return "bladder_full"
        case Drink() if not table.spare_piddles(dog):
            return "no_piddles"
        case Mark() if table.marks.get(square) == dog.id:
            return "own_mark"
        case Mark() if not dog.bladder:
            return "bladder_empty"
        case PickUp() if not 0 <= action.slot < len(table.ground.get(square, ())):
            return "nothing_here"
        case Drop() if not 0 <= action.slot < len(dog.mouth):
            return "nothing_to_drop"
        case Drop() if square not in town.streets:
            return "drop_outside"
        case Attack():
            return _attack_refusal(table, dog, square, action.dog)
    return None


def _attack_refusal(table: Position, dog: Dog, square: Square, name: DogId) -> str | None:
    town = table.town
    other = next((other for other in table.dogs if other.id == name), None)
    if other is None or other.square not in town.neighbours[square]:
        return "not_beside"
    if other.seat == dog.seat:
        return "team_mate"
    if square not in town.streets or other.square not in town.streets:
        return "fight_outside"
    return None
