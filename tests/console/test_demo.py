"""`barkade demo`, in a real browser."""

import os

import pytest

from tests.console.demo_page import find_browser, open_demo


def test_twenty_messages_typed_while_timers_tick_all_arrive(tmp_path):
    if not find_browser():
        assert not os.environ.get("CI"), "CI must have Chromium"
        pytest.skip("Chromium is not on PATH, so the demo page was not tested")
    real = tmp_path / "real.sqlite3"
    with open_demo(env={"BARKADE_DATABASE": str(real)}) as demo:
        demo.wait_for_text("/meow start")
        demo.slash("meow start", seconds=3)
        demo.press("Start now")
        demo.wait_for_text("Card 1 of 16")
        box = demo.page.locator("#channel-composer-input")
        for number in range(20):
            box.press_sequentially(f"hello {number}.", delay=15)
            box.press("Enter")
            demo.wait(0.15)
        demo.wait_for_text("hello 19.")
        demo.wait_for_text("Card 2 of 16")
        shown = "\n".join(demo.texts())
        assert [number for number in range(20) if shown.count(f"hello {number}.") != 1] == []
        assert "Time is up for card 1" in shown
        assert demo.server.stop() == 0
        assert demo.server.log() == ""
    assert list(tmp_path.iterdir()) == []
