from itertools import combinations

from msgspec.structs import replace
from PIL import ImageChops

from games import life
from games.life.breeds import DOG_IDS
from games.life.townfile import ADDRESS_NAMES, RESTAURANT_NAMES, load_town
from language.words import Words
from rendering.life import artwork
from rendering.life.facts import place_name
from rendering.palette import INK
from rendering.sprites import ART, sprite
from tests.rendering.life.scenes import played


def test_all_artwork_draws():
    files = list((ART / "life").glob("*.svg"))
    assert {path.stem for path in files} >= set(DOG_IDS)
    assert all(sprite(f"life/{path.stem}", 26).getbbox() for path in files)


def test_every_named_place_has_its_own_picture():
    town = load_town()
    for example, names in (
        (town.restaurants[0], RESTAURANT_NAMES),
        (town.addresses[1], ADDRESS_NAMES),
    ):
        for name in names:
            assert artwork.art_of(replace(example, name=name)).endswith(name)


def test_a_new_place_gets_the_picture_and_name_of_its_kind():
    bakery = replace(load_town().restaurants[0], name="bakery", number=7)
    assert artwork.facade(bakery, 40).tobytes() == sprite("life/restaurant", 40).tobytes()
    assert place_name(bakery, Words("en")) == "restaurant 7"


def test_marks_differ_without_their_colours():
    marks = [artwork.marked_lamp(dog, INK, 26).convert("L") for dog in DOG_IDS]
    assert all(ImageChops.difference(*pair).getbbox() for pair in combinations(marks, 2))


def test_team_mates_share_a_colour():
    view = life.view(next(state for state in played(life.Setup("pairs"), 3) if state.dogs), None)
    colours = {(dog.seat, artwork.colour_of(view, dog.id)) for dog in view.dogs}
    assert len(colours) == len({colour for _, colour in colours}) == 3
