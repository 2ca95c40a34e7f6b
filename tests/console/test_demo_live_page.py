"""The page with a small bot that does on demand what the games do rarely, or by chance."""

import asyncio
import re
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from io import BytesIO

import discord
import pytest
import simcord
from discord.ext import commands
from PIL import Image
from playwright.sync_api import expect

from console.live_page import LivePage
from tests.console.demo_page import DESKTOP, PATIENCE_MS, PHONE, DemoClient, open_browser, open_page

expect.set_options(timeout=PATIENCE_MS)


class Form(discord.ui.Modal, title="Name your dog"):
    name = discord.ui.Label(text="Name", component=discord.ui.TextInput(max_length=20))
    owner = discord.ui.Label(text="Owner", component=discord.ui.UserSelect())
    good = discord.ui.Label(text="Good dog", component=discord.ui.Checkbox())

    async def on_submit(self, interaction):
        name, owner, good = (field.component for field in (self.name, self.owner, self.good))
        answer = f"{name.value} of {owner.values[0].mention}, good: {good.value}"
        await interaction.response.send_message(answer)


class Toys(discord.ui.View):
    toys = tuple(discord.SelectOption(label=toy) for toy in ("Ball", "Rope", "Stick"))

    @discord.ui.select(options=list(toys), max_values=2)
    async def choose(self, interaction, menu):
        await interaction.response.send_message(f"Chose {' and '.join(menu.values)}")

    @discord.ui.button(label="Fetch")
    async def fetch(self, interaction, button):
        await interaction.response.send_message("Fetched")


class SampleServer:
    """A `LivePage` in a thread of its own."""

    def __init__(self):
        self.drawing, self.drawn = threading.Event(), threading.Event()
        self._started = Future()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)
        self._thread.start()
        self._loop, self._page = self._started.result(60)
        self.url = self._page.url

    def log(self):
        return self._page.env.errors

    def stop(self):
        self.drawn.set()
        asyncio.run_coroutine_threadsafe(self._page.close(), self._loop)
        self._thread.join(30)
        assert not self._thread.is_alive()

    async def _serve(self):
        async with simcord.run(self._bot(), settle_timeout=60) as env:
            guild = env.create_guild()
            channel = guild.create_text_channel("games")
            people = [guild.add_member(env.create_user(name)) for name in ("Alex", "Billie")]
            await env.settle()
            async with LivePage(env, channel, people, locale="en-US", port=0) as page:
                self._started.set_result((asyncio.get_running_loop(), page))
                await page.keep_live()

    def _bot(self):
        bot = commands.Bot("!", intents=discord.Intents.default())
        bot.setup_hook = bot.tree.sync

        @bot.tree.command()
        async def form(interaction: discord.Interaction):
            await interaction.response.send_modal(Form())

        @bot.tree.command()
        async def toys(interaction: discord.Interaction):
            await interaction.response.send_message("Toys", view=Toys(timeout=None))

        @bot.tree.command()
        async def ignore(interaction: discord.Interaction):
            pass

        @bot.tree.command()
        async def card(interaction: discord.Interaction):
            await interaction.response.defer(ephemeral=True)
            self.drawing.set()
            await asyncio.to_thread(self.drawn.wait)
            await interaction.channel.send("The card")

        @bot.tree.command()
        async def pictures(interaction: discord.Interaction, count: int, width: int, height: int):
            await interaction.response.defer(ephemeral=True)
            data = BytesIO()
            Image.new("RGB", (width, height), "wheat").save(data, "PNG")
            for number in range(count):
                file = discord.File(BytesIO(data.getvalue()), "a.png", description="Wheat")
                await interaction.channel.send(f"Picture {number}.", file=file)

        @bot.tree.command()
        async def threads(interaction: discord.Interaction, count: int):
            await interaction.response.send_message("Opening")
            for number in range(count):
                public = discord.ChannelType.public_thread
                await interaction.channel.create_thread(name=f"Walk {number}.", type=public)

        @bot.tree.command()
        async def delete(interaction: discord.Interaction, message: str):
            await interaction.response.defer(ephemeral=True)
            await interaction.channel.get_partial_message(int(message)).delete()

        return bot


@pytest.fixture
def server():
    started = SampleServer()
    yield started
    errors = started.log()
    started.stop()
    assert errors == []


@pytest.fixture
def billie(server):
    return DemoClient(server.url, "Billie")


@pytest.fixture(scope="module")
def browser():
    with open_browser() as opened:
        yield opened


@pytest.fixture(params=[PHONE, DESKTOP], ids=["phone", "desktop"])
def demo(request, browser, server):
    with open_page(browser, server, *request.param) as page:
        yield page


def test_a_message_to_a_busy_bot_shows_at_once_and_counts_from_when_it_was_sent(server, billie):
    with ThreadPoolExecutor() as pool:
        pool.submit(billie.run, "/card")
        assert server.drawing.wait(30)
        earliest = time.monotonic()
        billie.say("first")
        time.sleep(0.4)
        billie.say("second")
        latest = time.monotonic()
        assert [message.get("waiting") for message in billie.messages()[-2:]] == [True, True]
        time.sleep(1)
        server.drawn.set()
    apart = billie.wait_for("second")["at"] - billie.wait_for("first")["at"]
    assert 0.39 < apart < latest - earliest + 0.01


def test_the_time_that_a_card_takes_to_draw_does_not_count_against_the_player(server, billie):
    with ThreadPoolExecutor() as pool:
        pool.submit(billie.run, "/card")
        assert server.drawing.wait(30)
        time.sleep(1)
        shown = time.monotonic()
        server.drawn.set()
    time.sleep(0.3)
    billie.say("answer")
    really = time.monotonic() - shown
    assert 0.29 < billie.wait_for("answer")["at"] - billie.wait_for("The card")["at"] < really + 0.1


def test_a_command_that_gets_no_answer_says_so(billie):
    assert billie.act("run", text="/ignore")["refused"] == "The bot did not answer."


def test_a_form_is_checked_and_sent_once(billie):
    form = billie.run("/form")["form"]
    name, owner, _ = (field["id"] for field in form["fields"])
    values = {name: "x" * 21, owner: [billie.person]}
    assert "would not allow" in billie.act("submit", form=form["id"], values=values)["refused"]
    values[name] = "Rex"
    assert "refused" not in billie.act("submit", form=form["id"], values=values)
    assert "gone" in billie.act("submit", form=form["id"], values=values)["refused"]


def test_the_view_follows_unless_scrolled_up_and_deletions_do_not_move_it(demo, billie):
    billie.run("/pictures count:12 width:1200 height:600")
    last = demo.wait_for_text("Picture 11.").locator("img")
    assert demo.in_view(last)
    assert last.bounding_box()["width"] == (300 if demo.touch else 550)
    billie.say("seen it", reply_to=billie.wait_for("Picture 11.")["id"])
    reply = demo.wait_for_text("seen it")
    billie.run(f"/delete {billie.wait_for('Picture 11.')['id']}")
    expect(reply).to_contain_text("Original message was deleted")
    assert demo.in_view(reply)

    demo.page.mouse.move(demo.page.viewport_size["width"] - 15, 300)
    demo.page.mouse.wheel(0, -700)
    jump = demo.page.get_by_text("Jump to present")
    jump.wait_for()
    demo.wait(0.4)
    watched = next(each for each in demo.messages.locator("img").all() if demo.in_view(each))
    watched = watched.element_handle()
    place = watched.bounding_box()
    billie.run(f"/delete {billie.wait_for('Picture 0.')['id']}")
    billie.say("news")
    news = demo.wait_for_text("news")
    assert watched.bounding_box() == pytest.approx(place, abs=1)
    assert not demo.in_view(news)

    demo.page.reload()
    assert demo.in_view(demo.wait_for_text("news"))
    assert not jump.is_visible()

    first = billie.wait_for("Picture 1.")["id"]
    billie.say(f"https://discord.com/channels/1/{billie.channel}/{first}")
    demo.tap(demo.messages.locator("a.mention"))
    jump.wait_for()
    assert demo.in_view(demo.wait_for_text("Picture 1.").locator("img"))
    demo.tap(jump)
    assert demo.in_view(demo.wait_for_text("news"))


def test_a_picture_has_discords_size_before_it_has_loaded(demo, billie):
    held = []
    demo.page.route("**/pictures/*", lambda route: held.append(route))
    billie.run("/pictures count:1 width:1000 height:1000")
    picture = demo.wait_for_text("Picture 0.").get_by_alt_text("Wheat")
    before, side = picture.bounding_box(), 300 if demo.touch else 350
    assert (before["width"], before["height"]) == (side, side)
    while not held:
        demo.wait(0.02)
    held[0].continue_()
    demo.wait_for_pictures()
    assert picture.bounding_box() == before
    demo.tap(picture)
    assert demo.page.locator("dialog img").bounding_box()["width"] > side


def test_a_menu_and_a_pressed_button_stay_put_while_messages_arrive(demo, billie):
    demo.slash("toys")
    demo.tap(demo.messages.locator(".select"))
    demo.tap(demo.option("Ball"))
    place = demo.option("Stick").bounding_box()
    billie.say("chatter")
    demo.wait_for_text("chatter")
    assert demo.option("Stick").bounding_box() == place
    demo.tap(demo.option("Stick"))
    demo.tap(demo.page.get_by_role("button", name="Done"))
    assert demo.in_view(demo.wait_for_text("Chose Ball and Stick"))

    place = demo.button("Fetch").bounding_box()
    demo.page.mouse.move(place["x"] + 10, place["y"] + 10)
    demo.page.mouse.down()
    with demo.page.expect_response(re.compile("state")):
        billie.say("more chatter")
    demo.page.mouse.up()
    assert demo.in_view(demo.wait_for_text("Fetched"))
    assert demo.in_view(demo.wait_for_text("more chatter"))


@pytest.mark.parametrize("demo", [DESKTOP], indirect=True, ids=["desktop"])
def test_the_second_half_of_a_double_click_leaves_alone_what_moved_under_it(demo, billie):
    demo.slash("toys")
    demo.press("Fetch")
    mouse = demo.page.mouse
    billie.run("/pictures count:1 width:500 height:300")
    demo.wait_for_text("Picture 0.")
    for target in (demo.messages.locator("img"), demo.wait_for_text("Picture 0.").locator("p")):
        box = target.bounding_box()
        mouse.move(box["x"] + 10, box["y"] + 10)
        mouse.down(click_count=2)
        mouse.up(click_count=2)
    assert demo.page.locator("dialog").count() == 0
    assert demo.page.evaluate("getSelection().toString()") == ""
    mouse.dblclick(box["x"] + 10, box["y"] + 10)
    assert demo.page.evaluate("getSelection().toString()") == "Picture"


def test_forms_replies_reactions_and_mentions(demo, billie):
    keys = demo.page.keyboard
    demo.slash("form")
    expect(demo.page.get_by_label("Name", exact=True)).to_be_focused()
    keys.type("<b>Rex</b>")
    for key in ("Tab", "b", "Tab", "Space"):
        keys.press(key)
    demo.tap(demo.page.get_by_role("button", name="Submit"))
    answer = demo.wait_for_text("<b>Rex</b> of @Billie, good: True")
    expect(demo.page.locator("dialog")).to_have_count(0)

    demo.use_tool(answer, "Add reaction")
    demo.tap(demo.page.locator("dialog button", has_text="🦴"))
    expect(answer.locator(".reaction")).to_have_attribute("aria-pressed", "true")
    billie.act("react", message=billie.wait_for("Rex")["id"], emoji="🦴", on=True)
    expect(answer.locator(".reaction")).to_have_text("🦴2")
    demo.react("🦴")
    expect(answer.locator(".reaction[aria-pressed=false]")).to_have_text("🦴1")

    billie.say("hello")
    demo.use_tool(demo.wait_for_text("hello"), "Reply")
    demo.write("<img src=x onerror=alert(1)> @b\n")
    demo.type("")
    reply = demo.wait_for_text("<img src=x onerror=alert(1)> @Billie")
    expect(reply.locator(".quote")).to_contain_text("hello")
    assert demo.alt_texts() == []


def test_typing_outlasts_a_busy_bot_and_a_lost_connection(demo, server):
    demo.write("/card\nwhile busy\n")
    expect(demo.wait_for_text("while busy")).to_have_class(re.compile("waiting"))
    demo.page.route("**/act", lambda route: route.abort(), times=1)
    demo.write("while cut off\nafterwards\n")
    assert demo.in_view(demo.wait_for_text("afterwards"))
    server.drawn.set()
    expect(demo.page.locator(".message.waiting")).to_have_count(0)
    typed = demo.messages.locator(".text", has_text=re.compile("while|afterwards"))
    assert typed.all_inner_texts() == ["while busy", "while cut off", "afterwards"]


def test_a_tap_on_the_box_brings_the_suggestions_back(demo):
    demo.write("/thre")
    demo.option("threads").wait_for()
    demo.page.keyboard.press("Escape")
    expect(demo.option("threads")).to_have_count(0)
    demo.tap(demo.box)
    expect(demo.option("threads")).to_be_visible()


def test_a_draft_stays_where_it_was_typed_and_the_sidebar_stays_usable(demo):
    page, alert = demo.page, demo.page.get_by_role("alert")
    for typed in ("/threads ", "/threads"):
        demo.box.fill("")
        demo.write(typed)
        page.keyboard.press("Escape")
        page.keyboard.press("Enter")
        expect(alert).to_contain_text("needs a value for count")
        expect(demo.box).to_have_value("/threads ")
    demo.view_as("Billie")
    assert (demo.box.input_value(), alert.is_visible()) == ("", False)
    demo.view_as("Alex")
    demo.type("count:20")
    expect(page.locator("#threads a")).to_have_count(20)

    demo.write("for the channel")
    first, last = (page.locator("#threads a").nth(at) for at in (0, -1))
    demo.open_channel(first.text_content())
    expect(demo.box).to_have_value("")
    demo.open_channel("games")
    expect(demo.box).to_have_value("for the channel")

    page.goto(demo.server.url + last.get_attribute("href"))
    expect(last).to_have_attribute("aria-current", "true")
    if demo.touch:
        demo.tap(page.locator("#open-sidebar"))
    for _ in range(2):
        expect(page.locator("#skip-day")).to_be_enabled()
        with demo.answered():
            demo.tap(page.locator("#skip-day"))
    assert all(map(demo.in_view, [last, *page.locator("#people button").all()]))

    page.keyboard.press("Escape")
    demo.skip_day()
    assert demo.in_view(demo.box)

    page.goto(f"{demo.server.url}#1")
    expect(page.locator("#channel-name")).to_have_text("games")
    assert alert.is_visible()
