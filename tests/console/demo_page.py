"""Drives `barkade demo` in Chromium with keys and taps alone, and never scrolls by itself.

with open_demo(width=390, height=844) as demo:
    demo.press("The Dog’s Meow")
    demo.press("Ready")
    demo.wait_for_text("Card 1 of 5")
    demo.type(right_answer(demo.alt_texts()[-1]))
    demo.screenshot("meow.png")
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from games.meow.model import PARTNER, SOUND_OF

ROOT = Path(__file__).resolve().parents[2]
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
PATIENCE_MS = 45_000
#: Below this width the page has a phone's layout, and is given a touch screen.
NARROW = 720
PHONE, DESKTOP = (390, 844), (1280, 800)

# Where to tap, if the element is wholly on screen, and nothing clips or covers it.
_POINT_IN_VIEW = """element => {
  const box = element.getClientRects()[0];
  if (!box || box.left < 0 || box.right > innerWidth) return null;
  const x = box.left + box.width / 2, y = box.top + box.height / 2;
  const shows = (top) => element.contains(document.elementFromPoint(x, top));
  return [box.top + 1, y, box.bottom - 1].every(shows) ? [x, y] : null;
}"""


def find_browser():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def right_answer(alt_text):
    """For a basic card, from its picture's alt text in English."""
    direction, question = re.search(r"Task: red, (\w+), (\w+)", alt_text).groups()
    opposite = {"up": "bottom", "down": "top", "left": "right", "right": "left"}[direction]
    partner = PARTNER[re.search(rf"{opposite} (\w+)", alt_text)[1]]
    return SOUND_OF[partner] if question == "name" else partner


class DemoProcess:
    """`barkade demo --no-browser` as a child process, ready when this returns."""

    def __init__(self, *arguments, env=None):
        self._log = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self.process = subprocess.Popen(
            [sys.executable, "-m", "console.main", "demo", "--no-browser", *arguments],
            cwd=ROOT,
            env={**os.environ, **(env or {})},
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
        )
        found = re.search(r"http://\S+", self.process.stdout.readline())
        if not found:
            self.stop()
            raise RuntimeError(f"The demo did not start:\n{self.log()}")
        self.url = found[0]

    def log(self):
        """The bot's warnings and tracebacks so far."""
        return os.pread(self._log.fileno(), 1_000_000, 0).decode(errors="replace")

    def stop(self):
        """Press Ctrl+C, and return the exit code."""
        self.process.send_signal(signal.SIGINT)
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()
            self.process.stdout.close()


class DemoClient:
    """One person on the page's HTTP interface, without a browser."""

    def __init__(self, url, name="Alex"):
        self.url = urlsplit(url)
        self.setup = json.loads(self.request("setup")[2])
        self.person = next(each["id"] for each in self.setup["people"] if each["name"] == name)
        self.channel = self.setup["home"]

    def request(self, path, body=None, headers=None):
        """Status, headers and body. A path without a leading slash is given the secret."""
        path = path if path.startswith("/") else self.url.path + path
        with closing(HTTPConnection(self.url.netloc, timeout=PATIENCE_MS / 1000)) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers or {})
            response = connection.getresponse()
            return response.status, response.headers, response.read()

    def act(self, do, **fields):
        request = {"do": do, "person": self.person, "channel": self.channel, **fields}
        return json.loads(self.request("act", json.dumps(request))[2])

    def run(self, text):
        answer = self.act("run", text=text)
        assert "refused" not in answer, answer
        return answer

    def say(self, text, **fields):
        return self.act("say", text=text, **{"nonce": str(uuid.uuid4()), **fields})

    def state(self, after=-1):
        query = f"person={self.person}&channel={self.channel}&after={after}"
        return json.loads(self.request(f"state?{query}")[2])

    def messages(self):
        return self.state()["messages"]

    def wait_for(self, text):
        """The newest message with this text, once the bot has it."""
        state, deadline = self.state(), time.monotonic() + PATIENCE_MS / 1000
        while time.monotonic() < deadline:
            for message in reversed(state["messages"]):
                if text in message["html"] and not message.get("waiting"):
                    return message
            state = self.state(state["revision"])
        raise AssertionError(f"No {text!r} in {state['messages'][-3:]}")


class DemoPage:
    """An action returns when its outcome is on screen, and fails if its target is out of view."""

    def __init__(self, page, server):
        self.page = page
        self.server = server
        self.touch = page.viewport_size["width"] < NARROW
        self.messages = page.locator("article.message")
        self.box = page.locator("#box")
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on(
            "console", lambda line: "Content Security" in line.text and self.errors.append(line)
        )
        page.set_default_timeout(PATIENCE_MS)
        page.goto(server.url)
        self.box.wait_for()
        page.evaluate("document.fonts.ready")

    def in_view(self, target):
        return target.evaluate(_POINT_IN_VIEW) is not None

    def tap(self, target):
        """By coordinates, since Playwright's own click would scroll the target into view."""
        target.wait_for()
        deadline, before = time.monotonic() + 5, None
        while (point := target.evaluate(_POINT_IN_VIEW)) is None or point != before:
            assert time.monotonic() < deadline, f"{target} is not wholly in view"
            before = point
            self.wait(0.03)
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*point)

    def write(self, text):
        """Type without sending."""
        if not self.box.evaluate("box => box === document.activeElement"):
            self.tap(self.box)
        self.page.keyboard.type(text)

    def type(self, text):
        """Send a message, or a whole slash command."""
        self.write(text)
        with self.answered():
            self.page.keyboard.press("Enter")

    def slash(self, command, **options):
        self.type(" ".join([f"/{command}", *(f"{name}:{options[name]}" for name in options)]))

    def button(self, label):
        """The newest enabled button whose label contains `label` (text or a pattern)."""
        return self.messages.locator(".controls .button:enabled", has_text=label).last

    def press(self, label):
        with self.answered():
            self.tap(self.button(label))

    def option(self, label=None):
        """In the open menu or the suggestions."""
        return self.page.locator("[role=option]:visible", has_text=label).first

    def select(self, *labels, menu=None):
        """Choose in the newest menu, or in the newest that shows `menu`. None takes the first."""
        self.tap(self.messages.locator(".select:enabled", has_text=menu).last)
        several = self.page.locator("dialog [role=listbox]").get_attribute("aria-multiselectable")
        with self.answered():
            for label in labels:
                self.tap(self.option(label))
            if several == "true":
                self.tap(self.page.locator("dialog .button"))

    def react(self, emoji):
        """Toggle the newest such reaction."""
        with self.answered():
            self.tap(self.page.locator(".reaction", has_text=emoji).last)

    def use_tool(self, message, label):
        """`Reply` or `Add reaction`, which a tap on the message brings up."""
        self.tap(message.locator(".text"))
        self.tap(message.locator(".tools").get_by_label(label))

    def new_game(self, title):
        self.tap(self.page.locator("#new-game"))
        with self.answered():
            self.tap(self.option(title))

    def view_as(self, name):
        self.tap(self.page.locator("#person"))
        self.tap(self.option(name))
        self.page.locator("#person", has_text=name).wait_for()

    def open_channel(self, name):
        self._in_sidebar(self.page.locator("a.place", has_text=name).last)
        self.page.locator("#channel-name", has_text=name).wait_for()

    def skip_day(self):
        with self.answered():
            self._in_sidebar(self.page.locator("#skip-day"))
        if self.touch:
            self.page.keyboard.press("Escape")

    def _in_sidebar(self, target):
        if self.touch:
            self.tap(self.page.locator("#open-sidebar"))
        self.tap(target)

    def texts(self):
        """The messages that this viewer sees, oldest first."""
        return self.messages.all_inner_texts()

    def buttons(self):
        return self.messages.locator(".controls .button:enabled").all_inner_texts()

    def alt_texts(self):
        return self.messages.locator("img").evaluate_all("images => images.map(each => each.alt)")

    def wait_for_text(self, text):
        """Returns the newest message with this text."""
        message = self.messages.filter(has=self.page.locator(".text", has_text=text)).last
        message.wait_for()
        return message

    def wait(self, seconds):
        self.page.wait_for_timeout(seconds * 1000)

    def wait_for_pictures(self):
        self.messages.locator("img").evaluate_all("all => Promise.all(all.map(i => i.decode()))")

    def screenshot(self, path):
        self.wait_for_pictures()
        self.page.screenshot(path=path)

    @contextmanager
    def answered(self):
        """Waits until the server has done what the block asks for, and the page shows it."""

        def answers_it(response):
            request = response.request
            return request.method == "POST" and request.post_data_json["do"] != "suggest"

        with self.page.expect_response(answers_it) as answer:
            yield
        assert answer.value.ok, (answer.value.text(), self.server.log())
        revision = answer.value.json()["revision"]
        self.page.locator("#messages").evaluate(
            """async (list, revision) => {
              while (list.dataset.revision < revision) await new Promise(requestAnimationFrame);
            }""",
            revision,
        )


def require_browser():
    if not find_browser():
        assert not os.environ.get("CI"), "CI must have Chromium"
        pytest.skip("Chromium is not on PATH, so the demo page was not tested")
    return find_browser()


@contextmanager
def open_browser():
    path = require_browser()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@contextmanager
def open_page(browser, server, width, height, scale=1):
    phone = width < NARROW
    context = browser.new_context(
        viewport={"width": width, "height": height},
        device_scale_factor=scale,
        has_touch=phone,
        is_mobile=phone,
    )
    with context:
        demo = DemoPage(context.new_page(), server)
        yield demo
        assert demo.errors == []


@contextmanager
def open_demo(*arguments, width=760, height=1100, scale=1, env=None):
    """Start the demo (with `arguments` such as "--language", "de") and open its page."""
    server = DemoProcess(*arguments, env=env)
    try:
        with open_browser() as browser, open_page(browser, server, width, height, scale) as demo:
            yield demo
    finally:
        server.stop()
