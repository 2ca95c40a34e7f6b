"""`barkade demo` in a real browser: the three games, with keys and taps and no scrolling."""

import re

import pytest
from playwright.sync_api import expect

from tests.console.demo_page import (
    DESKTOP,
    PATIENCE_MS,
    PHONE,
    DemoProcess,
    open_browser,
    open_page,
    right_answer,
)

ABOVE_A_KEYBOARD = {"width": 390, "height": 420}

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser():
    with open_browser() as opened:
        yield opened


@pytest.fixture(params=[PHONE, DESKTOP], ids=["phone", "desktop"])
def demo(request, browser, tmp_path):
    server = DemoProcess(env={"BARKADE_DATABASE": str(tmp_path / "real.sqlite3")})
    try:
        with open_page(browser, server, *request.param) as page:
            yield page
    finally:
        exit_code = server.stop()
    assert (exit_code, server.log(), list(tmp_path.iterdir())) == (0, "", [])


def my_turn(demo):
    """Waits for a board that calls Alex, and returns that very one."""
    board = demo.page.locator(".entry", has_text="@Alex, it is your turn").last
    return demo.page.locator(f'.entry[data-id="{board.get_attribute("data-id")}"]')


def test_a_whole_race_from_the_welcome_shows_each_card_wholly(demo):
    assert demo.in_view(demo.page.locator("#send"))
    demo.press("The Dog’s Meow")
    demo.press("Ready")
    for number in range(1, 6):
        if demo.touch and number == 3:
            demo.page.set_viewport_size(ABOVE_A_KEYBOARD)
        card = demo.wait_for_text(f"Card {number} of 5").locator("img")
        assert demo.in_view(card)
        size = card.bounding_box()
        assert size["width"] == 300 if demo.touch else size["width"] <= 550
        assert size["height"] <= 350
        card.evaluate("picture => picture.decode()")
        assert card.bounding_box()["height"] == size["height"]
        answer = right_answer(card.get_attribute("alt"))
        demo.write(answer)
        demo.tap(demo.page.locator("#send"))
        verdict = demo.messages.filter(has=demo.page.locator(".quote", has_text=answer))
        expect(verdict.last.locator(".text")).to_contain_text(re.compile(f"Alex.*card {number}"))
    again = demo.button("Play again")
    again.wait_for()
    assert demo.in_view(again)
    expect(demo.box).to_be_focused()


def test_turns_of_woof_days_and_then_of_a_dogs_life_in_a_thread(demo):
    demo.press("Woof Days")
    for turn in range(3):
        board = my_turn(demo)
        demo.press("My hand")
        hand = demo.messages.filter(has_text="Only you can see this").last
        # The deal is random, and a hand may hold nothing to play.
        if turn == 1 or not hand.get_by_text("Choose a card to play").count():
            demo.press("Draw")
        else:
            while not hand.get_by_text("You played").count():
                with demo.answered():
                    demo.tap(hand.locator(".controls .button").first)
        board.wait_for(state="detached")
    my_turn(demo)
    demo.view_as("Billie")
    expect(demo.page.get_by_text("Only you can see this")).to_have_count(0)
    demo.view_as("Alex")

    demo.slash("life start", computers=1, thread=True)
    demo.tap(demo.messages.locator("a.mention", has_text="A Dog’s Life"))
    expect(demo.page.locator("#channel-name")).to_contain_text("A Dog’s Life")
    for turn in range(2):
        board = my_turn(demo)
        if turn == 0:
            demo.react("🏁")
        else:
            demo.press("End turn")
        while board.locator(".select").count():
            demo.select(None)
        board.wait_for(state="detached")

    demo.skip_day()
    demo.wait_for_text("it is still your turn")
    demo.page.reload()
    assert demo.in_view(demo.wait_for_text("it is still your turn").locator(".reactions"))
    demo.open_channel("games")
    demo.wait_for_text("it is still your turn")
    demo.new_game("The Dog’s Meow")
    demo.press("Ready")
    assert demo.in_view(demo.wait_for_text("Card 1 of 5").locator("img"))


def test_commands_are_suggested_and_enter_sends_while_typing_goes_on(demo):
    keys = demo.page.keyboard
    demo.write("/life ru")
    keys.press("Enter")
    expect(demo.box).to_have_value("/life rules ")
    demo.tap(demo.option("topic"))
    keys.type("bell")
    demo.tap(demo.option("Bella"))
    expect(demo.box).to_have_value(re.compile("/life rules topic:.*Bella"))
    demo.type("")
    expect(demo.messages.last).to_contain_text(re.compile("used/life rules.*Bella"))

    demo.write("/meow start seconds:1")
    keys.press("Enter")
    expect(demo.page.get_by_role("alert")).to_have_text("seconds must be at least 3.")
    expect(demo.box).to_have_value("/meow start seconds:1")
    for _ in " seconds:1":
        keys.press("Backspace")
    keys.press("Enter")
    keys.press("Enter")
    demo.press("Ready")
    demo.wait_for_text("Card 1 of 16")
    demo.write("")
    for number in range(20):
        keys.type(f"hello {number}.\n")
    expect(demo.messages.filter(has_text="hello 19.")).not_to_have_class(re.compile("waiting"))
    said = re.findall(r"hello (\d+)\.", "\n".join(demo.texts()))
    assert said == [str(number) for number in range(20)]
