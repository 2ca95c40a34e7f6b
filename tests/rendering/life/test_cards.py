import pytest
from msgspec.structs import replace

from games import life
from games.life.arranged_positions import arrange, placed
from games.life.breeds import DOG_IDS
from language.words import Words
from rendering import life as pictures
from tests.rendering.life.scenes import crowded

EN = Words("en")


def test_only_the_holder_sees_where_a_paper_goes(written):
    assert "House 3" in pictures.dog_card("bella", EN, life.view(crowded(3), 0)).alt
    assert "Your paper goes to: House 3" in {line.text for line in written}
    others = [pictures.dog_card("bella", EN, life.view(crowded(number), 1)) for number in (3, 5)]
    assert others[0] == others[1]
    assert "House" not in others[0].alt


def test_the_odds_are_those_of_the_cards_still_to_come():
    state = arrange(placed("bella", discards=tuple(range(8))), placed("max"))
    bella = replace(state.breeds[0], trash=("bone",) * 9 + (2, 2, 0))
    view = life.view(replace(state, breeds=(bella, *state.breeds[1:])), 0)
    assert "Trash can: bone 25%, food 50%." in pictures.dog_card("bella", EN, view).alt


def test_a_dog_that_is_not_playing_is_looked_up_as_without_a_game():
    view = life.view(arrange(placed("bella"), placed("max")), 0)
    assert pictures.dog_card("daisy", EN, view) == pictures.dog_card("daisy", EN)


@pytest.mark.parametrize("language", ["en", "de"])
def test_cards_and_guides_fit_their_text(language, written):
    words, view = Words(language), life.view(crowded(), 0)
    for dog in DOG_IDS:
        pictures.dog_card_image(dog, words, view)
    alts = [pictures.guide(words, page).alt for page in range(pictures.GUIDE_PAGES)]
    assert len(set(alts)) == pictures.GUIDE_PAGES
    assert not any(alt.endswith("…") for alt in alts)
    assert written
    assert [line for line in written if line.size < 30 or not line.inside or "…" in line.text] == []
