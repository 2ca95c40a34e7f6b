from games import life
from games.life.interface.controls import markers
from games.life.townfile import load_town
from language.words import Words
from rendering.life import describe, describe_town
from tests.rendering.life.scenes import NAMES, crowded, played

EN = Words("en")
TOWN = load_town()


def xy(square):
    return "({}, {})".format(*(number + 1 for number in TOWN.xy(square)))


def line_of(text, beginning):
    return next(line for line in text.splitlines() if line.startswith(beginning))


def test_it_tells_each_dogs_place_and_needs():
    text = describe(life.view(crowded(), None), NAMES, EN)
    assert text.startswith("Bella’s turn. Round 12; 3 buried bones win. 4 points left.")
    assert line_of(text, "Daisy (Dario)") == (
        f"Daisy (Dario): Sushi bar at {xy(TOWN.named('sushi').square)}, 0 buried. Food 0 of 4, "
        f"bladder 0 of 2, carrying 1 bone. Den at {xy(TOWN.dens[3].square)}."
    )
    assert "in the shelter, space 2" in line_of(text, "Charlie (Cleo)")


def test_it_leaves_out_nothing_that_is_on_the_map():
    view = life.view(crowded(), None)
    text = f"{describe(view, NAMES, EN)}\n{describe_town(view, EN)}"
    for can in TOWN.cans:
        assert xy(can) in line_of(text, "Searched" if can in view.searched else "Full trash cans")
    for lamp in TOWN.lamps:
        owner = view.marks.get(lamp)
        beginning = f"Lamp posts marked by {owner.title()}" if owner else "Unmarked"
        assert xy(lamp) in line_of(text, beginning)
    for square, building in TOWN.buildings.items():
        line = next(line for line in text.splitlines() if f"{xy(square)}, door" in line)
        assert all(xy(entrance) in line for entrance in building.entrances)
    assert all(xy(marker.square) in line_of(text, f"{marker.label}: ") for marker in markers(view))
    assert f"On the ground at {xy(TOWN.cans[-3])}: 2 bones and 1 paper." in text
    assert f"Dog catcher at {xy(view.car)}, heading {view.heading}." in text
    assert text.count("One step") == len(TOWN.neighbours[view.dog.square])


def test_only_the_holder_hears_where_a_paper_goes():
    assert "Your paper goes to: House 3" in describe(life.view(crowded(3), 0), NAMES, EN)
    for seat in (None, 1):
        assert len({describe(life.view(crowded(n), seat), NAMES, EN) for n in (3, 5)}) == 1


def test_a_draft_lists_the_dogs_that_are_still_free():
    state = next(state for state in played(life.Setup("master"), 3) if len(state.picks) == 2)
    text = describe(life.view(state, None), NAMES[:3], EN)
    assert text.count("has picked") == 2
    assert text.count("Still free") == 4
