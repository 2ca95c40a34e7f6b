import pytest

from games import life
from games.life.arranged_positions import BONE, arrange, paper, placed
from games.life.moves import Attack, Beg, Bury, Drive, EndTurn, PickUp, Search, Undo, Walk
from games.life.players import PLAYERS, planner
from games.life.rules import reveals
from games.rules import LEVELS
from tests.games.life.scenes import ROAD, TOWN, door, play, rigged
from tests.games.life.strays import VARIANTS, positions, with_other_secrets

HOME = TOWN.dens[0]
TWO_BURIED = ("trash", "trash")


def choice(name, state, seed=0):
    return PLAYERS[name](life.view(state, state.seat_to_move), seed)


def whole_turn(name, state):
    """The moves until the dog's action phase is over."""
    moves, turn = [], state.turn
    while state.phase == "actions" and state.turn == turn:
        moves += (step := choice(name, state))
        state = play(state, *step)
    return moves


def finished(names, setup, seed):
    state, step = life.start(setup, len(names), seed, 0), 0
    while state.phase != "over":
        step += 1
        state = play(state, *choice(names[state.seat_to_move], state, 1000 * seed + step))
    assert life.outcome(state).by_rulebook
    return state


def winners(names, setup, seed):
    return life.outcome(finished(names, setup, seed)).winners


@pytest.mark.parametrize("name", PLAYERS)
@pytest.mark.parametrize(("variant", "players"), VARIANTS)
def test_moves_are_legal_and_hidden_cards_never_change_them(name, variant, players):
    states = positions(variant, players, seed=3, most=250)
    for state in states[:7] + states[7::11]:
        moves = choice(name, state, seed=7)
        assert moves == choice(name, with_other_secrets(state, state.seat_to_move), seed=7)
        assert moves and Undo() not in moves
        for move in moves[:-1]:
            # Stepping into an address tells the others something, but not the walker.
            assert isinstance(move, Walk) or not reveals(state, move)
        play(state, *moves)


@pytest.mark.parametrize(("variant", "players"), VARIANTS[2:])
def test_the_levels_finish_an_extended_game_of_each_variant(variant, players):
    assert winners(LEVELS[-players:], life.Setup(variant, extended=True), seed=1)


@pytest.mark.parametrize(
    ("better", "worse", "games", "least"),
    [("normal", "easy", 40, 24), ("normal", "greedy", 200, 106), ("hard", "normal", 30, 17)],
)
def test_each_level_beats_the_one_below(better, worse, games, least):
    tables = [(better, worse), (worse, better)]
    won = [winners(tables[game % 2], life.Setup(), game) == (game % 2,) for game in range(games)]
    assert sum(won) >= least


@pytest.mark.parametrize("name", ["greedy", *LEVELS])
def test_the_winning_bone_is_buried(name):
    dog = placed("bella", door(HOME), mouth=(BONE, paper(1)), buried=TWO_BURIED, hunger=0)
    assert choice(name, arrange(dog, placed("max"))) == (Walk((HOME.square,)), Bury())


@pytest.mark.parametrize("name", ["normal", "hard"])
def test_a_dog_about_to_starve_looks_for_food(name):
    dog = placed("bella", door(TOWN.named("cafe")), hunger=0)
    assert choice(name, arrange(dog, placed("max")))[-1] == Beg()


@pytest.mark.parametrize("name", ["normal", "hard"])
def test_a_weak_rival_is_robbed_of_its_winning_bone(name):
    bella = placed("bella", ROAD[1], mouth=(BONE,), buried=TWO_BURIED)
    state = rigged(arrange(placed("romeo", ROAD[0]), bella), "romeo", fight=3)
    moves = whole_turn(name, state)
    assert PickUp() in moves[moves.index(Attack("bella")) :]


@pytest.mark.parametrize("name", ["normal", "hard"])
def test_the_car_goes_for_the_rival_and_spares_the_drivers_dog(name):
    romeo, bella = placed("romeo", ROAD[1]), placed("bella", ROAD[5], mouth=(BONE,))
    state = arrange(romeo, bella, phase="car", car=ROAD[3], roll=2)
    assert choice(name, state) == (Drive(ROAD[5], TOWN.direction(ROAD[4], ROAD[5])),)


def test_normal_waits_in_a_restaurant_to_beg_again():
    cafe = TOWN.named("cafe").square
    state = arrange(placed("bella", cafe), placed("max"), begged=(cafe,), points=4)
    assert choice("normal", state) == (EndTurn(),)


def test_normal_goes_further_out_of_its_way_for_cover_with_a_bone():
    cafe = TOWN.named("cafe")

    def last_step(*mouth):
        dog = placed("buddy", door(cafe), mouth=mouth, hunger=4)
        return choice("normal", arrange(dog, placed("max"), points=2))[-1].path[-1]

    assert last_step(BONE, BONE) == cafe.square
    assert last_step(paper(1), paper(3)) in TOWN.streets


def test_hard_players_earn_bones_with_newspapers():
    games = [finished(["hard", "hard"], life.Setup(), seed) for seed in range(8)]
    bones = [source for game in games for dog in game.dogs for source in dog.buried]
    assert bones.count("delivery") >= 0.08 * len(bones)


def test_hard_counts_its_cards():
    def first_action(*faces):
        trash = arrange(placed("charlie")).breed("charlie").trash
        gone = tuple(card for card, face in enumerate(trash) if face not in faces)
        dog = placed("charlie", TOWN.cans[0], discards=gone)
        return choice("hard", arrange(dog, placed("max")))

    assert first_action("bone") != first_action(0)


def test_hard_still_moves_when_its_budget_is_spent(monkeypatch):
    monkeypatch.setattr(planner, "BUDGET", 0)
    assert winners(["hard", "normal"], life.Setup(), seed=2)


def test_normal_does_not_wait_in_a_restaurant_until_it_faints():
    cafe = TOWN.named("cafe").square
    state = arrange(placed("bella", cafe, hunger=0), placed("max"), begged=(cafe,), points=6)
    assert choice("normal", state)[-1] in (Search(), Beg())


def test_normal_eats_before_it_fetches_a_bone_that_it_would_faint_with():
    cafe = TOWN.named("cafe")
    lying = next(at for at in sorted(TOWN.streets) if TOWN.distances[door(cafe)][at] == 2)
    bella = placed("bella", door(cafe), hunger=0, den=TOWN.dens[0].square)
    state = arrange(bella, placed("max"), ground={lying: (BONE,)}, points=3)
    assert choice("normal", state) == (Walk((cafe.square,)), Beg())


def test_normal_takes_no_cover_that_leaves_the_winning_bone_out_of_reach():
    tried = 0
    for diner in TOWN.restaurants:
        # With these points and one more turn, the dog just gets home and buries.
        points = TOWN.distances[HOME.square][diner.square] + 1 - 7
        bella = placed("bella", diner.square, hunger=1, mouth=(BONE,), buried=TWO_BURIED)
        if 0 < points <= 3:
            state = arrange(bella, placed("max"), begged=(diner.square,), points=points)
            (walk,) = choice("normal", state)
            assert TOWN.distances[HOME.square][walk.path[-1]] == 6
            tried += 1
    assert tried
