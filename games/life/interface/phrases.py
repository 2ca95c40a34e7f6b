"""Dogs, places and choices as phrases."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from math import dist

from games.life.breeds import DogId, Reward
from games.life.interface.controls import CarEnd
from games.life.interface.destinations import Destination
from games.life.model import Item, ItemKind, Position
from games.life.moves import Action, Attack, Drop, PickUp
from games.life.town import Building, Direction, Square, Town
from games.rules import Phrase, phrase


def dog_phrase(name: DogId) -> Phrase:
    return phrase(f"life.dog.{name}.name")


def reward_phrase(reward: Reward) -> Phrase:
    if reward == "bone":
        return phrase("life.reward.bone")
    return phrase("life.reward.food", count=reward) if reward else phrase("life.reward.nothing")


def items_phrase(items: Sequence[ItemKind]) -> Phrase:
    """`a bone and a newspaper`, for one item or more."""
    kinds = sorted(set(items))
    return and_phrase([phrase(f"life.item.{kind}", count=items.count(kind)) for kind in kinds])


def and_phrase(parts: Sequence[Phrase]) -> Phrase:
    if len(parts) == 1:
        return parts[0]
    return phrase("life.list.and", first=comma_phrase(parts[:-1]), last=parts[-1])


def comma_phrase(parts: Sequence[Phrase]) -> Phrase:
    if len(parts) == 1:
        return parts[0]
    return phrase("life.list.comma", first=comma_phrase(parts[:-1]), last=parts[-1])


def building_phrase(building: Building) -> Phrase:
    return phrase(f"life.place.{building.name}", number=building.number)


def near_phrase(town: Town, square: Square) -> Phrase:
    """`by the pizzeria`: the nearest building in the picture, and of equals the fewest steps."""
    here, steps = town.xy(square), town.distances[square]
    landmark = town.buildings[
        min(town.buildings, key=lambda at: (dist(here, town.xy(at)), steps[at]))
    ]
    return phrase(f"life.near.{landmark.name}", number=landmark.number)


def place_phrase(town: Town, square: Square) -> Phrase:
    """`Pizzeria`, or `Trash can by the pizzeria`."""
    if square in town.buildings:
        return building_phrase(town.buildings[square])
    thing = phrase(f"life.place.{town.kinds[square]}")
    return phrase("life.place.outside", thing=thing, near=near_phrase(town, square))


def leg_phrase(way: Direction, steps: int) -> Phrase:
    return phrase(f"life.leg.{way}", steps=steps)


def route_phrase(town: Town, route: Sequence[Square]) -> Phrase:
    """`2 up, 1 to the right`, as on the arrow buttons. The route has its starting square first."""
    ways = (town.direction(*step) for step in pairwise(route))
    return comma_phrase([leg_phrase(way, len(list(run))) for way, run in groupby(ways)])


def heading_phrase(way: Direction) -> Phrase:
    return phrase("life.direction.facing", way=phrase(f"life.direction.{way}"))


def action_phrase(table: Position, action: Action) -> Phrase:
    """A button's text for an action that is legal now."""
    if isinstance(action, Attack):
        return phrase("life.action.attack", dog=dog_phrase(action.dog))
    if isinstance(action, Drop):
        return _item_action("drop", table.dog.mouth, action.slot)
    if isinstance(action, PickUp):
        assert table.dog.square is not None
        return _item_action("pick_up", table.ground[table.dog.square], action.slot)
    return phrase(f"life.action.{action.__struct_config__.tag}")


def _item_action(verb: str, items: Sequence[Item], slot: int) -> Phrase:
    papers = [at for at, item in enumerate(items) if item.kind == "paper"]
    if slot in papers and len(papers) > 1:
        return phrase(f"life.action.{verb}_nth_paper", nth=papers.index(slot) + 1)
    return phrase(f"life.action.{verb}_{items[slot].kind}")


def destination_phrase(table: Position, place: Destination) -> Phrase:
    """A menu entry's title."""
    town = table.town
    if isinstance(place.action, Attack):
        return phrase("life.goal.dog", dog=dog_phrase(place.action.dog))
    if place.kind in ("bone", "paper"):
        return phrase(f"life.goal.{place.kind}", near=near_phrase(town, place.square))
    if place.square == table.dog.den:
        return phrase("life.goal.home")
    return place_phrase(town, place.square)


def car_end_phrase(town: Town, end: CarEnd) -> Phrase:
    """Where the car would stop."""
    heading = heading_phrase(end.heading)
    return phrase("life.stop.place", place=place_phrase(town, end.square), heading=heading)


def danger_phrase(end: CarEnd, own: Sequence[DogId] = ()) -> Phrase:
    """Whom the car would catch or threaten there. `own` are the reader's dogs."""

    def named(dog: DogId) -> Phrase:
        if dog not in own:
            return dog_phrase(dog)
        return phrase("life.stop.yours", count=len(own), dog=dog_phrase(dog))

    values: dict[str, Phrase] = {}
    if end.catches:
        values["caught"] = named(end.catches)
    if end.threatens:
        values["threatened"] = and_phrase([named(name) for name in end.threatens])
    return phrase(f"life.stop.{'_'.join(values) or 'nobody'}", **values)
