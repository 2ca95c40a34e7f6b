"""A host's folder: what stands in, what is refused, and the commands around it."""

import json
import shutil

import pytest
from typer.testing import CliRunner

from cogs.data_checks import check_all, passed_over
from console.main import app
from console.settings import load_settings
from games.datafiles import DataError
from games.life.townfile import load_town
from games.meow.matching import read
from games.meow.model import OBJECTS
from games.own_files import DATA, own_files
from games.own_folder import read_own_files, replaceable
from games.woof.cards import deck_counts
from games.woof.typed_names import find_card
from games.woof.typed_plays import Place, read_place
from language import Words, catalog, language_for
from language.time_zones import find_zone


def shipped(name, old="", new=""):
    text = (DATA / name).read_text("utf-8")
    assert old in text
    return text.replace(old, new, 1)


def barkade(*arguments, code=0):
    done = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert done.exit_code == code, done.output
    return done


@pytest.mark.parametrize(
    "name", [name for name in replaceable() if ".svg" not in name or "/mascot" in name]
)
def test_every_file_is_checked_at_the_start(own, name):
    path = own(name, "= “oops”")
    with pytest.raises(DataError, match="Mend it, or take the file away") as caught:
        check_all()
    assert caught.value.path == path


def test_a_copy_of_all_of_data_is_sound_but_its_migrations_are_not_used(own):
    shutil.copytree(DATA, own.folder, dirs_exist_ok=True)
    own("migrations/0001_games.sql", "DROP TABLE games;")
    check_all()
    assert len(own_files().contents) == len(replaceable())
    assert not [path for path in own_files().contents if path.suffix == ".sql"]
    notes = list(passed_over())
    assert all("only Barkade's own will do" in note for note in notes)
    assert len(notes) == len(list(DATA.glob("migrations/*"))) + 1


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("places.toml", '\n"Europe/Paris" = [“Lyon”]', "line 2.*straight quotes"),
        ("places.toml", '"Europe/Paris" =\u00a0["Lyon"]', "line 1.*special space"),
        ("woof/deck.toml", "```toml\n[counts]\n```", "line 1.*delete the lines with ```"),
        ("woof/deck.toml", '[counts]\ngreat_dane = "2"', "such as great_dane = 2"),
        ("places.toml", '"Europe/Pariss" = ["Lyon"]', "Pariss.* is no time zone"),
        ("places.toml", '"Europe/Paris" = "Lyon"', "Europe/Paris must be a list"),
        ("woof/nicknames.toml", 'cards.poodle = "pudel"', "poodle must be a list"),
        ("woof/nicknames.toml", 'cards.collie = ["Pudel"]', "also means poodle in de.toml"),
        ("meow/answers.toml", 'cat = "kitty"', "cat must be a list"),
        ("meow/answers.toml", shipped("meow/answers.toml", '"puppy"', '"Kaatze"'), "as cat"),
        ("life/town.txt", shipped("life/town.txt", "R6^", "R7^"), "barkade files life/town.toml"),
        (
            "art/meow/cat.svg",
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 90"/>',
            "prop",
        ),
        ("locales/en - Copy.toml", "", "not named after a language"),
        ("locales/dogs.toml", "", "not named after a language"),
        ("locales/fr.toml", 'table.done = "Fait', "end of document"),
        ("locales/fr.toml", 'table.computer_names = "A B C D E"', "names needs at least 5"),
        ("locales/en.toml", 'table.computer_names = "A, B"', "names needs at least 5"),
        ("locales/fr.toml", "table.done = 3", "table.done must be a text"),
        ("locales/fr.toml", 'table.done = "{}"', "table.done uses {}"),
        ("locales/fr.toml", 'table.done = "{name:d}"', "table.done uses {name:d}"),
        ("locales/fr.toml", 'table.done = "{name"', "table.done has a stray brace"),
        ("locales/fr.toml", 'table.done = { one = "Un" }', "table.done must be .* `other`"),
        ("locales/fr.toml", f'command.stop = "{"x" * 101}"', "command.stop is longer"),
        ("locales/fr.toml", 'meow.sound.boom = "Wau"', 'meow.sound.boom: "Wau" also reads as woof'),
        ("locales/fr.toml", 'meow.sound.boom = "wuuf"', "meow.sound.boom.* also reads as woof"),
        ("locales/fr.toml", 'meow.sound.boom = "tut"', 'meow.sound.boom: "tut" .*tuut'),
        ("locales/fr.toml", 'meow.object.dog = "🐶"', "meow.object.dog.* must have letters"),
        ("locales/fr.toml", 'meow.object.dog = ":chien:"', "meow.object.dog.* cannot be typed"),
        ("locales/fr.toml", 'woof.day_short.sunday = "Di"', "sunday.*means tuesday in de.toml"),
        ("locales/fr.toml", 'woof.day_short.wednesday = "Me"', "one's own board"),
        ("locales/fr.toml", 'typed.own = "moi, mon"', 'typed.own: "mon" also means monday'),
        ("locales/fr.toml", 'table.done = "Fini\n', "a quote .* is missing in that line"),
        ("locales/fr.toml", 'woof.card.collie.name = "Pudel"', "collie.name.* also means poodle"),
        ("locales/fr.toml", 'woof.card.collie.short = "?"', "collie.short.* needs letters"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_slip_names_the_hosts_file_and_the_place(own, name, text, problem):
    path = own(name, text)
    with pytest.raises(DataError, match=problem) as caught:
        check_all()
    assert caught.value.path == path


@pytest.mark.parametrize("name", ["pt-BR", "pt_BR", "PT-br"])
def test_a_new_language_works_however_its_file_and_its_names_are_spelt(own, name):
    own(f"locales/._{name}.toml", "\0\5\26")
    own(f"locales/{name}.toml", 'table.computer_names = "Bo,Lu ,Zé,  Tó,Pi,"')
    check_all()
    words = Words(language_for("pt-BR"))
    assert words.items("table.computer_names") == ["Bo", "Lu", "Zé", "Tó", "Pi"]
    assert words.join(["a", "b"]) == "a e b"


def test_wording_is_merged_by_key(own):
    german = dict(catalog("de"))
    own("locales/de.toml", 'table.done = "Passt."\ntable.rules = ""')
    own("locales/en.toml", 'table.rules = "The rules"')
    own("locales/fr.toml", 'table.done = "Fait."')
    assert catalog("de") == german | {"table.done": "Passt."}
    french = Words(language_for("fr"))
    assert (french.name, french("table.done")) == ("Français", "Fait.")
    assert french("table.rules") == "The rules"


def test_wording_from_another_release_is_set_aside_and_named(own):
    done, which = Words("de")("table.done"), Words("de")("woof.names.which", options="A")
    path = own(
        "locales/de.toml",
        """
        woof.names.which = "{choices}?"
        table.done = { other = "Fertig" }
        table.rules.long = "Once a table"
        table.dropped = "{Dropped"
        meow.sound.boomm = "Rumms"
        """,
    )
    check_all()
    assert Words("de")("table.done") == done
    assert Words("de")("woof.names.which", options="A") == which
    first, second, unknown = passed_over()
    assert first.startswith(f"{path}: woof.names.which uses {{choices}}, but")
    assert "values are: {options}" in first
    assert "table.done uses {count}" in second
    assert (
        "table.rules.long, table.dropped, meow.sound.boomm (did you mean meow.sound.boom?)"
        in unknown
    )


@pytest.mark.parametrize(
    ("language", "answer", "card", "day"),
    [
        ("fr", "boum-badaboum", "Chien d’arrêt", "dimanche"),
        ("pt", "tum-tum", "A Cadela", "segunda-feira"),
        ("sv", "dång", "Den Lille", "To"),
        ("vi", "tùng tùng", "Chó xù", "Chủ nhật"),
        ("ja", "ドーン", "プードル", "日曜日"),
        ("hi", "धम", "पूडल", "रविवार"),
        ("tr", "GÜM", "İri Köpek", "Salı"),
    ],
)
def test_what_a_language_shows_can_be_typed(own, language, answer, card, day):
    text = (
        f'meow.sound.boom = "{answer}"\nwoof.card.poodle.name = "{card}"\nwoof.day.sunday = "{day}"'
    )
    own(f"locales/{language}.toml", text)
    check_all()
    assert read(answer, OBJECTS) == ("boom",)
    assert find_card(card) == "poodle"
    names = [["Alex"], ["Billie"]]
    assert read_place(day, names, 0) == Place(None, 6)
    assert read_place(f"Billie {day}", names, 0) == Place(1, 6)


def test_an_edit_waits_for_the_next_start_and_nothing_outlasts_its_folder(own):
    town = load_town()
    own("places.toml", '"Europe/Paris" = ["Dogville"]')
    own("life/town.txt", shipped("life/town.txt", "\nt    L", "\nL    t"))
    deck = own("woof/deck.toml", shipped("woof/deck.toml", "poodle = 3", "poodle = 9"))
    deck.write_text("half an edit")
    assert (deck_counts()["poodle"], find_zone("Dogville")) == (9, "Europe/Paris")
    assert load_town().plan != town.plan
    own.stop()
    assert (deck_counts()["poodle"], find_zone("Dogville")) == (3, None)
    assert load_town().plan == town.plan


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("deck.toml", "woof/deck.toml"),
        ("woof/deck.toml.txt", "woof/deck.toml"),
        ("woof/decks.toml", "woof/deck.toml"),
        ("data/woof/deck.toml", "woof/deck.toml"),
        ("fr.toml", "locales/fr.toml"),
        ("locales/pt-BR.toml.txt", "locales/pt-BR.toml"),
    ],
)
def test_a_file_in_the_wrong_place_is_pointed_out(own, name, meant):
    path = own(name, "")
    (note,) = passed_over()
    assert note.startswith(f"{path} is not used")
    assert note.endswith(f"Did you mean {own.folder / meant}?")


def test_a_named_folder_must_be_there_and_must_not_be_the_shipped_one(database, tmp_path):
    (tmp_path / "file").touch()
    for folder in (tmp_path / "missing", tmp_path / "file", DATA):
        with pytest.raises(DataError, match="BARKADE_DATA"):
            read_own_files(folder, database)
    assert not load_settings().own_files.contents


def test_the_command_lists_and_copies_but_never_overwrites(database, tmp_path):
    listed = barkade("files").output
    assert "How many of each card one deck holds." in listed
    assert "yours" not in listed
    assert "migrations" not in listed
    assert "art/meow/cat.svg" in barkade("files", "art").output
    barkade("files", "woof/deck.toml")
    deck = tmp_path / "barkade-data/woof/deck.toml"
    assert deck.read_bytes() == (DATA / "woof/deck.toml").read_bytes()
    deck.write_text("mine")
    assert "there already" in barkade("files", "data/woof/deck.toml", code=78).output
    assert deck.read_text() == "mine"
    assert "yours" in barkade("files").output
    assert "did you mean life/town.txt?" in barkade("files", "town.txt", code=78).output
    for name in ("migrations/0001_games.sql", "../bot.py", "locales/dogs.toml"):
        barkade("files", name, code=78)
    barkade("files", "locales/pt-BR.toml")
    assert "there already" in barkade("files", "locales/pt_BR.toml", code=78).output
    for name, line in ((".env.example", "BARKADE_DATA="), ("barkade.service", "ExecStart=")):
        barkade("files", name)
        assert line in (tmp_path / name).read_text("utf-8")


def test_doctor_lists_the_files_and_counts_what_is_translated(database, own, tmp_path):
    (tmp_path / ".env").write_text(f"BARKADE_DATA={own.folder}")
    english = shipped("locales/en.toml", 'boom = "boom"', 'boom = "boum"')
    own("locales/fr.toml", english + '\n[gone]\nkey = "Parti"')
    own("woof/deck.toml", shipped("woof/deck.toml", "poodle = 3", "poodle = 9"))
    own.stop()
    said = barkade("doctor", "--offline").output
    assert f"{own.folder}: locales/fr.toml, woof/deck.toml" in said
    assert f"fr: 1 of {len(catalog('en'))} messages" in said
    assert "45 cards" in said
    assert "no message gone.key" in said
    own("locales/fr.toml", 'table.done = "{nom}"')
    assert "table.done uses {nom}" in barkade("doctor", "--offline", code=1).output


def test_letters_that_no_picture_can_show_are_named(own):
    own("locales/el.toml", 'meow.direction.down = "κάτω"')
    own("locales/uk.toml", 'meow.direction.down = "вниз 👇"')
    (note,) = passed_over()
    assert "el.toml: pictures show a box" in note and "κ" in note


def test_the_simulator_and_its_workers_play_with_the_hosts_deck(database, own, monkeypatch):
    def figures(jobs):
        options = ("--players", "greedy,greedy", "--games", "6", "--json", "--jobs", jobs)
        return json.loads(barkade("simulate", "woof", *options).stdout)

    usual = figures("1")
    own("woof/deck.toml", shipped("woof/deck.toml", "labrador = 3", "labrador = 20"))
    own.stop()
    monkeypatch.setenv("BARKADE_DATA", str(own.folder))
    assert figures("2") == figures("1") != usual
