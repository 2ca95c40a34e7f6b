import shutil

import msgspec
import pytest

from games import life
from games.datafiles import DATA, DataError
from games.life.breeds import load_breeds
from games.life.effects import opening
from games.life.odds import whole_deck
from games.life.townfile import load_town
from tests.games.life.scenes import TOWN, next_turn


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(DATA / "life", tmp_path / "life")


def redraw(folder, changes):
    """Writes other words on some squares. Gives the first one's place in the file."""
    rows = [row.split() for row in TOWN.plan.rows]
    for square, word in changes.items():
        x, y = TOWN.xy(square)
        rows[y][x] = word
    lines = ["".join(word.ljust(6) for word in row) for row in rows]
    (folder / "town.txt").write_text("\n".join(["; A town", *lines]), encoding="utf-8")
    x, y = TOWN.xy(next(iter(changes)))
    return f"line {y + 2}, column {6 * x + 1}"


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def complaint(load, folder):
    with pytest.raises(DataError) as caught:
        load(folder)
    return str(caught.value)


def test_an_unknown_word_is_named_with_its_place(folder):
    place = redraw(folder, {TOWN.cans[3]: "R7"})
    assert f"town.txt: {place}: 'R7' is not a square" in complaint(load_town, folder)


def test_an_entrance_must_open_onto_a_street(folder):
    den = TOWN.dens[0]
    place = redraw(folder, {den.square: "D1^", TOWN.beside(den.square, "up"): "#"})
    assert f"{place}: every entrance of D1" in complaint(load_town, folder)


def test_a_dead_end_is_refused(folder):
    nook = next(
        square
        for square, kind in enumerate(TOWN.kinds)
        if kind == "scenery"
        and sum(TOWN.beside(square, way) in TOWN.streets for way in ("up", "down", "left", "right"))
        == 1
    )
    place = redraw(folder, {nook: "."})
    assert f"{place}: this street is a dead end" in complaint(load_town, folder)


def test_an_island_is_refused(folder):
    rows = [row + " # # #" for row in TOWN.plan.rows]
    rows[:2] = [row + " # . ." for row in TOWN.plan.rows[:2]]
    (folder / "town.txt").write_text("\n".join(rows), encoding="utf-8")
    assert f"line 1, column {len(rows[0]) - 2}: this street is cut off" in complaint(
        load_town, folder
    )


@pytest.mark.parametrize(
    ("changes", "text"),
    [
        ({TOWN.shelter.square: "#"}, "S is missing"),
        ({TOWN.addresses[4].square: "#"}, "A4 is missing"),
        ({TOWN.dens[0].square: "#"}, "needs 6 dens, and has 5"),
        (dict.fromkeys(TOWN.cans[15:], "."), "more than 15 trash cans"),
        (dict.fromkeys(TOWN.fountains, "."), "at least one fountain"),
        ({TOWN.width + 2: ""}, f"line 3 has {TOWN.width - 1} squares"),
        ({0: ". " * 9}, "at most 17 squares"),
    ],
)
def test_a_map_that_lacks_something(folder, changes, text):
    redraw(folder, changes)
    assert text in complaint(load_town, folder)


@pytest.mark.parametrize(
    ("name", "old", "new", "text"),
    [
        ("town.toml", '"sushi"', '"tapas"', "'tapas' is not one of mexican"),
        ("town.toml", '"sushi"', '"cafe"', "'cafe' is used twice"),
        ("town.toml", "R2 =", "R9 =", "[restaurants] R9: the map has no such restaurant"),
        ("town.toml", "R2 =", "# R2 =", "[restaurants] has no name for R2"),
        ("town.toml", "[dens]", "[dens", "line 3"),
        ("dogs.toml", "fight = [", "fight = [2, ", "$.dogs[0].fight"),
        ("dogs.toml", "trash = [", "trash = [4, ", "$.dogs[0].trash"),
        ("dogs.toml", "points = 7", "points = 0", "$.dogs[0].points"),
        ("dogs.toml", "points = 7", "speed = 7", "`speed`"),
        ("dogs.toml", 'id = "buddy"', 'id = "bella"', "bella is listed twice"),
    ],
)
def test_mistakes_name_the_file_and_the_place(folder, name, old, new, text):
    edit(folder / name, old, new)
    message = complaint(load_town if name == "town.toml" else load_breeds, folder)
    assert message.startswith(str(folder / name))
    assert text in message


def test_a_map_saved_by_another_editor_is_the_same_town(folder):
    text = "\r\n".join("\t".join(row.split()) + " ; note" for row in TOWN.plan.rows)
    (folder / "town.txt").write_bytes(text.encode("utf-8-sig"))
    assert load_town(folder) is TOWN


def test_a_stored_game_keeps_its_town_and_cards(folder, monkeypatch):
    redraw(folder, {TOWN.lamps[0]: "f"})
    edit(folder / "dogs.toml", "points = 7", "points = 3")
    with monkeypatch.context() as patch:
        patch.setattr(opening, "load_town", lambda: load_town(folder))
        patch.setattr(opening, "load_breeds", lambda: load_breeds(folder))
        stored = msgspec.json.encode(life.start(life.Setup(), 6, 1))
    state, _ = next_turn(msgspec.json.decode(stored, type=life.State))
    assert TOWN.lamps[0] in state.town.fountains
    assert state.breed("bella").points == 3


def test_every_den_has_a_restaurant_cans_and_the_newsstand_about_as_near():
    for places in (
        [place.square for place in TOWN.restaurants],
        TOWN.cans,
        [TOWN.newsstand.square],
    ):
        steps = [min(TOWN.distances[den.square][at] for at in places) for den in TOWN.dens]
        assert max(steps) - min(steps) <= 3


def test_each_dog_is_true_to_its_portrait():
    odds = {breed.id: whole_deck(breed) for breed in load_breeds()}
    points = {breed.id: breed.points for breed in load_breeds()}

    def ranked(score):
        return sorted(odds, key=lambda name: -score(odds[name]))

    def worth(rewards):
        return 3 * rewards.bone + rewards.food

    assert points["bella"] == 7
    assert all(points["daisy"] > count for name, count in points.items() if name != "daisy")
    assert points["buddy"] == min(points.values())
    trash = ranked(lambda dog: worth(dog.trash))
    assert (trash[0], trash[-1]) == ("charlie", "bella")
    begging = ranked(lambda dog: worth(dog.restaurant))
    assert (begging[0], set(begging[1:3]), begging[-1]) == ("bella", {"daisy", "max"}, "charlie")
    assert ranked(lambda dog: worth(dog.delivery))[0] == "buddy"
    strength = ranked(lambda dog: dog.paws[1] + 2 * dog.paws[2])
    assert (strength[:2], set(strength[-2:])) == (["romeo", "max"], {"bella", "daisy"})
    caught = ranked(lambda dog: dog.caught)
    assert (caught[0], caught[-1]) == ("romeo", "daisy")
    escapes = ranked(lambda dog: dog.escape)
    assert (escapes[0], escapes[-1]) == ("max", "charlie")
