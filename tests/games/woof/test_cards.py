import msgspec
import pytest

from games import woof
from games.datafiles import DATA, DataError
from games.woof import cards
from games.woof.players import hard
from language.words import catalog


def edited(tmp_path, old, new):
    path = tmp_path / "deck.toml"
    path.write_text((DATA / cards.DECK_FILE).read_text().replace(old, new))
    return path


def test_the_deck_has_39_cards_of_22_kinds():
    assert (len(cards.deck_counts()), sum(cards.deck_counts().values())) == (22, 39)


@pytest.mark.parametrize("language", ["en", "de"])
def test_every_card_has_its_words(language):
    parts = ("name", "short", "rule")
    keys = {f"woof.card.{card}.{part}" for card in cards.CARDS for part in parts}
    assert keys <= catalog(language).keys()


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("poodle = 3", "pudel = 3", "`pudel` is not a card"),
        ("poodle = 3", "", "`poodle` needs a whole number"),
        ("poodle = 3", "poodle = -1", "`poodle` needs a whole number"),
        ("poodle = 3", "poodle = 2.5", "`poodle` needs a whole number"),
        ("poodle = 3", "poodle = true", "`poodle` needs a whole number"),
        ("poodle = 3", "poodle three", "line 14"),
        ("= 2", "= 0", "at least 14 dogs"),
    ],
)
def test_a_wrong_deck_file_is_explained(tmp_path, old, new, problem):
    with pytest.raises(DataError, match=f"deck.toml.*{problem}"):
        cards.read_deck(edited(tmp_path, old, new))


def test_a_game_under_way_survives_new_counts(tmp_path, monkeypatch):
    state = woof.start(woof.Setup(), 2, seed=4, first=0)
    stored, move = msgspec.json.encode(state), hard(woof.view(state, 0), 1)
    counts = cards.read_deck(edited(tmp_path, "poodle = 3", "poodle = 0"))
    monkeypatch.setattr(cards, "deck_counts", lambda: counts)

    assert len(woof.start(woof.Setup(), 2, seed=4).deck) == 26
    loaded = msgspec.json.decode(stored, type=woof.State)
    assert hard(woof.view(loaded, 0), 1) == move
    assert len(woof.apply(loaded, 0, woof.Draw())[0].deck) == 28


@pytest.mark.parametrize("players", [2, 3, 6])
def test_a_deciding_game_uses_the_deck_that_its_game_began_with(monkeypatch, players):
    empty = [[]] * 7
    boards = [[["labrador"]] * 6 + [[]], [["great_dane"], *empty[1:]], *[empty] * (players - 2)]
    state = woof.position(boards, [["labrador"]] * players, decider=True)
    tie = woof.Play("labrador", woof.Spot(0, 6))
    deciding, _ = woof.apply(state, 0, tie)
    assert (deciding.playing, deciding.box) == ((0, 1), cards.deck_counts())
    monkeypatch.setattr(cards, "deck_counts", lambda: {"labrador": 20})
    assert woof.apply(state, 0, tie)[0] == deciding
