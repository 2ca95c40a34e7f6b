from functools import cache
from itertools import pairwise

import pytest
from msgspec.structs import replace
from PIL import ImageChops

from games import life
from games.life.arranged_positions import BONE, arrange, placed
from games.life.interface.controls import markers
from games.life.model import Event, Turn
from games.life.town import Plan, town_of
from games.life.townfile import load_town
from games.rules import Outcome
from language.words import Words
from rendering import life as pictures
from rendering.life import facts
from rendering.life.artwork import WIDTH
from rendering.life.bars import COUNTERS, FOOT
from rendering.life.viewport import Frame
from rendering.names import Name
from rendering.palette import RED, SUN, rgb
from rendering.picture import ALT_LIMIT, encode
from tests.rendering.life.scenes import NAMES, crowded, path_between, played

EN, DE = Words("en"), Words("de")
TOWN = load_town()
HARD_NAMES = [
    Name("W" * 32, "wide"),
    Name("W" * 32, "wider"),
    Name("🐶🐶", "puppy"),
    Name("さくら", "sakura"),
    Name("Task: {dog}", "task"),
    Name("Z" + "\u0301" * 30 + "oe", "zoe"),
]


def public(state):
    return life.view(state, None)


def drawn(state):
    return pictures.board_image(public(state), NAMES, EN, {})


def changed(one, other):
    return ImageChops.difference(one, other).getbbox()


def with_dog(state, index, **fields):
    dogs = list(state.dogs)
    dogs[index] = replace(dogs[index], **fields)
    return replace(state, dogs=tuple(dogs))


def test_a_bone_under_the_car_stands_out_from_it():
    def red(state):
        image = drawn(state).convert("RGB")
        return {colour: count for count, colour in image.getcolors(1 << 24)}.get(rgb(RED), 0)

    state = arrange(placed("bella"), placed("max"))
    with_bone = replace(state, ground={state.car: (BONE,)})
    assert red(with_bone) - red(state) > (WIDTH / TOWN.width) ** 2 / 10


def test_no_view_puts_a_papers_number_on_the_board():
    views = [public(crowded(3)), life.view(crowded(3), 0), life.view(crowded(5), 0)]
    assert views[1].dog.mouth != views[2].dog.mouth
    assert len({pictures.board(view, NAMES, EN) for view in views}) == 1
    assert len({pictures.all_dogs(view, NAMES, EN) for view in views}) == 1
    assert len({pictures.close_up(view, NAMES, EN) for view in views}) == 1


@pytest.mark.parametrize(
    "fields",
    [{"hunger": 2}, {"bladder": 2}, {"mouth": (BONE,)}, {"buried": ("trash",)}],
    ids=lambda fields: next(iter(fields)),
)
def test_a_dogs_panel_shows_its_needs_and_belongings(fields):
    states = crowded(), with_dog(crowded(), 5, **fields)
    before, after = (pictures.all_dogs(public(state), NAMES, EN) for state in states)
    assert before.data != after.data


@cache
def quiet():
    return arrange(placed("bella"), placed("max"))


@pytest.mark.parametrize(
    ("square", "one", "other"),
    [
        (TOWN.cans[8], {}, {"searched": (TOWN.cans[8],)}),
        (TOWN.lamps[5], {}, {"marks": {TOWN.lamps[5]: "max"}}),
        (
            TOWN.cans[8],
            {"ground": {TOWN.cans[8]: (BONE,)}},
            {"ground": {TOWN.cans[8]: (BONE,) * 2}},
        ),
        (TOWN.shelter.entrances[0], {"heading": "left"}, {"heading": "right"}),
    ],
)
def test_a_change_on_a_square_shows_there_and_nowhere_else(square, one, other):
    frame = Frame.whole(TOWN)
    area = (0, COUNTERS, WIDTH, COUNTERS + frame.height)
    images = [drawn(replace(quiet(), **fields)).crop(area) for fields in (one, other)]
    left, top, right, bottom = changed(*images)
    x, y = frame.at(square)
    assert max(x - left, right - x, y - top, bottom - y) <= frame.tile_width


def test_every_dog_in_the_shelter_is_seen_there():
    frame, dogs = Frame.whole(TOWN), crowded().dogs
    inside = [replace(dog, square=None, shelter=1, mouth=()) for dog in dogs]
    full = replace(crowded(), dogs=tuple(inside))
    x, y = frame.at(TOWN.shelter.square)
    for index in range(1, len(dogs)):
        left, top, right, bottom = changed(drawn(full), drawn(with_dog(full, index, shelter=0)))
        assert max(x - left, right - x) <= 2 * frame.tile_width
        assert max(y + COUNTERS - top, bottom - COUNTERS - y) <= frame.tile / 2


def test_a_dog_does_not_hide_whose_mark_it_stands_on():
    lamp = TOWN.lamps[5]
    state = with_dog(quiet(), 1, square=lamp)
    assert changed(*(drawn(replace(state, marks={lamp: dog})) for dog in ("bella", "max")))


@pytest.mark.parametrize("kind", ["walked", "drove"])
def test_the_last_routes_are_drawn(kind):
    path = path_between(TOWN.lamps[5], TOWN.lamps[6])
    after = replace(quiet(), history=(Turn("max", (Event(kind, "max", path=path),)),))
    assert changed(drawn(quiet()), drawn(after))


def test_the_labels_are_those_of_the_menu_unless_given(lettering):
    view = public(crowded())
    menu = {marker.label for marker in markers(view)}
    given = pictures.board(view, NAMES, EN, {TOWN.cans[0]: "Zz"})
    assert set(lettering.text_of(given)) & (menu | {"Zz"}) == {"Zz"}
    assert len(menu) > 1
    assert menu <= set(lettering.text_of(pictures.board(view, NAMES, EN)))


@pytest.mark.parametrize(
    ("setup", "players"),
    [
        (life.Setup("master"), 5),
        (life.Setup("packs", extended=True), 2),
        (life.Setup("pairs"), 3),
        (life.Setup(), 2),
    ],
    ids=["master", "packs", "pairs", "standard"],
)
def test_every_phase_is_the_same_square(setup, players):
    phases = {}
    for state in played(setup, players):
        phases[state.phase] = public(state)
        if state.round > 1:
            break
    phases["over"] = public(replace(state, phase="over"))
    names, sizes = NAMES[-players:], set()
    for view in phases.values():
        for words in (EN, DE):
            sizes.add(pictures.board_image(view, names, words).size)
            assert pictures.describe(view, names, words)
    assert sizes == {(WIDTH, WIDTH)}


@pytest.mark.parametrize("words", [EN, DE], ids=["en", "de"])
def test_hard_nicknames_stay_apart(words, lettering):
    picture = pictures.board(public(crowded()), HARD_NAMES, words)
    texts = set(lettering.text_of(pictures.all_dogs(public(crowded()), HARD_NAMES, words)))
    assert {"puppy", "sakura", "Task: {dog}"} <= texts
    assert len({text for text in texts if text.startswith("WWW")}) == 2
    assert "Task:" not in picture.alt
    assert len(picture.alt) < ALT_LIMIT


def test_the_headline_names_the_winner_or_the_tie():
    won = with_dog(crowded(phase="over"), 1, buried=("trash",) * 3)
    tied = with_dog(won, 4, buried=("trash",) * 3)
    assert pictures.board(public(won), NAMES, EN).alt.startswith("Buddy wins.")
    assert pictures.board(public(tied), NAMES, EN).alt.startswith("2 players share the win.")


def test_the_foot_has_the_last_action_and_the_points_and_the_top_has_the_counters(lettering):
    lines = lettering.of(pictures.board(public(crowded()), NAMES, EN))
    foot = " ".join(line.text.strip() for line in lines if line.box[1] > WIDTH - FOOT)
    assert foot.startswith("4 of ")
    assert "Bella takes" in foot
    top = {line.text for line in lines if line.box[3] <= COUNTERS}
    assert {"Round 12", f"{len(crowded().searched)}/15"} <= top


def test_the_top_bar_has_each_dogs_buried_bones_and_the_alt_text_has_the_race(lettering):
    picture = pictures.board(public(crowded()), NAMES, EN)
    top = sorted(
        (line.box[0], line.text) for line in lettering.of(picture) if line.box[3] <= COUNTERS
    )
    assert [text for _, text in top[1:-1]] == ["0", "2", "0", "0", "1", "0"]
    assert "Carrying a bone: Bella and Daisy." in picture.alt
    panels = pictures.all_dogs(public(crowded()), NAMES, EN).alt
    assert "Buddy: 2 buried" in panels and "Papers at the newsstand" in panels


@pytest.mark.parametrize("active", [0, 1])
def test_only_the_active_dogs_den_has_rays(active):
    state = arrange(placed("bella", TOWN.cans[8]), placed("max", TOWN.cans[9]), active=active)
    image, frame = drawn(state), Frame.whole(TOWN)

    def rays(den):
        x, y = frame.at(den)
        around = image.crop((x - 40, y + COUNTERS - 40, x + 40, y + COUNTERS + 40))
        return {colour: count for count, colour in around.getcolors(6400)}.get(rgb(SUN), 0)

    assert [rays(dog.den) > 300 for dog in state.dogs] == [active == 0, active == 1]


@pytest.mark.parametrize("words", [EN, DE], ids=["en", "de"])
def test_the_replay_lingers_on_each_buried_bone_and_says_so(words, lettering):
    states, buried, quiet_frames = list(played(life.Setup(), 4)), 0, 0
    for view in (public(after) for before, after in pairwise(states) if after.turn > before.turn):
        turn = view.history[-1]
        numbers = [event.number for event in turn.events if event.kind == "buried"]
        if not numbers and (pictures.is_highlight(view) or quiet_frames > 3):
            continue
        frame = encode(pictures.replay_frame(view, NAMES[:4], words), "frame", "")
        lines = [line.text.strip() for line in lettering.of(frame) if line.box[1] > WIDTH - FOOT]
        assert pictures.is_highlight(view) is bool(numbers)
        if numbers:
            assert words("life.brief.buried", number=numbers[-1]) in " ".join(lines)
        assert any(dog.id.title() in " ".join(lines) for dog in view.dogs)
        buried, quiet_frames = buried + len(numbers), quiet_frames + (not numbers)
    assert buried > 2 and quiet_frames


@pytest.mark.parametrize(
    ("phase", "winners", "told"),
    [
        ("dogs", (2,), "Cleo wins."),
        ("dens", (), "No winner this time."),
        ("actions", (2,), "Charlie wins."),
        ("actions", (0, 2), "2 players share the win."),
        ("over", (2,), "Charlie wins."),
    ],
)
def test_the_result_is_the_views_outcome_whatever_the_position(phase, winners, told, lettering):
    state = crowded(phase=phase)
    if phase in ("dogs", "dens"):
        state = next(state for state in played(life.Setup("master"), 6) if state.phase == phase)
    view = replace(public(state), outcome=Outcome(winners, (0,) * 6, (0,) * 6, "walkover"))
    picture = pictures.board(view, NAMES, EN)
    assert told[:-1] in " ".join(lettering.text_of(picture))
    for text in (picture.alt, pictures.describe(view, NAMES, EN)):
        assert text.startswith(told)
        assert not any(part in text for part in ("’s turn", " picks ", "points left", "On offer"))
    assert {dog.seat for dog in facts.winners(view)} == set(winners if view.dogs else ())


def test_a_close_up_holds_the_dog_and_all_of_its_route():
    for start in (TOWN.dens[0].square, TOWN.shelter.square, TOWN.dens[-1].square):
        assert Frame.around(TOWN, [start]).tile > Frame.whole(TOWN).tile
        for address in TOWN.addresses.values():
            route = path_between(start, address.square)
            assert all(map(Frame.around(TOWN, route).shows, route))


def test_a_close_up_tells_its_route_and_finds_a_dog_in_the_shelter():
    view = public(crowded())
    route = path_between(view.dog.square, TOWN.addresses[3].square)
    assert "House 3" in pictures.close_up(view, NAMES, EN, route=route).alt
    assert "in the shelter, space 2" in pictures.close_up(view, NAMES, EN, dog="charlie").alt


def test_the_largest_town_shows_every_house_number(lettering):
    more = 17 - TOWN.width
    rows = [row + " #" * more for row in TOWN.plan.rows] + ["# " * 17] * (17 - TOWN.height)
    town = town_of(Plan(tuple(rows), TOWN.plan.signs))
    dogs = [
        replace(d, den=den.square, square=den.square)
        for d, den in zip(quiet().dogs, town.dens, strict=False)
    ]
    state = replace(quiet(), plan=town.plan, dogs=tuple(dogs), car=town.shelter.entrances[0])
    written = lettering.text_of(pictures.board(public(state), NAMES, EN))
    assert {str(number) for number in town.addresses} <= set(written)
