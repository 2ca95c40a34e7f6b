"""The course of a turn around the dog's own actions: food, the shelter, and the car."""

from games.chance import below
from games.life.car import DIE, dog_under, dogs_beside, drives
from games.life.effects.move_in_progress import Play
from games.life.model import LAST_SHELTER_SPACE, ROUND_LIMIT, WELL_FED, Dog, Event, EventKind, Turn
from games.life.movement import can_move_on, taken_squares
from games.life.moves import Drive


def begin_turn(play: Play) -> None:
    """Starts the active dog's turn, and plays on until somebody has a choice."""
    while not _reaches_choice(play):
        if not _pass_on(play):
            return


def finish_turn(play: Play) -> None:
    if _pass_on(play):
        begin_turn(play)


def end_actions(play: Play) -> None:
    if not _roll_for_car(play):
        finish_turn(play)


def drive(play: Play, move: Drive) -> None:
    state = play.state
    play.tell(Event("drove", state.dog.id, move.to, drives(state)[move], number=state.roll))
    play.set(car=move.to, heading=move.heading, roll=0)
    if under := dog_under(state, move.to):
        _take_to_shelter(play, under, "caught")
    for dog in dogs_beside(state, move.to):
        if state.breed(dog.id).caught[play.turn_card(dog.id)]:
            _take_to_shelter(play, dog, "caught")
        else:
            play.tell(Event("hid", dog.id, dog.square))


def _pass_on(play: Play) -> bool:
    """Hands the turn to the next dog; False if the last round is over instead."""
    state = play.state
    active = (state.active + 1) % len(state.dogs)
    play.set(points=0, begged=(), push=None, checkpoints=())
    if active == 0 and state.round == ROUND_LIMIT:
        play.tell(Event("time_up", state.dog.id, number=ROUND_LIMIT))
        play.set(phase="over")
        return False
    play.set(
        active=active,
        turn=state.turn + 1,
        round=state.round + (active == 0),
        events=(),
        history=(*state.history, Turn(state.dog.id, state.events))[-len(state.dogs) :],
    )
    return True


def _reaches_choice(play: Play) -> bool:
    dog = play.state.dog
    if dog.shelter:
        if not _leaves_shelter(play, dog):
            return _roll_for_car(play)
    elif dog.hunger == 0:
        _take_to_shelter(play, dog, "starved")
        return False
    play.change(dog.id, hunger=play.state.dog.hunger - 1)
    play.set(phase="actions", points=play.state.breed(dog.id).points)
    return True


def _roll_for_car(play: Play) -> bool:
    """True if the player must now choose; a car with only one way drives itself."""
    roll = 1 + below(DIE, play.stream())
    play.set(phase="car", roll=roll, points=0, checkpoints=())
    play.tell(Event("rolled", play.state.dog.id, number=roll))
    only, *others = drives(play.state)
    if not others:
        drive(play, only)
    return bool(others)


def _leaves_shelter(play: Play, dog: Dog) -> bool:
    state = play.state
    breed, building = state.breed(dog.id), state.town.shelter.square
    served = dog.shelter == LAST_SHELTER_SPACE
    if not served:
        cards = [play.turn_card(dog.id) for _ in range(dog.shelter)]
        if not any(breed.escape[card] for card in cards):
            play.change(dog.id, shelter=dog.shelter + 1)
            play.tell(Event("stayed", dog.id, number=dog.shelter + 1))
            return False
    if not can_move_on(state, dog, building, breed.points, taken_squares(state, dog)):
        play.change(dog.id, shelter=LAST_SHELTER_SPACE)
        play.tell(Event("blocked", dog.id))
        return False
    bladder = min(1, dog.bladder + state.spare_piddles(dog))
    play.change(dog.id, square=building, shelter=0, hunger=WELL_FED, bladder=bladder)
    play.tell(Event("released" if served else "escaped", dog.id, building))
    return True


def _take_to_shelter(play: Play, dog: Dog, why: EventKind) -> None:
    town, square = play.state.town, dog.square
    assert square is not None
    # Inside an address, items would be out of every other dog's reach.
    indoors = town.kinds[square] == "address"
    play.lay_down(town.buildings[square].entrances[0] if indoors else square, dog.mouth)
    play.change(dog.id, square=None, shelter=1, mouth=(), delivering=False)
    play.tell(Event(why, dog.id, square, items=tuple(item.kind for item in dog.mouth)))
