"""The position in words: a summary for alt texts, and all of it for playing without sight."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from games.life.breeds import DOG_IDS
from games.life.interface import controls, menus, phrases
from games.life.interface.destinations import destinations, offers_delivery
from games.life.model import BLADDER, TRASH_COUNTERS, WELL_FED, Dog, Item, View
from games.life.odds import whole_deck
from games.life.town import OFFSETS, Square
from games.rules import Phrase
from language.words import Words
from rendering.life.facts import (
    den_owners,
    dog_name,
    headline,
    known_papers,
    place_name,
)
from rendering.life.odds import percent, shares
from rendering.names import Name, marked, spoken_names


def summary(view: View, names: Sequence[Name], words: Words) -> str:
    """Public facts only, and short enough for an alt text."""
    teller, players = _Teller(view, words), spoken_names(names, words)
    if view.drafting:
        return " ".join([teller.opening(players), *teller.picks(players)])
    dogs = (teller.dog_in_brief(dog, teller.marked(players[dog.seat], dog)) for dog in view.dogs)
    return " ".join([teller.opening(players), teller.van(), *teller.carriers(), *dogs])


def close_up_summary(view: View, dog: Dog, route: Sequence[Square], words: Words) -> str:
    teller = _Teller(view, words)
    lines = [teller.say("close_up", dog=dog_name(dog.id, words), where=teller.whereabouts(dog))]
    if len(route) > 1:
        lines.append(teller.say("route", steps=teller.steps(route), end=teller.spot(route[-1])))
    return " ".join([*lines, *teller.surroundings(dog), teller.van()])


def panels_summary(view: View, names: Sequence[Name], words: Words) -> str:
    teller, players = _Teller(view, words), spoken_names(names, words)
    dogs = (
        teller.say(
            "panel",
            dog=teller.marked(teller.name(dog), dog),
            buried=len(dog.buried),
            needs=teller.needs(dog),
        )
        for dog in view.dogs
    )
    return " ".join([teller.opening(players), *dogs, teller.supplies()])


def describe(view: View, names: Sequence[Name], words: Words) -> str:
    """The position and the choices, with the addresses of the papers that this view knows."""
    teller, players = _Teller(view, words), spoken_names(names, words)
    now = [teller.opening(players)]
    if view.drafting:
        parts = [now, teller.picks(players), teller.free_dogs(), teller.offers()]
    else:
        in_order = view.dogs[view.active :] + view.dogs[: view.active]
        mover, *others = (
            teller.dog_in_full(dog, teller.marked(players[dog.seat], dog)) for dog in in_order
        )
        now += [mover, *([] if view.outcome else teller.surroundings(view.dog))]
        parts = [now, teller.offers(), [*others, teller.van()], list(teller.changes())]
    parts.append([teller.say("grid")])
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def describe_town(view: View, words: Words) -> str:
    """The rest of what the board shows: every can, lamp post, fountain, building and street."""
    teller = _Teller(view, words)
    return "\n".join([teller.say("grid"), *teller.town()])


class _Teller:
    def __init__(self, view: View, words: Words) -> None:
        self.view = view
        self.words = words

    def say(self, key: str, /, **values: object) -> str:
        return self.words(f"life.picture.told.{key}", **values)

    def name(self, dog: Dog) -> str:
        return dog_name(dog.id, self.words)

    def marked(self, name: str, dog: Dog) -> str:
        return marked(name, dog.seat in self.view.last, self.words)

    def way(self, direction: str) -> str:
        return self.words(f"life.direction.{direction}")

    def xy(self, square: Square) -> str:
        x, y = self.view.town.xy(square)
        return f"({x + 1}, {y + 1})"

    def squares(self, squares: Iterable[Square]) -> str:
        return self.words.join([self.xy(square) for square in sorted(squares)]) or self.say("none")

    def ground(self, square: Square) -> str:
        """What kind of square this is at present."""
        view = self.view
        if owner := den_owners(view).get(square):
            return self.say("den_of", dog=dog_name(owner, self.words))
        if building := view.town.buildings.get(square):
            place = place_name(building, self.words)
            closed = building.kind == "den" and not view.drafting
            return self.say("closed", place=place) if closed else place
        if owner := view.marks.get(square):
            return self.say("marked", dog=dog_name(owner, self.words))
        return self.say("searched" if square in view.searched else view.town.kinds[square])

    def spot(self, square: Square) -> str:
        return self.say("spot", what=self.ground(square), where=self.xy(square))

    def whereabouts(self, dog: Dog) -> str:
        if dog.square is None:
            return self.say("sheltered", space=dog.shelter)
        return self.spot(dog.square)

    def items(self, items: Sequence[Item]) -> str:
        counts = Counter(item.kind for item in items)
        listed = [self.say(kind, count=count) for kind, count in sorted(counts.items())]
        return self.words.join(listed) or self.say("nothing")

    def steps(self, route: Sequence[Square]) -> str:
        return self.words.say(phrases.route_phrase(self.view.town, route))

    def opening(self, players: Sequence[str]) -> str:
        view = self.view
        parts = [headline(view, players, self.words).rstrip("!.") + "."]
        if not view.drafting:
            parts.append(self.say("round", round=view.round, goal=view.setup.goal))
        if view.outcome:
            return " ".join(parts)
        if view.phase == "car":
            parts.append(self.say("roll", roll=view.roll))
        elif view.phase in ("actions", "push"):
            parts.append(self.say("points", count=view.points))
        return " ".join(parts)

    def picks(self, players: Sequence[str]) -> list[str]:
        return [
            self.say(
                "pick" if pick.den is None else "pick_with_den",
                player=players[pick.seat],
                dog=dog_name(pick.dog, self.words),
                den="" if pick.den is None else self.xy(pick.den),
            )
            for pick in self.view.picks
        ]

    def free_dogs(self) -> list[str]:
        choosing = self.view.phase == "dogs" and not self.view.outcome
        taken = {pick.dog for pick in self.view.picks} if choosing else DOG_IDS
        return [
            self.say(
                "free_dog",
                dog=dog_name(breed.id, self.words),
                breed=self.words(f"life.dog.{breed.id}.breed"),
                points=breed.points,
                paws=self.words.number(chances.paws, 1),
                hide=percent(chances.hide, self.words),
                escape=percent(chances.escape, self.words),
                **{name: percent(share, self.words) for name, share in chances.bone.items()},
            )
            for breed in self.view.breeds
            if breed.id not in taken
            for chances in [shares(whole_deck(breed))]
        ]

    def dog_in_brief(self, dog: Dog, player: str) -> str:
        where, buried = self.whereabouts(dog), len(dog.buried)
        return self.say("brief", dog=self.name(dog), player=player, where=where, buried=buried)

    def carriers(self) -> list[str]:
        dogs = [dog for dog in self.view.dogs if any(item.kind == "bone" for item in dog.mouth)]
        return [self.say("carriers", dogs=self.words.join([*map(self.name, dogs)]))] * bool(dogs)

    def needs(self, dog: Dog) -> str:
        return self.say(
            "needs",
            hunger=dog.hunger,
            fed=WELL_FED,
            bladder=dog.bladder,
            full=BLADDER,
            mouth=self.items(dog.mouth),
            den=self.xy(dog.den),
        )

    def dog_in_full(self, dog: Dog, player: str) -> str:
        papers = (
            self.say("paper_for", place=self.spot(address.square))
            for address in known_papers(self.view, dog.id)
        )
        return " ".join([self.dog_in_brief(dog, player), self.needs(dog), *papers])

    def van(self) -> str:
        if heading := self.view.heading:
            return self.say("van", where=self.xy(self.view.car), way=self.way(heading))
        return self.say("van_parked", where=self.xy(self.view.car))

    def surroundings(self, dog: Dog) -> list[str]:
        """What lies one step away, on each side that is open."""
        view, lines = self.view, list[str]()
        if dog.square is None:
            return lines
        for direction in OFFSETS:
            square = view.town.beside(dog.square, direction)
            if square is not None and square in view.town.neighbours[dog.square]:
                there = [self.spot(square)]
                there += [self.name(other) for other in view.dogs if other.square == square]
                there += [self.say("catcher")] * (view.car == square)
                there += [self.items(view.ground[square])] if view.ground.get(square) else []
                way, what = self.way(direction), ", ".join(there)
                lines.append(self.say("beside", dog=self.name(dog), way=way, what=what))
        return lines

    def offers(self) -> list[str]:
        """The board's menu and actions, in their own words."""
        view, say = self.view, self.words.say
        if view.outcome:
            return []
        lines = [
            self.say("offer", label=label, what=". ".join(map(say, what)), where=self.xy(square))
            for label, square, what in self._menu()
        ]
        here = [say(phrases.action_phrase(view, action)) for action in controls.actions(view)]
        here += [self.words("life.deliver.button")] * offers_delivery(view)
        buttons = [self.say("buttons", actions="; ".join(here))] if here else []
        return [*buttons, *([self.say("offers"), *lines] if lines else [])]

    def _menu(self) -> Iterator[tuple[str, Square, list[Phrase]]]:
        view = self.view
        if view.phase == "actions":
            places = destinations(view)
            for place, title in zip(places, menus.destination_titles(view, places), strict=True):
                yield place.label, place.square, [title, menus.journey_phrase(view, place)]
        elif view.phase == "car":
            ends = controls.car_ends(view)
            for end, title in zip(ends, menus.car_end_titles(view, ends), strict=True):
                yield end.label, end.square, [title, phrases.car_end_phrase(view.town, end)]
        else:
            squares = controls.square_choices(view)
            for at, title in zip(squares, menus.square_titles(view, squares), strict=True):
                yield at.label, at.square, [title]

    def changes(self) -> Iterator[str]:
        view = self.view
        if last := view.last_route:
            dog, route = dog_name(last[0], self.words), last[1]
            yield self.say("walked", dog=dog, start=self.xy(route[0]), steps=self.steps(route))
        if route := view.car_route:
            yield self.say("drove", start=self.xy(route[0]), steps=self.steps(route))
        for square, items in sorted(view.ground.items()):
            if items:
                yield self.say("dropped", items=self.items(items), where=self.xy(square))
        for owner in view.dogs:
            if marks := [square for square, marker in view.marks.items() if marker == owner.id]:
                yield self.say("marks", dog=self.name(owner), squares=self.squares(marks))
        yield self.supplies()

    def supplies(self) -> str:
        view = self.view
        return self.say(
            "supplies",
            counters=TRASH_COUNTERS - len(view.searched),
            papers=view.papers_left,
            bones=view.bones_left,
        )

    def town(self) -> Iterator[str]:
        view, town = self.view, self.view.town
        yield self.say("full_cans", squares=self.squares(set(town.cans) - set(view.searched)))
        yield self.say("empty_cans", squares=self.squares(view.searched))
        yield self.say("free_lamps", squares=self.squares(set(town.lamps) - set(view.marks)))
        yield self.say("fountains", squares=self.squares(town.fountains))
        for building in sorted(town.buildings.values(), key=lambda each: (each.kind, each.number)):
            place, doors = self.spot(building.square), self.squares(building.entrances)
            count = len(building.entrances)
            yield self.say("building", place=place[0].upper() + place[1:], doors=doors, count=count)
        for row in range(town.height):
            paved = [x + 1 for x in range(town.width) if row * town.width + x in town.streets]
            if paved:
                yield self.say("street_row", row=row + 1, columns=self._runs(paved))

    def _runs(self, numbers: Sequence[int]) -> str:
        """`1 to 4, 7 and 9 to 13`."""
        runs = [
            [number for _, number in run]
            for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
        ]
        return self.words.join(
            [self.say("run", first=r[0], last=r[-1]) if r[1:] else str(r[0]) for r in runs]
        )
