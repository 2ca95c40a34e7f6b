"""What walking and the dog's actions do. Each has been found legal before it gets here."""

from typing import TypeVar, assert_never

from games.chance import shuffled
from games.life.breeds import Reward
from games.life.effects.fights import attack
from games.life.effects.move_in_progress import Play
from games.life.model import MOUTH, TRASH_COUNTERS, WELL_FED, Dog, Event, Item, Source
from games.life.movement import must_sniff
from games.life.moves import (
    Action,
    Attack,
    Bark,
    Beg,
    Bury,
    Deliver,
    Drink,
    Drop,
    Mark,
    PickUp,
    Search,
)
from games.life.town import Square

T = TypeVar("T")


def walk(play: Play, path: tuple[Square, ...]) -> None:
    state, dog, to = play.state, play.state.dog, path[-1]
    assert dog.square is not None
    play.change(dog.id, square=to, delivering=state.town.kinds[to] == "address")
    play.tell(Event("walked", dog.id, to, (dog.square, *path)))
    if must_sniff(state, dog, to):
        play.set(points=0)
        play.tell(Event("sniffed", dog.id, to, other=state.marks[to]))
    else:
        play.set(points=state.points - len(path))


def act(play: Play, action: Action) -> None:
    state, dog = play.state, play.state.dog
    square = dog.square
    assert square is not None
    play.set(points=state.points - 1)
    match action:
        case Search():
            _search(play, dog, square)
        case Beg():
            play.set(begged=(*state.begged, square))
            reward = state.breed(dog.id).restaurant[play.turn_card(dog.id)]
            play.tell(Event("begged", dog.id, square, reward=reward))
            _reward(play, reward, "begging")
        case Bury():
            _bury(play, dog)
        case Bark():
            play.change(dog.id, mouth=(*dog.mouth, Item("paper", state.stack[0])))
            play.set(stack=state.stack[1:])
            play.tell(Event("barked", dog.id, square))
        case Deliver():
            _deliver(play, dog, square)
        case Drink():
            play.change(dog.id, bladder=dog.bladder + 1)
            play.tell(Event("drank", dog.id, square))
        case Mark():
            play.change(dog.id, bladder=dog.bladder - 1)
            play.set(marks={**state.marks, square: dog.id})
            play.tell(Event("marked", dog.id, square, other=state.marks.get(square)))
        case PickUp():
            _pick_up(play, dog, square, action.slot)
        case Drop():
            item = dog.mouth[action.slot]
            play.change(dog.id, mouth=_without(dog.mouth, action.slot))
            play.lay_down(square, (item,))
            play.tell(Event("dropped", dog.id, square, items=(item.kind,)))
        case Attack():
            attack(play, action.dog)
        case _:
            assert_never(action)


def _search(play: Play, dog: Dog, square: Square) -> None:
    reward = play.state.breed(dog.id).trash[play.turn_card(dog.id)]
    play.tell(Event("searched", dog.id, square, reward=reward))
    _reward(play, reward, "trash")
    play.set(searched=(*play.state.searched, square))
    if len(play.state.searched) == TRASH_COUNTERS:
        play.set(searched=(square,), marks={})
        play.tell(Event("cleaning", dog.id))


def _deliver(play: Play, dog: Dog, square: Square) -> None:
    number = play.state.town.buildings[square].number
    mouth = tuple(item for item in dog.mouth if item.number != number)
    play.change(dog.id, mouth=mouth, delivering=False)
    play.set(stack=shuffled((*play.state.stack, number), play.stream()))
    reward = play.state.breed(dog.id).delivery[play.turn_card(dog.id)]
    play.tell(Event("delivered", dog.id, square, reward=reward, number=number))
    _reward(play, reward, "delivery")


def _reward(play: Play, reward: Reward, source: Source) -> None:
    state, dog = play.state, play.state.dog
    if reward != "bone":
        play.change(dog.id, hunger=min(WELL_FED, dog.hunger + reward))
    elif len(dog.mouth) >= MOUTH:
        play.tell(Event("no_room", dog.id))
    elif not state.bones_left:
        play.tell(Event("no_bones", dog.id))
    else:
        play.change(dog.id, mouth=(*dog.mouth, Item("bone", source=source)))
        play.set(bones_left=state.bones_left - 1)


def _pick_up(play: Play, dog: Dog, square: Square, slot: int) -> None:
    ground = dict(play.state.ground)
    pile = ground.pop(square)
    if rest := _without(pile, slot):
        ground[square] = rest
    play.set(ground=ground)
    play.change(dog.id, mouth=(*dog.mouth, pile[slot]))
    play.tell(Event("picked_up", dog.id, square, items=(pile[slot].kind,)))


def _bury(play: Play, dog: Dog) -> None:
    slot = [item.kind for item in dog.mouth].index("bone")
    bone = dog.mouth[slot]
    source = "fighting" if any(seat != dog.seat for seat in bone.lost_by) else bone.source
    buried = (*dog.buried, source)
    play.change(dog.id, mouth=_without(dog.mouth, slot), buried=buried)
    play.tell(Event("buried", dog.id, dog.square, number=len(buried)))
    if len(buried) == play.state.setup.goal:
        play.set(phase="over", points=0, checkpoints=())
        play.tell(Event("won", dog.id, number=len(buried)))


def _without(items: tuple[T, ...], slot: int) -> tuple[T, ...]:
    return items[:slot] + items[slot + 1 :]
