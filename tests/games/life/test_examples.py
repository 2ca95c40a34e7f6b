"""The rulebook's four worked examples, on the real town with the real cards."""

from games import life
from games.life.arranged_positions import BONE, arrange, placed, with_cards
from games.life.moves import Attack, Beg, Drink, Drive, EndTurn, Mark, PickUp
from tests.games.life.scenes import (
    ROAD,
    TOWN,
    door,
    go,
    play,
    refused,
    streets_beside,
    told,
    with_roll,
)


def test_bellas_first_turn():
    mexican = TOWN.named("mexican")
    fountain = door(mexican)
    den, can = next(
        (den, can)
        for den in TOWN.dens
        for can in streets_beside(door(den))
        if door(den) in TOWN.lamps and can in TOWN.cans and fountain in streets_beside(can)
    )
    games = (life.start(life.Setup(), 2, seed) for seed in range(1000))
    state = next(game for game in games if (game.dog.id, game.dog.den) == ("bella", den.square))
    state = with_cards(state, "bella", ("restaurant", 3))
    assert (state.dog.hunger, state.dog.bladder, state.points) == (3, 1, 7)

    script = [go(door(den)), Mark(), go(can, fountain), Drink(), go(mexican.square)]
    for move, left in zip(script, [6, 5, 3, 2, 1], strict=True):
        state = play(state, move)
        assert state.points == left
    assert state.marks == {door(den): "bella"}
    state, kinds = told(state, Beg())

    bella = state.dog_named("bella")
    assert (bella.hunger, bella.bladder, bella.square) == (4, 1, mexican.square)
    assert kinds == ["begged", "rolled"]
    assert state.phase == "car"


def test_romeo_fights_bella_for_her_bone():
    state = arrange(placed("romeo", ROAD[0]), placed("bella", ROAD[1], mouth=(BONE,)))
    state = with_cards(with_cards(state, "romeo", ("fight", 3)), "bella", ("fight", 1))
    points = state.points

    state = play(state, Attack("bella"))
    assert (state.dog_named("bella").square, state.dog_named("bella").mouth) == (ROAD[2], ())
    assert [item.kind for item in state.ground[ROAD[1]]] == ["bone"]

    state = play(state, go(ROAD[1]), PickUp())
    assert (state.dog.id, state.points, state.ground) == ("romeo", points - 3, {})
    assert [item.kind for item in state.dog.mouth] == ["bone"]


def test_the_car_drives_from_the_boutique_to_the_pizzeria():
    boutique, pizzeria = door(TOWN.named("boutique")), door(TOWN.named("pizzeria"))
    (between,) = set(streets_beside(boutique)) & set(streets_beside(pizzeria))
    beyond = next(at for at in streets_beside(pizzeria) if at != between)
    state = arrange(
        placed("romeo"),
        placed("bella"),
        placed("daisy", pizzeria),
        placed("charlie", between),
        placed("max", beyond),
        car=boutique,
        heading=TOWN.direction(boutique, between),
    )
    state = with_cards(with_cards(state, "charlie", ("caught", True)), "max", ("caught", False))

    state = play(with_roll(state, 2), EndTurn())
    if state.phase == "car":
        state = play(state, Drive(pizzeria, TOWN.direction(between, pizzeria)))

    assert state.car == pizzeria
    assert [(dog.id, dog.shelter, dog.square, len(dog.discards)) for dog in state.dogs[2:]] == [
        ("daisy", 1, None, 0),
        ("charlie", 1, None, 1),
        ("max", 0, beyond, 1),
    ]


def test_romeo_escapes_with_the_car_on_the_black_paw():
    paw = door(TOWN.shelter)
    before = streets_beside(paw)[0]
    state = arrange(
        placed("bella"),
        placed("romeo", shelter=2, hunger=0, bladder=2),
        phase="car",
        car=before,
        roll=1,
    )
    state = with_cards(state, "romeo", ("escape", True), ("escape", False))

    state = play(state, Drive(paw, TOWN.direction(before, paw)))
    romeo = state.dog
    assert (romeo.id, romeo.square, romeo.shelter) == ("romeo", TOWN.shelter.square, 0)
    assert (romeo.hunger, romeo.bladder, len(romeo.discards)) == (3, 1, 2)
    assert refused(state, EndTurn()) == "leave_shelter"
    state = play(state, go(paw))
    assert refused(state, EndTurn()) == "passing_through"
    assert EndTurn() in life.legal_moves(play(state, go(before)), romeo.seat)
