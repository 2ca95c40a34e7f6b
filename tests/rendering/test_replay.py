from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageSequence

from rendering.canvas import Canvas
from rendering.palette import PAPER, RED, rgb
from rendering.replay import FRAME_MILLIS, HIGHLIGHT_MILLIS, LAST_FRAME_MILLIS, animate


def walker(step):
    canvas = Canvas.blank(200, 40)
    canvas.box((step % 10 * 20, 10, 20, 20), RED, 0)
    return canvas.image


def noise(seed):
    return Image.frombytes("RGB", (120, 120), Random(seed).randbytes(120 * 120 * 3))


def frames(picture):
    gif = Image.open(BytesIO(picture.data))
    return [frame.convert("RGB") for frame in ImageSequence.Iterator(gif)]


def test_every_frame_of_a_short_game_comes_back_as_drawn():
    picture = animate(range(5), 5, walker, "alt")
    assert picture.data.startswith(b"GIF89a")
    shown = frames(picture)
    assert [frame.tobytes() for frame in shown] == [walker(step).tobytes() for step in range(5)]
    assert [frame.info["duration"] for frame in shown] == [FRAME_MILLIS] * 4 + [LAST_FRAME_MILLIS]


def test_a_long_game_is_sampled_from_first_to_last():
    drawn = []
    moments = iter(range(100_001))
    animate(moments, 100_001, lambda step: drawn.append(step) or walker(step), "", max_frames=11)
    assert drawn == list(range(0, 100_001, 10_000))


def test_highlights_are_never_skipped_and_stay_longer():
    picture = animate(range(9), 9, walker, "", highlights=[3, 5], max_frames=4)
    shown = frames(picture)
    assert [each.tobytes() for each in shown] == [walker(step).tobytes() for step in (0, 3, 5, 8)]
    stays = [FRAME_MILLIS, HIGHLIGHT_MILLIS, HIGHLIGHT_MILLIS, LAST_FRAME_MILLIS]
    assert [each.info["duration"] for each in shown] == stays


def test_a_game_of_nothing_but_highlights_keeps_to_the_most_frames():
    drawn = []
    animate(
        range(99),
        99,
        lambda at: drawn.append(at) or walker(at),
        "",
        highlights=range(99),
        max_frames=9,
    )
    assert len(drawn) <= 9 and (drawn[0], drawn[-1]) == (0, 98)


@pytest.mark.parametrize("count", [0, 1, 3, 50])
def test_the_end_is_shown_even_if_the_count_is_wrong(count):
    assert frames(animate(range(8), count, walker, ""))[-1].tobytes() == walker(7).tobytes()


@pytest.mark.parametrize("limit", [300_000, 60_000])
def test_the_byte_limit_holds_for_frames_that_do_not_compress(limit):
    picture = animate(range(30), 30, noise, "", max_bytes=limit)
    assert len(picture.data) <= limit
    assert len(frames(picture)) >= 12


def test_an_impossible_limit_is_refused():
    with pytest.raises(ValueError, match="100 bytes"):
        animate(range(3), 3, walker, "", max_bytes=100)


def test_an_empty_replay_is_refused():
    with pytest.raises(ValueError, match="at least one"):
        animate([], 0, walker, "")


def test_a_shorter_frame_leaves_nothing_of_the_one_before():
    last = frames(animate((80, 40), 2, lambda high: Image.new("RGB", (80, high), RED), ""))[-1]
    assert (last.getpixel((40, 20)), last.getpixel((40, 60))) == (rgb(RED), rgb(PAPER))
