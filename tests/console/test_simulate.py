import json
import subprocess
import sys
from itertools import pairwise

import pytest
import typer
from typer.testing import CliRunner

from console.simulate import simulate
from console.simulation.figures import add_up, wilson
from console.simulation.plan import make_plan
from console.simulation.play import Record, play_all, play_one
from games.catalog import GAMES
from games.rules import LEVELS, Outcome
from tests.console import last_biscuit

app = typer.Typer()
app.command()(simulate)


def run(arguments, *more):
    return CliRunner().invoke(app, ["--jobs", "1", *arguments.split(), *more])


def figures(arguments, *more):
    result = run(f"{arguments} --json", *more)
    assert result.exit_code == 0, result.output or result.exception
    return json.loads(result.stdout)


@pytest.mark.parametrize("variant", ["basic", "professional"])
@pytest.mark.parametrize(("worse", "better"), list(pairwise(("random", *LEVELS))))
def test_each_meow_level_clearly_beats_the_one_below(worse, better, variant):
    found = figures(f"meow --players {worse},{better} --variant {variant} --games 50 --seed 3")
    assert found["wins"][1] >= 40


def test_wins_are_in_the_order_given_and_every_game_is_counted():
    found = figures("woof --players random,greedy --games 20 --seed 1")
    assert found["games"] == sum(found["wins"]) + found["ties"] == 20
    assert found["wins"][1] >= 15
    assert found["finished"] >= 15
    assert found["turns_median"] >= 13
    assert "wins_by_dog" not in found


def test_seats_rotate():
    plan = make_plan("meow", "easy,normal,hard", 4, 0, None, False)
    seatings = [play_one(plan, number).seating for number in range(4)]
    assert seatings == [(0, 1, 2), (1, 2, 0), (2, 0, 1), (0, 1, 2)]
    assert figures("meow --players easy,hard --games 10")["wins_by_seat"] == [5, 5]


def test_a_tie_in_woof_days_is_not_played_off():
    assert not make_plan("woof", None, 1, 0, None, False).setup.decider


def test_the_result_depends_on_the_seed_and_not_on_the_number_of_jobs():
    command = "meow --players normal,normal,normal --games 60"
    alone = figures(f"{command} --seed 5")
    assert alone == figures(f"{command} --seed 5 --jobs 2")
    assert alone["wins"] != figures(f"{command} --seed 6")["wins"]
    assert alone["ties"] > 0


def test_timing_is_added_on_request():
    assert "cpu_seconds_per_turn" not in figures("meow --games 2")
    first, second = figures("meow --games 2 --timing")["cpu_seconds_per_turn"]
    assert first.keys() == second.keys() == {"mean", "max"}


def test_records_add_up():
    def record(seating, winners, turns, by_rulebook=True):
        outcome = Outcome(winners, (0, 0), (0, 0), "", by_rulebook)
        return Record(seating, outcome, turns, ((1.0, 3.0), (0.5,)), None)

    records = [
        record((0, 1), (1,), 10),
        record((1, 0), (0,), 20),
        record((0, 1), (0, 1), 30),
        record((0, 1), (), 100, by_rulebook=False),
    ]
    found = add_up(make_plan("woof", "random,greedy", 4, 0, None, False), records)
    assert (found["wins"], found["wins_by_seat"]) == ([0, 2], [1, 1])
    assert (found["finished"], found["ties"], found["no_winner"]) == (3, 1, 1)
    assert found["turns_median"] == 25
    assert found["cpu_seconds_per_turn"][1] == {"mean": 1.1, "max": 3.0}


def test_life_counts_dogs_dens_and_bones():
    found = figures("life --players normal,normal,normal --games 3")
    assert sum(found["games_by_dog"].values()) == sum(found["games_by_den"].values()) == 9
    assert sum(found["wins_by_dog"].values()) == sum(found["wins_by_den"].values()) == 3
    assert list(found["bones_by_source"]) == ["trash", "begging", "delivery", "fighting"]
    assert sum(found["bones_by_source"].values()) >= 9
    assert found["rounds_median"] < found["turns_median"]


def test_a_pack_is_three_dogs_of_which_one_wins():
    found = figures("life --variant packs --extended --games 1")
    assert sum(found["games_by_dog"].values()) == 6
    assert sum(found["wins_by_dog"].values()) == 1


def test_the_table_shows_shares_with_their_intervals():
    shown = run("meow --players hard,random --games 10").stdout
    assert "100.0%" in shown
    assert "72.2% to 100.0%" in shown
    shown = run("life --games 1").stdout
    assert all(part in shown for part in ("first player", "Dog", "Den", "begging"))


def test_a_game_from_outside_the_catalog_is_played_by_spawned_workers():
    catalog = {"biscuit": last_biscuit.GAME}
    plan = make_plan("biscuit", "normal,greedy", 6, 0, None, False, catalog)
    assert add_up(plan, play_all(plan, jobs=2))["wins"] == [6, 0]


def test_the_command_knows_a_game_as_soon_as_the_catalog_does(monkeypatch):
    monkeypatch.setitem(GAMES, "biscuit", last_biscuit.GAME)
    assert "The first player wins 100.0%" in run("biscuit --games 2").stdout
    assert "exactly 2" in run("biscuit --players normal,normal,normal").stderr
    shown = run("--help").stdout
    assert all(word in shown for word in ("biscuit", "professional", "greedy", "bones"))


def test_the_main_help_loads_no_game():
    code = "import sys, console.main; sys.exit('games.catalog' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_wilson_intervals_match_the_textbook():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_names_may_be_typed_loosely():
    loose = figures("MEOW --games 3", "--players", " Hard, easy,")
    assert loose == figures("meow --games 3 --players hard,easy")


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("chess", ", ".join(GAMES)),
        ("meow --players hard,genius", "random, greedy, easy, normal, hard"),
        ("woof --players greedy", "2 to 6"),
        ("meow --players ,", "1 to 6"),
        ("life --variant pairs --players random,random", "exactly 3"),
        ("meow --variant master", "basic, professional"),
        ("woof --variant basic", "no variants"),
        ("meow --extended", "Only life"),
        ("meow --games 0", "1 to 1000000"),
        ("meow --jobs 0", "1 to 61"),
    ],
)
def test_a_bad_option_is_refused_with_what_is_allowed(arguments, advice):
    result = run(arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert advice in result.stderr
