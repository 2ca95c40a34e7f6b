import pytest
from msgspec.structs import replace
from PIL import ImageChops

from games import meow
from games.meow.cards import deck
from games.meow.model import Answer, Cross, Deal, Layout, Setup, Task, TimeUp
from language.words import Words
from rendering import canvas
from rendering import meow as pictures
from rendering.cache import cached_image
from rendering.layout import SCALE
from rendering.names import Name

EN, DE = Words("en"), Words("de")
BASIC = Layout(Cross("dog", "cat", "drum", "piano"))
PROFESSIONAL = Layout(BASIC.red, Cross("rooster", "duck", "horn", "alarm_clock"))
LEFT_SOUND = Task("red", "left", "sound")
NAMES = [Name("Mia", "mia"), Name("Ben", "ben")]


def dealt(layout=BASIC, task=LEFT_SOUND, players=2):
    state = meow.start(Setup("professional" if layout.blue else "basic"), players, 1)
    state = replace(state, layout=layout, pile=(task, *state.pile[1:]))
    return meow.apply(state, meow.DEALER, Deal())[0]


def seen(state):
    return meow.view(state, None)


def won(state):
    answer = Answer((meow.solve(state.layout, state.task).answer,), 1840)
    return seen(meow.apply(state, 1, answer)[0])


def test_a_cards_alt_text_is_exactly_as_published():
    assert pictures.card(seen(dealt()), NAMES, EN).alt == (
        "Red cross: top dog, right cat, bottom drum, left piano. Task: red, left, sound."
    )
    assert pictures.card(seen(dealt(PROFESSIONAL, Task("blue", "up", "name"))), NAMES, EN).alt == (
        "Red cross: top dog, right cat, bottom drum, left piano. "
        "Blue cross: top rooster, right duck, bottom horn, left alarm clock. Task: blue, up, name."
    )
    assert pictures.card(seen(dealt()), NAMES, DE).alt.endswith("Aufgabe: Rot, Links, Geräusch.")


@pytest.mark.parametrize(
    ("layout", "task_area"), [(BASIC, (526, 88, 876, 543)), (PROFESSIONAL, (24, 78, 876, 203))]
)
def test_only_the_printed_task_differs_from_card_to_card(layout, task_area):
    task_area = tuple(round(edge * SCALE) for edge in task_area)
    tasks = set(deck("professional" if layout.blue else "basic"))
    images = [pictures.card_image(seen(dealt(layout, task)), NAMES, EN) for task in tasks]
    assert len({image.crop(task_area).tobytes() for image in images}) == len(tasks)
    for image in images:
        difference = ImageChops.difference(image, images[0])
        difference.paste(0, task_area)
        assert difference.getbbox() is None


@pytest.mark.parametrize(
    ("layout", "task", "answer"),
    [
        (BASIC, LEFT_SOUND, "Hund"),
        (BASIC, Task("red", "up", "name"), "Didelim"),
        (PROFESSIONAL, Task("red", "right", "name"), "Möp-Möp"),
    ],
)
def test_the_verdict_traces_the_rulebooks_examples(layout, task, answer):
    alt = pictures.verdict(won(dealt(layout, task)), NAMES, DE).alt
    assert alt.startswith("Ben gewinnt Karte 1 in 1,84 s.")
    assert alt.endswith(f"die Antwort ist also {answer}.")


def test_only_a_card_says_task():
    names = [Name("Task: red, up, name", "a"), Name("Task: red, up, name", "b")]
    missed = seen(meow.apply(dealt(), meow.DEALER, TimeUp())[0])
    alts = [
        pictures.intro(seen(dealt(PROFESSIONAL)), names, EN).alt,
        pictures.verdict(won(dealt()), names, EN).alt,
        pictures.verdict(missed, names, EN).alt,
    ]
    assert [alt for alt in alts if "Task:" in alt or not alt.endswith(".")] == []
    assert alts[2].startswith("Time is up for card 1.")


@pytest.mark.parametrize("words", [EN, DE])
def test_no_wording_is_cut_short(words, monkeypatch):
    def whole(text, size, width, weight):
        assert canvas.text_width(text, size, weight) <= width, text
        return text

    monkeypatch.setattr(canvas, "shorten", whole)
    cached_image.cache_clear()
    for layout in (BASIC, PROFESSIONAL):
        pictures.intro_image(seen(dealt(layout)), NAMES, words)
        for task in set(deck("professional" if layout.blue else "basic")):
            state = dealt(layout, task)
            pictures.card_image(seen(state), NAMES, words)
            pictures.verdict_image(won(state), words)
        pictures.verdict_image(seen(meow.apply(state, meow.DEALER, TimeUp())[0]), words)


def test_a_crowded_table_shows_its_leaders_and_stays_small():
    names = [Name(f"{seat} {'W' * 28}", "guest") for seat in range(80)]
    view = replace(seen(dealt(PROFESSIONAL, players=80)), scores=(1,) * 79 + (5,))

    def renamed(seat):
        changed = [*names[:seat], Name("Mia", "mia"), *names[seat + 1 :]]
        return pictures.card(view, changed, DE).data

    picture = pictures.card(view, names, DE)
    assert len(picture.data) <= 40_000
    assert renamed(79) != picture.data
    assert renamed(40) == picture.data
    assert len(pictures.describe(replace(view, out=tuple(range(80))), names, DE)) < 2000


def test_a_table_with_nobody_at_it_can_be_drawn():
    view = seen(dealt(players=0))
    assert pictures.card(view, [], EN).filename == "meow-card.png"
    assert "Cards won" not in pictures.describe(view, [], EN)


def test_describe_gives_all_that_is_needed_to_play_but_not_the_answer():
    state, _ = meow.apply(dealt(), 0, Answer(("boom",)))
    text = pictures.describe(seen(state), NAMES, EN)
    assert text.startswith("Card 1 of 16. Red cross: top dog")
    for part in ("Task: red, left, sound.", "Out for this card: Mia.", "Ben (0)", "cat (meow)"):
        assert part in text
    assert "the answer is" not in text
    assert "the answer is dog" in pictures.describe(won(state), NAMES, EN)


def test_drawing_what_is_not_there_says_so():
    view = seen(meow.start(Setup(), 2, 1))
    with pytest.raises(ValueError, match="No card is open"):
        pictures.card(view, NAMES, EN)
    with pytest.raises(ValueError, match="no verdict"):
        pictures.verdict(view, NAMES, EN)
