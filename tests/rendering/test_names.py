import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from language.words import Words
from rendering.names import Name, seat_labels, spoken_names
from rendering.text import NO_CROWN, ROBOT, can_draw, text_width

EN = Words("en")


def labels(*displays, **limits):
    return seat_labels([Name(text, "someone") for text in displays], EN, **limits)


@pytest.mark.parametrize(
    ("display", "label"),
    [
        ("Jörg", "Jörg"),
        ("Jo\u0308rg", "Jörg"),
        ("Наташа", "Наташа"),
        ("@everyone", "@everyone"),
        ("__a*b__", "__a*b__"),
        ("```", "```"),
        ("{name}", "{name}"),
        ("Mia 🐶", "Mia"),
        ("𝓜𝓲𝓪", "Mia"),
        ("M\u0335\u0321\u0353i\u0336a\u0338", "Mia"),
        ("\u202eMia\x00\n Lee", "Mia Lee"),
        (ROBOT + "Mia", "Mia"),
        ("🐶🐱", "someone"),
        ("たろう", "someone"),
        ("たろう2", "someone"),
        ("مرحبا", "someone"),
        ("\u3164\u200b", "someone"),
    ],
)
def test_a_name_is_shown_as_far_as_the_font_allows(display, label):
    assert labels(display) == (label,)


def test_the_seat_number_is_the_last_resort():
    assert seat_labels([Name("🐶", "")], Words("de")) == ("Spieler 1",)


def test_names_that_look_alike_get_their_seat_number():
    assert labels("Rex", "Mia", "rex") == ("Rex 1", "Mia", "rex 3")
    assert labels("Bill", "BiII") == ("Bill 1", "BiII 2")
    assert labels("Rex", "Rex", "Rex 2") == ("Rex 1", "Rex 2", "Rex 2 3")


def test_names_alike_only_once_cut_are_told_apart():
    first, second = labels("W" * 32, "W" * 31 + "x")
    assert first.endswith("W… 1")
    assert second.endswith("W… 2")


def test_a_computer_has_the_robot_in_pictures_only():
    names = [Name("Bello", "bello", computer=True)]
    assert seat_labels(names, EN) == (ROBOT + "Bello",)
    assert spoken_names(names, EN) == ("Bello",)


def test_spoken_names_keep_any_script():
    assert spoken_names([Name("たろう", "taro")], EN) == ("たろう",)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.lists(st.text(max_size=32) | st.text("W 12", max_size=32), max_size=6))
def test_any_names_give_distinct_drawable_labels_that_fit(displays):
    found = labels(*displays, size=26, width=170)
    assert len(set(found)) == len(displays)
    for label in found:
        assert 0 < text_width(label, 26) <= 171
        assert all(map(can_draw, label))


def test_a_seat_that_ranks_last_has_the_crossed_out_crown_and_still_differs_from_its_namesake():
    names = [Name("Rex", "rex"), Name("Rex", "rex2"), Name("Bot", "bot", computer=True)]
    labels = seat_labels(names, Words("en"), last=(1, 2))
    assert labels == ("Rex 1", f"{NO_CROWN}Rex 2", f"{NO_CROWN}Bot")
