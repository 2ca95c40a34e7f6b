from collections import Counter

import pytest

from games import life
from games.life import Setup
from games.life.arranged_positions import BONE, arrange, paper, placed
from games.life.breeds import DOG_IDS
from games.life.moves import Attack, Bury, ChooseDen, ChooseDog, EndTurn
from games.rules import IllegalMove
from language.words import Words
from tests.games.life.scenes import LAMP_ROAD, ROAD, TOWN, go, next_turn, play, refused


def drafted(state):
    """Everyone takes the first choice. Also gives who chose what kind of thing, in order."""
    order = []
    while state.drafting:
        order.append((state.phase, state.seat_to_move))
        state = play(state, life.legal_moves(state, state.seat_to_move)[0])
    return state, order


def test_the_standard_game_deals_dogs_dens_and_the_start_at_random():
    games = [life.start(Setup(), 3, seed) for seed in range(300)]
    starts = Counter(game.seat_to_move for game in games)
    assert all(70 < starts[seat] < 130 for seat in range(3))
    assert len({(game.dog.id, game.dog.den) for game in games}) == 36
    game = life.start(Setup(), 4, 1, first=2)
    assert [dog.seat for dog in game.dogs] == [2, 3, 0, 1]
    assert [dog.hunger for dog in game.dogs] == [3, 4, 4, 4]
    assert all(dog.square == dog.den and dog.bladder == 1 for dog in game.dogs)


def test_masters_choose_dogs_in_turn_order_and_dens_in_reverse():
    state, order = drafted(life.start(Setup("master"), 3, 1, first=1))
    assert order == [("dogs", 1), ("dogs", 2), ("dogs", 0), ("dens", 0), ("dens", 2), ("dens", 1)]
    assert [(dog.seat, dog.id) for dog in state.dogs] == list(zip([1, 2, 0], DOG_IDS, strict=False))
    assert [dog.den for dog in state.dogs] == [den.square for den in TOWN.dens[2::-1]]
    assert state.seat_to_move == 1


def test_the_last_dog_and_the_last_den_choose_themselves():
    state, order = drafted(life.start(Setup("master"), 6, 1))
    assert (len(order), len(state.dogs)) == (10, 6)


def test_a_draft_refuses_what_is_taken():
    state = play(life.start(Setup("master"), 2, 1), ChooseDog("max"))
    assert refused(state, ChooseDog("max")) == "dog_taken"
    assert refused(state, EndTurn()) == "phase_dogs"
    state = play(state, ChooseDog("bella"), ChooseDen(TOWN.dens[0].square))
    assert refused(state, ChooseDen(TOWN.dens[0].square)) == "den_taken"
    assert refused(state, ChooseDen(ROAD[0])) == "den_taken"
    assert refused(state, ChooseDog("daisy")) == "phase_dens"


@pytest.mark.parametrize(("variant", "seats"), [("packs", [1, 0] * 3), ("pairs", [1, 2, 0] * 2)])
def test_teams_choose_their_dogs_and_move_them_in_a_fixed_cycle(variant, seats):
    state, order = drafted(life.start(Setup(variant), max(seats) + 1, 1, first=1))
    assert order == [("dogs", seat) for seat in seats[:5]]
    assert len({dog.den for dog in state.dogs}) == 6
    movers = []
    for _ in range(12):
        movers.append((state.seat_to_move, state.dog.id))
        state, _ = next_turn(state)
    assert movers == list(zip(seats, DOG_IDS, strict=True)) * 2


@pytest.mark.parametrize(
    ("variant", "players", "text"),
    [
        ("standard", 1, "2 to 6"),
        ("master", 7, "2 to 6"),
        ("packs", 3, "exactly 2"),
        ("pairs", 2, "exactly 3"),
    ],
)
def test_a_wrong_number_of_players_is_explained(variant, players, text):
    with pytest.raises(IllegalMove) as caught:
        life.start(Setup(variant), players, 1)
    assert text in Words().say(caught.value.reason)


def pack(bella, buddy, **table):
    dogs = placed("bella", seat=0, **bella), placed("max", seat=1), placed("buddy", seat=0, **buddy)
    return arrange(*dogs, setup=Setup("packs"), **table)


def test_team_mates_do_not_fight_or_share_a_den_and_stop_at_each_others_marks():
    assert refused(pack({"at": ROAD[0]}, {"at": ROAD[1]}), Attack("buddy")) == "team_mate"
    den = TOWN.dens[2]
    assert refused(pack({"at": den.entrances[0]}, {}), go(den.square)) == "not_your_den"
    state = pack({"at": LAMP_ROAD[0]}, {}, marks={LAMP_ROAD[1]: "buddy"})
    assert play(state, go(LAMP_ROAD[1])).points == 0


def test_bones_count_for_each_dog_and_a_player_knows_all_their_papers():
    bella = {"mouth": (BONE, BONE), "buried": ("trash",)}
    state = play(pack(bella, {"buried": ("trash",) * 2, "mouth": (paper(4),)}), Bury())
    assert life.outcome(state) is None
    assert life.view(state, 0).dog_named("buddy").mouth == (paper(4),)
    assert life.outcome(play(state, Bury())).scores == (3, 0)
