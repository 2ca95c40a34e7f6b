"""A change of rules needs a new version, because stored games are replayed by their own."""

from dataclasses import replace

import msgspec
import pytest

from games import woof
from games.catalog import GAMES
from games.rules import IllegalMove
from games.woof.cards import OWN_DAYS, POINTS
from tests.games.recording import RECORDED, path_of, plain, recorded_data, replay, wanted

CHANGED = (
    "The rules of {0.name}, version {0.version}, have changed: {1}. Undo that; or raise `version` "
    "in games/{0.name}/__init__.py, keep the old rules in `earlier`, and record the new version "
    "with `python -m tests.games.recording`. Never record an old version again."
)


def check(game):
    fields, *recordings = msgspec.json.Decoder().decode_lines(path_of(game).read_bytes())
    seen = set()
    with recorded_data():
        for recording in recordings:
            which = f"the game with seed {recording['seed']}"
            try:
                result, occurred = replay(game, recording, fields)
            except IllegalMove as refusal:
                raise AssertionError(CHANGED.format(game, f"{which} meets {refusal}")) from None
            assert result == recording["result"], CHANGED.format(game, f"{which} goes otherwise")
            seen |= occurred | {recording["setup"].get("variant")}
    assert seen >= wanted(game) | set(game.variants)


@pytest.mark.parametrize("path", sorted(RECORDED.glob("*.jsonl")), ids=lambda path: path.stem)
def test_recorded_games_go_as_they_did(path):
    name, _, version = path.stem.rpartition("-")
    game = GAMES[name].at_version(int(version))
    assert game, f"Stored games need version {version} of {name}: keep its rules in `earlier`."
    check(game)


@pytest.mark.parametrize("name", GAMES)
def test_the_present_version_is_recorded(name):
    assert path_of(GAMES[name]).is_file(), "Run `python -m tests.games.recording`."


@pytest.mark.parametrize(
    ("rule", "card", "value"),
    [(POINTS, "great_dane", 5), (OWN_DAYS, "poodle", (0, 1)), (OWN_DAYS, "poodle", (0, 1, 2, 3))],
)
def test_a_changed_rule_is_noticed(monkeypatch, rule, card, value):
    monkeypatch.setitem(rule, card, value)
    with pytest.raises(AssertionError, match="raise `version`"):
        check(woof.GAME)


def test_an_added_field_is_no_change_of_rules():
    before = msgspec.defstruct("State", ["turn"])
    after = msgspec.defstruct("State", ["turn", ("note", str, "")])
    fields = {}
    assert plain(before(3), fields) == plain(after(3, "new"), fields) != plain(after(4), fields)


def test_a_game_finds_its_earlier_rules():
    second = replace(woof.GAME, version=2, earlier={1: woof.GAME})
    assert [second.at_version(number) for number in (1, 2, 3)] == [woof.GAME, second, None]
