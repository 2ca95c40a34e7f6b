import random
from itertools import combinations

import pytest
from msgspec.structs import replace
from PIL import ImageChops

from games import woof
from games.rules import Outcome
from games.woof import Draw, Play, Spot, choices
from games.woof.cards import CARDS, DOGS
from language.words import Words, languages
from rendering import woof as pictures
from rendering.layout import SCALE
from rendering.names import Name
from rendering.sprites import ART, sprite
from rendering.text import ELLIPSIS
from rendering.woof import boards, description
from rendering.woof.tiles import Mark, marks_of

EN = Words("en")
NAMES = [Name(name, name.lower()) for name in ("Ann", "Ben", "Cleo", "Dara", "Emil", "Finn")]
HARD_NAMES = [
    Name("W" * 32, "wide"),
    Name("W" * 32, "wider"),
    Name("🐶🐶🐶", "emoji_fan"),
    Name("さくら", "sakura"),
    Name("Task: {name} ```", "task"),
    Name("Z" + "\u0301\u0316" * 15, "Task"),
]
EMPTY = [[]] * 7
WEEK = [["poodle"], [], ["great_dane", "german_shepherd"], [], [], ["collie"], []]
CROWDED = [["yorkshire_terrier", "french_bulldog", "german_shepherd"]] * 6 + [[]]


def play(state, move):
    return woof.apply(state, state.turn, move)[0]


def random_game(players, seed):
    chance = random.Random(seed)
    states = [woof.start(woof.Setup(decider=True), players, seed, 0)]
    while not (state := states[-1]).outcome:
        states.append(play(state, chance.choice(woof.legal_moves(state, state.turn))))
    return states


def tied(players, decider):
    """Seats 0 and 1 finish level, ahead of any others."""
    boards = [[["labrador"]] * 6 + [[]], [["great_dane"], *EMPTY[1:]], *[EMPTY] * (players - 2)]
    state = woof.position(boards, [["labrador"]] * players, decider=decider)
    return play(state, Play("labrador", Spot(0, 6)))


@pytest.fixture
def written(lettering):
    return lambda *shown: [text for picture in shown for text in lettering.text_of(picture)]


def test_every_card_has_art_and_no_art_is_left_over():
    assert {path.stem for path in (ART / "woof").glob("*.svg")} == {*CARDS, "back"}
    for card in CARDS:
        left, top, right, bottom = sprite(f"woof/{card}", 45).getbbox()
        assert min(right - left, bottom - top) >= 32, card


def test_no_breed_is_another_one_recoloured():
    outlines = {dog: sprite(f"woof/{dog}", 45).getchannel("A") for dog in DOGS}
    for one, other in combinations(DOGS, 2):
        unlike = sum(ImageChops.difference(outlines[one], outlines[other]).histogram()[128:])
        assert unlike > 45 * 45 / 25, (one, other)


@pytest.mark.parametrize("seat", [None, 0])
def test_hidden_cards_change_nothing_that_others_get(seat):
    def seen(other_hand, deck, viewer):
        state = woof.position([WEEK, WEEK], [["westie"], other_hand], turn=1, deck=deck)
        view = woof.view(play(state, Draw()), viewer)
        hand = None if viewer is None else pictures.hand(view, EN)
        return pictures.board(view, NAMES[:2], EN), pictures.describe(view, NAMES[:2], EN), hand

    one = (["walkies", "poodle"], ["staffie", "zoomies"])
    other = (["collie", "collie"], ["zoomies", "staffie"])
    assert seen(*one, seat) == seen(*other, seat)
    assert seen(*one, 1) != seen(*other, 1)


def test_the_board_is_public_even_from_a_players_own_view():
    state = random_game(3, seed=1)[9]
    boards = {pictures.board(woof.view(state, seat), NAMES[:3], EN) for seat in (None, 0, 1)}
    assert len(boards) == 1


def test_the_board_shows_turn_totals_hands_deck_and_what_the_last_move_gained(written):
    hands = [["mixed_breed"] * 12, ["poodle"] * 13]
    state = woof.position([WEEK, CROWDED], hands, deck=["collie"] * 17)
    view = woof.view(play(state, Play("mixed_breed", Spot(0, 1))))
    picture = pictures.board(view, NAMES[:2], EN)
    assert {"Ben to play", "10", "+4", "11", "13", "17"} <= set(written(picture))
    assert description.last_move(view, NAMES[:2], EN) in picture.alt


@pytest.mark.parametrize(
    ("move", "marks"),
    [
        (Play("labrador", Spot(0, 1)), {(0, 1): Mark("arrived")}),
        (Play("dog_treats", Spot(1, 0)), {(1, 0): Mark("discarded", "poodle")}),
        (Play("zoomies", Spot(1, 0)), {(0, 0): Mark("swapped"), (1, 0): Mark("swapped")}),
        (
            Play("walkies", Spot(1, 5), Spot(0, 6)),
            {(1, 5): Mark("left", "collie"), (0, 6): Mark("arrived")},
        ),
        (
            Play("st_bernard", Spot(0, 0), Spot(1, 1)),
            {(0, 0): Mark("arrived"), (1, 1): Mark("arrived")},
        ),
        (
            Play("yorkshire_terrier", Spot(1, 1), Spot(0, 3), neighbour=0),
            {(1, 1): Mark("arrived"), (1, 0): Mark("left", "poodle"), (0, 3): Mark("arrived")},
        ),
    ],
)
def test_every_day_that_a_play_changed_is_marked(move, marks):
    view = woof.view(play(woof.position([WEEK, WEEK], [[move.card], []]), move))
    assert marks_of(view.last_play) == {Spot(*spot): mark for spot, mark in marks.items()}
    lit, plain = (pictures.board_image(v, NAMES[:2], EN) for v in (view, replace(view, recent=())))
    for seat in (0, 1):
        for day in range(7):
            x, y = 21 + 123 * day, 195 + 261 * seat
            tile = tuple(round(edge * SCALE) for edge in (x, y, x + 120, y + 150))
            assert (lit.crop(tile) != plain.crop(tile)) == ((seat, day) in marks)


def test_the_end_a_shared_win_and_a_deciding_game_are_announced(written):
    won = woof.position([[["labrador"]] * 7, [["westie"]] * 2 + EMPTY[2:]], [[], []])
    states = won, tied(2, decider=False), tied(4, decider=True)
    shown = [pictures.board(woof.view(state), NAMES[: len(state.boards)], EN) for state in states]
    assert "Ben wins!" in shown[0].alt
    assert "Deciding game" in shown[2].alt
    assert {"Ben wins!", "A tie: Ann and Ben", "Sitting out: Cleo, Dara"} <= set(written(*shown))


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("players", [2, 6])
def test_hard_nicknames_get_distinct_labels_and_a_whole_alt_text(players, language, monkeypatch):
    labels, draw = [], boards._draw_player

    def draw_player(canvas, view, seat, label, *rest):
        labels.append(label)
        draw(canvas, view, seat, label, *rest)

    monkeypatch.setattr(boards, "_draw_player", draw_player)
    state = woof.position([CROWDED] * players, [["dog_treats"]] * players)
    view = woof.view(play(state, Play("dog_treats", Spot(1, 0))))
    alt = pictures.board(view, HARD_NAMES[:players], Words(language)).alt
    assert len(set(labels)) == players
    assert players == 2 or {"emoji_fan", "sakura"} <= set(labels)
    assert "Task:" not in alt
    assert not alt.endswith(ELLIPSIS)


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("boards", [[EMPTY, EMPTY], [CROWDED, CROWDED[::-1]]])
def test_the_largest_hand_shows_every_card_with_its_rule_and_obstacle(boards, language, written):
    words = Words(language)
    view = woof.view(woof.position(boards, [CARDS * 5, []]), 0)
    pages = [pictures.hand(view, words, page) for page in range(pictures.hand_pages(view))]
    text = " ".join(written(*pages))
    for card in CARDS:
        assert f"{description.card_name(card, words)} ×5" in text
        assert description.card_rule(card, words) in text
        if reason := choices.why_unplayable(view, card):
            assert words.say(reason) in text
    assert not any(page.alt.endswith(ELLIPSIS) for page in pages)


def test_playable_cards_come_first_and_a_stale_page_shows_the_nearest():
    view = woof.view(woof.position([EMPTY, EMPTY], [CARDS, []]), 0)
    assert "Not playable" not in pictures.hand(view, EN).alt
    assert "Not playable" in pictures.hand(view, EN, 3).alt
    assert pictures.hand(view, EN, 99) == pictures.hand(view, EN, 3)
    assert pictures.hand(view, EN, -1) == pictures.hand(view, EN)


def test_an_empty_hand_says_what_to_do_and_the_public_has_none(written):
    state = woof.position([EMPTY, EMPTY], [[], []])
    assert pictures.hand_pages(woof.view(state, 0)) == 1
    assert "draw is made for you" in " ".join(written(pictures.hand(woof.view(state, 0), EN)))
    with pytest.raises(ValueError, match="own view"):
        pictures.hand(woof.view(state), EN)


@pytest.mark.parametrize("language", languages())
def test_every_card_can_be_looked_up_with_a_legal_example(language, written):
    words = Words(language)
    may_choose = words("woof.picture.example.choices", days="|").partition("|")[0]
    pictures.card.cache_clear()
    for card in CARDS:
        picture = pictures.card(card, words)
        assert may_choose in picture.alt, card
        assert description.card_rule(card, words) in " ".join(written(picture))


@pytest.mark.parametrize("language", languages())
def test_the_guide_shows_every_card_and_its_text_fits(language, written):
    words = Words(language)
    pages = [pictures.guide(words, page) for page in range(pictures.GUIDE_PAGES)]
    assert len({page.filename for page in pages}) == pictures.GUIDE_PAGES
    assert not any(page.alt.endswith(ELLIPSIS) for page in pages)
    assert {description.card_name(card, words) for card in CARDS} <= set(written(*pages))


def test_the_description_has_stacks_empty_days_and_the_own_hand():
    state = woof.position([WEEK, EMPTY], [["westie", "westie", "labrador"], ["walkies"]])
    text = pictures.describe(woof.view(state, 0), NAMES[:2], EN)
    assert "Ann to play." in text
    assert "Ann (you) has 6 points, 3 of 7 days filled, 3 cards in hand." in text
    assert "Wednesday: German Shepherd (0); underneath, from the top: Great Dane (7)." in text
    assert "Empty: Tuesday, Thursday, Friday, and Sunday." in text
    assert "2 times Westie, 6 points." in text
    assert text.count("Not playable now") == 1
    assert "Westie" not in pictures.describe(woof.view(state), NAMES[:2], EN)


@pytest.mark.parametrize(("winners", "told"), [((1,), "Ben wins!"), ((), "No winner this time.")])
def test_the_result_is_the_views_outcome_whoever_was_to_move(winners, told, written):
    view = woof.view(woof.position([WEEK, EMPTY], [[], []]))
    view = replace(view, outcome=Outcome(winners, view.totals, (1, 0), "walkover"))
    picture = pictures.board(view, NAMES[:2], EN)
    assert picture == pictures.board(replace(view, turn=None), NAMES[:2], EN)
    assert told in written(picture)
    for text in (picture.alt, pictures.describe(view, NAMES[:2], EN)):
        assert told in text
        assert "to play" not in text


def test_a_finished_games_cards_are_described_without_news_or_obstacles():
    view = woof.view(woof.position([WEEK, EMPTY], [["westie"], []]), 0)
    over = replace(view, drawn="westie", outcome=Outcome((1,), view.totals, (1, 0), "walkover"))
    text = pictures.describe(over, NAMES[:2], EN)
    assert text.endswith(description.card_in_words("westie", EN))
    assert "Just drawn" not in text


def test_a_hand_shows_the_weeks_and_marks_a_drawn_card_until_the_next_move(written):
    state = woof.position([WEEK, EMPTY], [["labrador"], []], deck=["westie", "poodle"])
    state = play(play(state, Draw()), Draw())
    assert [woof.view(state, seat).drawn for seat in (0, 1, None)] == ["westie", "poodle", None]
    picture = pictures.hand(woof.view(state, 0), EN, names=NAMES[:2])
    assert {"You", "Ben", "Mon", "New"} <= set(written(picture))
    assert "Just drawn: Westie" in picture.alt
    later = woof.view(play(state, Play("labrador", Spot(0, 1))), 0)
    assert "New" not in written(pictures.hand(later, EN))


def test_a_drawn_card_is_shown_on_the_real_weeks():
    view = woof.view(woof.position([WEEK, EMPTY], [["collie", "westie"], []], turn=1), 0)
    assert pictures.drawn_card(view, "collie", NAMES[:2], EN).alt.endswith(
        "it fitted: Thursday, Friday (You)."
    )
    assert "Not playable now" in pictures.drawn_card(view, "westie", NAMES[:2], EN).alt


def test_the_puzzles_verdict_is_at_the_foot(lettering):
    view = woof.view(woof.position([WEEK, WEEK], [["westie"], []]), 0)
    picture = pictures.board_and_hand(view, NAMES[:2], EN, "Solved!", solved=True)
    assert max(lettering.of(picture), key=lambda line: line.box[1]).text == "Solved!"
    assert picture.alt.startswith("Solved!")


def test_a_hand_shows_the_weeks_in_the_boards_order_to_every_seat():
    state = woof.position([[[]] * 7] * 2, [["labrador"]] * 2)
    # The tiles of both weeks, which are in their seats' colours.
    first, second = (
        pictures.hand_image(woof.view(state, seat), EN, 0, NAMES[:2]).crop((400, 40, 800, 260))
        for seat in (0, 1)
    )
    assert first.tobytes() == second.tobytes()


def test_a_plan_and_a_lone_page_of_the_guide_look_different():
    view = woof.view(woof.position([[[]] * 7] * 2, [["labrador"]] * 2), 0)
    assert pictures.hand_image(view, EN, planned=True) != pictures.hand_image(view, EN)
    assert pictures.guide_image(EN, numbered=False) != pictures.guide_image(EN)


def test_the_ticks_of_a_card_that_takes_a_dog_are_on_dogs_to_pick():
    view = woof.view(woof.position([[["poodle"], *[[]] * 6]] * 2, [["walkies"], []]), 0)
    assert (
        "could pick the dog on: Monday" in pictures.drawn_card(view, "walkies", NAMES[:2], EN).alt
    )
