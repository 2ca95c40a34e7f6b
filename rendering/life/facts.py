"""What the pictures and the description both read from a view."""

from collections.abc import Sequence

from games.life.breeds import DogId
from games.life.interface.controls import markers
from games.life.model import Dog, View
from games.life.town import Building, Square
from language.words import DEFAULT_LANGUAGE, Words, catalog


def dog_name(dog: DogId, words: Words) -> str:
    return words(f"life.dog.{dog}.name")


def den_owners(view: View) -> dict[Square, DogId]:
    chosen = {pick.den: pick.dog for pick in view.picks if pick.den is not None}
    return chosen | {dog.den: dog.id for dog in view.dogs}


def winners(view: View) -> list[Dog]:
    """Each winning seat's dogs with the most buried bones. A game that ends in a draft has none."""
    seats = view.outcome.winners if view.outcome else ()
    teams = [[dog for dog in view.dogs if dog.seat == seat] for seat in seats]
    return [
        dog for team in teams for dog in team if len(dog.buried) == max(len(d.buried) for d in team)
    ]


def dog_to_move(view: View) -> Dog | None:
    return None if view.drafting or view.outcome else view.dog


def headline(view: View, players: Sequence[str], words: Words) -> str:
    """What is going on, in a few words."""
    if view.outcome:
        seats = view.outcome.winners
        if len(seats) > 1:
            return words("life.picture.headline.tie", players=len(seats))
        if not seats:
            return words("picture.podium.nobody")
        best = [dog_name(dog.id, words) for dog in winners(view)] or [players[seats[0]]]
        return words("life.picture.headline.over", dogs=words.join(best), count=len(best))
    if view.drafting:
        return words(f"life.picture.headline.{view.phase}", player=players[view.seat_to_move or 0])
    return words(f"life.picture.headline.{view.phase}", dog=dog_name(view.dog.id, words))


def offered(view: View) -> dict[Square, str]:
    """The menu's labels by square. The van may reach one square in two ways."""
    labels: dict[Square, list[str]] = {}
    for marker in () if view.outcome else markers(view):
        labels.setdefault(marker.square, []).append(marker.label)
    return {square: "/".join(texts) for square, texts in labels.items()}


def known_papers(view: View | None, dog: DogId) -> list[Building]:
    """Where the papers in a dog's mouth go, as far as this view knows."""
    if view is None:
        return []
    mouth = (item for each in view.dogs if each.id == dog for item in each.mouth)
    return [view.town.addresses[item.number] for item in mouth if item.number is not None]


def place_name(building: Building, words: Words) -> str:
    """The building's own name, or its kind's if it has no wording yet."""
    key = f"life.place.{building.name}"
    if key not in catalog(words.language) and key not in catalog(DEFAULT_LANGUAGE):
        key = f"life.picture.building.{building.kind}"
    return words(key, number=building.number)
