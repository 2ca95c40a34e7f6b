"""A turn of A Dog's Life among six dogs fits one phone screen of the demo's page."""

from statistics import median

import pytest
from playwright.async_api import async_playwright

from benchmarks.presses import fewest_taps, whole_turn
from console.live_page import LivePage
from tests.cogs import roaming
from tests.cogs.world import open_world
from tests.console.demo_page import PATIENCE_MS, PHONE, QUIET, require_browser

#: From the first word to the last control, and by how much that sticks out of the chat's window.
_MEASURE = """async ([id, revision]) => {
  const list = document.querySelector("#messages");
  while (!(list.dataset.revision >= revision)) await new Promise(requestAnimationFrame);
  const board = list.querySelector(`.entry[data-id="${id}"]`);
  const edges = (part) => board.querySelector(part).getBoundingClientRect();
  const window = document.querySelector("#scroller").getBoundingClientRect();
  const [top, bottom] = [edges(".text").top, edges(".controls").bottom];
  return {
    height: bottom - top,
    hidden: Math.max(0, window.top - top, bottom - window.bottom),
    town: edges("img").width,
    text: board.querySelector(".text").innerText,
  };
}"""
#: About the length of a game of six. A longer one would only slow the test.
ROUNDS = 12
CALLS = {"en": "it is your turn", "de": "du bist am Zug"}


@pytest.mark.parametrize(("language", "locale", "seed"), [("en", "en-US", 21), ("de", "de", 22)])
async def test_nine_boards_in_ten_show_news_town_and_controls_at_once(
    tmp_path, language, locale, seed
):
    """Three people and three computers play. Every board that asks a person counts."""
    path, boards = require_browser(), []
    async with open_world(tmp_path / "games.sqlite3") as world, async_playwright() as playwright:
        world.seed, people = seed, (world.alex, world.billie, world.casey)
        settings = await world.slash(world.moderator, "barkade settings")
        await world.choose(world.moderator, language, on=settings)
        await world.slash(world.alex, "life start")
        for person in people[1:]:
            await world.press(person, "join")
        for name in ("add", "add", "add", "begin"):
            await world.press(world.alex, name)
        # Somebody who watches has no private messages below the board.
        watcher = world.person("Robin")
        async with LivePage(world.env, world.channel, [watcher], locale=locale) as live:
            browser = await playwright.chromium.launch(executable_path=path, args=QUIET)
            size = dict(zip(("width", "height"), PHONE, strict=True))
            page = await browser.new_page(viewport=size, has_touch=True, is_mobile=True)
            page.set_default_timeout(PATIENCE_MS)
            await page.goto(live.url)
            await page.locator("#box").wait_for()
            await page.evaluate("document.fonts.ready")
            while (session := await world.session()).to_move and session.state.round <= ROUNDS:
                if session.table.players[session.to_move[0]].is_computer:
                    await world.wait(2.6)
                    continue
                state, mover = session.state, await world.mover()
                for code in fewest_taps(state, whole_turn(state, session.turn)).codes:
                    shown = [str(world.board().id), len(world.env.http_requests)]
                    boards.append(await page.evaluate(_MEASURE, shown))
                    await roaming.do(world, mover, code)
            await browser.close()
    assert len(session.state.dogs) == 6 and len(boards) >= 40
    assert all(CALLS[language] in each["text"] and each["town"] == 300 for each in boards)
    cut = [each for each in boards if each["hidden"]]
    heights = [each["height"] for each in boards]
    print(f"{len(cut)} of {len(boards)} cut; median {median(heights)} px, most {max(heights)} px")
    assert len(cut) <= len(boards) / 10, cut
