"""The turns since a player's last choice.

A state keeps one round, and a dog that faints or sits in the shelter can go several without one.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from games.life.model import Event, Position, State, Turn
from games.life.moves import Move
from games.life.rules import apply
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


def may_have_missed_turns(table: Position) -> bool:
    """Whether the mover's last choice may be older than the history."""
    if table.drafting or any(event.kind == "walked" for event in table.events):
        return False
    own = [turn for turn in table.history if table.dog_named(turn.dog).seat == table.seat_to_move]
    return bool(own) and all(turn.events and turn.events[0].kind in _IDLE for turn in own)


def with_missed_turns(state: State, opening: State, moves: Sequence[tuple[Seat, Move]]) -> State:
    """For telling only: the state with its history from the turn of the mover's last choice on.

    Unchanged if the moves do not lead to it. Slow for a long game.
    """
    before, turns = opening, list[Turn]()
    for seat, move in moves:
        try:
            after, events = apply(before, seat, move)
        except IllegalMove:
            return state
        if seat == state.seat_to_move:
            turns.clear()
        if not before.drafting:
            own, *others = by_turn(events)
            ended = [Turn(before.dog.id, before.events + own)]
            ended += [Turn(each[0].dog, each) for each in others]
            turns += ended[: after.turn - before.turn]
        before = after
    if before != state or len(turns) <= len(state.history):
        return state
    return replace(state, history=tuple(turns))
