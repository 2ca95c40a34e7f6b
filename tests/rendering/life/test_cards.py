import pytest
from msgspec.structs import replace

from games import life
from games.life.arranged_positions import arrange, placed
from language.words import Words
from rendering import life as pictures
from tests.rendering.life.scenes import crowded

EN = Words("en")


def test_only_the_holder_sees_where_a_paper_goes(lettering):
    own = pictures.dog_card("bella", EN, life.view(crowded(3), 0))
    assert "House 3" in own.alt
    assert "Your paper goes to: House 3" in lettering.text_of(own)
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
def test_each_page_of_the_guide_has_a_whole_alt_text_of_its_own(language):
    words = Words(language)
    alts = [pictures.guide(words, page).alt for page in range(pictures.GUIDE_PAGES)]
    assert len(set(alts)) == pictures.GUIDE_PAGES
    assert not any(alt.endswith("…") for alt in alts)
