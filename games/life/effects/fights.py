"""Fights and knock-back."""

from msgspec.structs import replace

from games.life.breeds import DogId
from games.life.effects.move_in_progress import Play
from games.life.effects.turns import finish_turn
from games.life.model import Dog, Event, Position, Push
from games.life.movement import taken_squares
from games.life.town import OFFSETS, OPPOSITE, Square


def attack(play: Play, name: DogId) -> None:
    state = play.state
    attacker, defender = state.dog, play.dog(name)
    paws = state.breed(attacker.id).fight[play.turn_card(attacker.id)]
    against = state.breed(name).fight[play.turn_card(name)]
    play.tell(
        Event("fought", attacker.id, defender.square, number=paws, other=name, other_paws=against)
    )
    if paws == against:
        return
    winner, loser = (attacker, defender) if paws > against else (defender, attacker)
    assert winner.square is not None and loser.square is not None
    _drop_everything(play, loser, loser.square)
    landings = landing_squares(state, loser, winner.square)
    if len(landings) > 1:
        play.set(phase="push", push=Push(loser.id, landings))
    else:
        push(play, loser.id, landings[0] if landings else loser.square)


def landing_squares(table: Position, loser: Dog, winner_at: Square) -> tuple[Square, ...]:
    """The first free square straight back, or else the free street squares to the sides."""
    town, start, taken = table.town, loser.square, taken_squares(table, loser)
    assert start is not None
    away = town.direction(winner_at, start)
    at = town.beside(start, away)
    while at is not None and at in town.streets:
        if at not in taken:
            return (at,)
        at = town.beside(at, away)
    sides = (town.beside(start, way) for way in OFFSETS if way not in (away, OPPOSITE[away]))
    return tuple(at for at in sides if at is not None and at in town.streets and at not in taken)


def push(play: Play, name: DogId, to: Square) -> None:
    start = play.dog(name).square
    assert start is not None
    if to != start:
        play.change(name, square=to)
        play.tell(Event("pushed", name, to, (start, to)))
    play.set(phase="actions", push=None)
    if name == play.state.dog.id:
        finish_turn(play)


def _drop_everything(play: Play, loser: Dog, square: Square) -> None:
    items = tuple(
        replace(item, lost_by=tuple(sorted({*item.lost_by, loser.seat})))
        if item.kind == "bone"
        else item
        for item in loser.mouth
    )
    play.lay_down(square, items)
    play.change(loser.id, mouth=())
    play.tell(Event("lost", loser.id, square, items=tuple(item.kind for item in items)))
