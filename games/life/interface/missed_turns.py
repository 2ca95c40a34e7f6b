"""The turns since a player's last choice, and all the turns of a game.

A state keeps one round, and a dog that faints or sits in the shelter can go several without one.
"""

from collections.abc import Container, Sequence

from msgspec.structs import replace

from games.life.car import had_one_way
from games.life.model import Event, Position, State, Turn
from games.life.moves import Move
from games.life.rules import apply, view
from games.rules import IllegalMove, Seat

#: A turn that opens with one of these may pass without a choice.
_IDLE = ("starved", "stayed", "blocked")
#: Any other turn opens with its player's move.
_OPENING = (*_IDLE, "escaped", "released")


def by_turn(events: Sequence[Event]) -> list[tuple[Event, ...]]:
    """One move's events: those of the mover's turn, then those of each turn that it set off."""
    turns: list[tuple[Event, ...]] = [()]
    for event in events:
        if event.kind in _OPENING:
            turns.append(())
        turns[-1] += (event,)
    return turns


def is_idle(turn: Turn) -> bool:
    """The dog fainted or sat in the shelter. At most, its player has steered the car."""
    return bool(turn.events) and turn.events[0].kind in _IDLE


def last_own_turn(
    table: Position, turns: Sequence[Turn], seat: Seat, stand_in_turns: Container[int] = ()
) -> int | None:
    """The number of the last of these turns in which the seat's own player had a dog to move.

    The `turns` end where the table's present turn begins.
    """
    own = (
        number
        for number, turn in enumerate(turns, table.turn - len(turns))
        if table.dog_named(turn.dog).seat == seat
        and not is_idle(turn)
        and number not in stand_in_turns
    )
    return max(own, default=None)


def just_played(table: Position) -> Sequence[Turn]:
    """The turn that the last move ended, and those after it that passed without a move."""

    def had_no_move(turn: Turn) -> bool:
        drives = (event.path for event in turn.events if event.kind == "drove")
        return is_idle(turn) and all(had_one_way(table.town, path) for path in drives)

    moved = (at for at, turn in enumerate(table.history) if not had_no_move(turn))
    return table.history[max(moved, default=0) :]


def may_have_missed_turns(table: Position) -> bool:
    """Whether the mover's last choice may be older than the history."""
    if table.drafting or any(event.kind == "walked" for event in table.events):
        return False
    own = [turn for turn in table.history if table.dog_named(turn.dog).seat == table.seat_to_move]
    return bool(own) and all(map(is_idle, own))


def all_turns(
    state: State, opening: State, moves: Sequence[tuple[Seat, Move]]
) -> list[Turn] | None:
    """Every finished turn, or None if the moves do not lead to the state. Slow for a long game."""
    before, turns = opening, list[Turn]()
    for seat, move in moves:
        try:
            after, events = apply(before, seat, move)
        except IllegalMove:
            return None
        if not before.drafting:
            own, *others = by_turn(events)
            ended = [Turn(before.dog.id, before.events + own)]
            ended += [Turn(each[0].dog, each) for each in others]
            turns += ended[: after.turn - before.turn]
        before = after
    # By what is public, so that not even this answer depends on a secret.
    return turns if view(before) == view(state) else None


def with_missed_turns(state: State, opening: State, moves: Sequence[tuple[Seat, Move]]) -> State:
    """For telling only: the state with its history from the mover's last own turn on."""
    turns = all_turns(state, opening, moves) or []
    own = last_own_turn(state, turns, state.dog.seat)
    missed = turns if own is None else turns[own - state.turn :]
    return replace(state, history=tuple(missed)) if len(missed) > len(state.history) else state
