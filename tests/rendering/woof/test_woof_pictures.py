import random
from io import BytesIO
from itertools import combinations, cycle

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from games import woof
from games.woof import Draw, Play, Spot, choices
from games.woof.cards import CARDS, DOGS
from games.woof.model import Played
from language.words import Words, languages
from rendering import woof as pictures
from rendering.cache import ImageCache, cached_image
from rendering.canvas import Canvas
from rendering.names import Name
from rendering.sprites import ART, sprite
from rendering.text import ELLIPSIS, HEAVY, fit_size, text_mask, text_width, wrap
from rendering.woof import boards, description, style
from rendering.woof.style import SMALL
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
def written(monkeypatch):
    """Every line of text that gets drawn. A line that is cut or leaves its canvas fails."""
    lines = []
    draw = Canvas.text

    def text(canvas, line, at, size, colour="#000000", anchor="lm", **options):
        weight, room = options.get("weight", HEAVY), options.get("width")
        if room:
            fitted = fit_size(line, size, room, options.get("smallest") or size, weight)
            assert text_width(line, fitted, weight) <= room, line
        assert ELLIPSIS not in line
        width = draw(canvas, line, at, size, colour, anchor, **options)
        left = at[0] - width * "lmr".index(anchor[0]) / 2
        assert 0 <= left <= canvas.image.width - width, line
        assert size / 3 <= at[1] <= canvas.image.height - size / 3, line
        lines.append(line)
        return width

    def whole_name(line, size, weight):
        lines.append(line)
        return text_mask(line, size, weight)

    monkeypatch.setattr(Canvas, "text", text)
    monkeypatch.setattr(style, "text_mask", whole_name)
    monkeypatch.setattr(cached_image, "_images", ImageCache(cached_image.budget)._images)
    return lines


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


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("players", [2, 3, 6])
def test_boards_are_light_not_tall_and_their_text_fits(players, language, written):
    states = random_game(players, seed=players)
    for state in (states[0], states[len(states) // 2], states[-1], tied(players, decider=True)):
        picture = pictures.board(woof.view(state), NAMES[:players], Words(language))
        width, height = Image.open(BytesIO(picture.data)).size
        assert height <= 1.2 * width
        assert len(picture.data) <= 150_000
    assert {name.display for name in NAMES[:players]} <= set(written)


def test_the_board_shows_turn_totals_hands_deck_and_the_last_move(written):
    hands = [["mixed_breed"] * 12, ["poodle"] * 13]
    state = woof.position([WEEK, CROWDED], hands, deck=["collie"] * 17)
    view = woof.view(play(state, Play("mixed_breed", Spot(0, 1))))
    pictures.board_image(view, NAMES[:2], EN)
    assert {"Ben to play", "10", "+4", "11", "13", "17"} <= set(written)
    assert description.last_move(view, ["Ann", "Ben"], EN) in " ".join(written)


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
            x, y = 21 + 123 * day, 204 + 270 * seat
            tile = (x, y, x + 120, y + 156)
            assert (lit.crop(tile) != plain.crop(tile)) == ((seat, day) in marks)


def test_the_end_a_shared_win_and_a_deciding_game_are_announced(written):
    won = woof.position([[["labrador"]] * 7, [["westie"]] * 2 + EMPTY[2:]], [[], []])
    assert "Ben wins!" in pictures.board(woof.view(won), NAMES[:2], EN).alt
    pictures.board(woof.view(tied(2, decider=False)), NAMES[:2], EN)
    assert "Deciding game" in pictures.board(woof.view(tied(4, decider=True)), NAMES[:4], EN).alt
    assert {"Ben wins!", "A tie: Ann and Ben", "Sitting out: Cleo, Dara"} <= set(written)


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
def test_every_move_fits_its_caption_with_the_widest_names(language):
    names = ["WWWWWW… 1"] * 3
    told = set()
    for seed in range(12):
        for state in random_game(3, seed):
            view = woof.view(state)
            caption = description.last_move(view, names, Words(language))
            assert len(wrap(caption, SMALL, boards.CAPTION_WIDTH)) <= boards.CAPTION_LINES, caption
            if isinstance(last := description.last_event(view), Played):
                told.add(last.play.card)
    assert len(told) >= 20


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("boards", [[EMPTY, EMPTY], [CROWDED, CROWDED[::-1]]])
def test_the_largest_hand_shows_every_card_with_its_rule_and_obstacle(boards, language, written):
    words = Words(language)
    view = woof.view(woof.position(boards, [CARDS * 5, []]), 0)
    pages = [pictures.hand(view, words, page) for page in range(pictures.hand_pages(view))]
    text = " ".join(written)
    for card in CARDS:
        assert description.card_name(card, words) in written
        assert description.card_rule(card, words) in text
        if reason := choices.why_unplayable(view, card):
            assert words.say(reason) in text
    assert written.count("×5") == len(CARDS)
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
    pictures.hand(woof.view(state, 0), EN)
    assert "Draw a card" in " ".join(written)
    with pytest.raises(ValueError, match="own view"):
        pictures.hand(woof.view(state), EN)


@pytest.mark.parametrize("language", languages())
def test_every_card_can_be_looked_up_with_a_legal_example(language, written):
    words = Words(language)
    may_choose = words("woof.picture.example.choices", days="|").partition("|")[0]
    for card in CARDS:
        assert may_choose in pictures.card(card, words).alt, card
        assert description.card_rule(card, words) in " ".join(written)


@pytest.mark.parametrize("language", languages())
def test_the_guide_shows_every_card_and_its_text_fits(language, written):
    words = Words(language)
    pages = [pictures.guide(words, page) for page in range(pictures.GUIDE_PAGES)]
    assert len({page.filename for page in pages}) == pictures.GUIDE_PAGES
    assert not any(page.alt.endswith(ELLIPSIS) for page in pages)
    assert {description.card_name(card, words) for card in CARDS} <= set(written)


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


@pytest.mark.parametrize("players", [3, 6])
def test_the_most_crowded_board_stays_under_150_kb(players):
    dogs = cycle(DOGS)
    boards = [[[next(dogs)] * (1 + day % 2) for day in range(6)] + [[]] for _ in range(players)]
    state = play(woof.position(boards, [["labrador"]] * players), Play("labrador", Spot(0, 6)))
    assert len(pictures.board(woof.view(state), NAMES[:players], Words("de")).data) <= 150_000
