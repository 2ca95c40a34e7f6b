from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat

from games.datafiles import DataError
from language.words import Words
from rendering import palette
from rendering.cache import ImageCache
from rendering.canvas import Canvas
from rendering.covers import cover_image
from rendering.picture import Inks, Picture, encode, reduce_colours
from rendering.sprites import ART, sprite
from rendering.text import ROBOT, shorten, text_width, wrap


def decoded(image):
    return Image.open(BytesIO(encode(image, "test", "").data)).convert("RGB")


def test_the_cache_drops_what_was_used_longest_ago():
    cache, drawn = ImageCache(25_000), []

    @cache
    def square(level):
        drawn.append(level)
        return Image.new("L", (100, 100), level)

    for level in (1, 2, 1, 3, 1, 2):
        assert square(level).getpixel((0, 0)) == level
        assert cache.used <= cache.budget
    assert drawn == [1, 2, 3, 2]


def test_threads_draw_what_one_thread_draws():
    def draw(number):
        canvas = Canvas.blank(300, 80)
        canvas.pill(f"{ROBOT}Thread {number % 20}", (150, 40), 21 + number % 20)
        return canvas.image.tobytes()

    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(draw, range(80)))
    assert together == [draw(number) for number in range(80)]


def test_text_stays_within_its_width():
    canvas = Canvas.clear(400, 80)
    canvas.text("W" * 32, (50, 40), 40, width=200, smallest=25)
    left, _, right, _ = canvas.image.getbbox()
    assert 49 <= left < 150 < right <= 251


def test_shortening_and_wrapping():
    assert shorten("Rex", 30, 200) == "Rex"
    lines = wrap("the quick brown dog jumps over the lazy cat", 30, 200, max_lines=2)
    assert lines[0] == "the quick"
    assert len(lines) == 2
    assert lines[1].endswith("…")
    assert all(text_width(line, 30) <= 200 for line in lines)


def test_shapes_have_smooth_edges_and_no_dark_fringe_on_a_layer():
    layer = Canvas.clear(60, 60)
    layer.disc((30, 30), 25, palette.PANEL)
    seen = {colour for _, colour in layer.image.getcolors() if colour[3]}
    assert len(seen) > 5
    assert {colour[:3] for colour in seen} == {(255, 255, 255)}


def test_encoding_keeps_flat_colours_exact_and_the_rest_close():
    canvas = Canvas(cover_image("woof", Words()))
    fills = (*palette.SEATS, palette.PANEL, palette.PAPER, palette.SAND, palette.INK)
    for index, fill in enumerate(fills):
        canvas.disc((20 + 40 * index, 20), 18, fill)
    result = decoded(canvas.image)
    for index, fill in enumerate(fills):
        assert result.getpixel((canvas.pixels(20 + 40 * index), canvas.pixels(20))) == palette.rgb(
            fill
        )
    assert max(ImageStat.Stat(ImageChops.difference(result, canvas.image)).rms) < 4


def test_a_games_inks_keep_its_fills_exact_and_its_artwork_close():
    fills = (palette.PAPER, palette.PANEL, palette.tint(palette.RED))
    inks = Inks("woof", fills)
    for fill in fills:
        canvas = Canvas.blank(120, 120, fill)
        canvas.sprite("woof/collie", (60, 60), 100)
        result = inks.reduce(canvas.image).convert("RGB")
        assert result.getpixel((0, 0)) == palette.rgb(fill)
        assert max(ImageStat.Stat(ImageChops.difference(result, canvas.image)).rms) < 6


def test_a_layer_takes_the_scale_of_the_canvas_that_it_is_pasted_on():
    canvas = Canvas.clear(100, 100)
    canvas.paste(Canvas.blank(60, 30, scale=0.5).image, (10, 10))
    assert canvas.image.getbbox() == (10, 10, 70, 40)


def test_even_one_pixel_can_be_encoded():
    assert decoded(Image.new("RGB", (1, 1), "red")).getpixel((0, 0)) == (255, 0, 0)


def test_alt_text_is_cut_to_discords_limit():
    assert Picture(b"", "a.png", "x" * 1024).alt == "x" * 1024
    assert Picture(b"", "a.png", "x" * 1025).alt == "x" * 1023 + "…"


def test_every_piece_of_artwork_shows_something():
    names = [f"{path.parent.name}/{path.stem}" for path in ART.glob("*/*.svg")]
    assert "meow/dog" in names
    assert [name for name in names if not sprite(name, 32).getbbox()] == []


def test_missing_artwork_is_named():
    with pytest.raises(DataError, match=r"unicorn\.svg"):
        sprite("meow/unicorn", 32)


@pytest.mark.parametrize("size", [(1, 1), (7, 3), (601, 333)])
def test_a_picture_is_a_whole_png_with_the_same_pixels(size):
    image = Image.radial_gradient("L").resize(size).convert("RGB")
    data = encode(image, "any", "").data
    Image.open(BytesIO(data)).verify()
    read = Image.open(BytesIO(data))
    assert (read.format, read.mode, read.size) == ("PNG", "P", size)
    assert read.convert("RGB").tobytes() == reduce_colours(image).convert("RGB").tobytes()
