"""Drives `barkade demo` in Chromium, as a person would.

with open_demo() as demo:
    demo.slash("meow start", cards=5)
    demo.wait_for_text("Card 1")
    demo.type("cat")
    demo.screenshot("meow.png")
"""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[2]
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
PATIENCE_MS = 60_000


def find_browser():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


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


class DemoPage:
    """Each action waits for the bot's answer, and fails if the page refused it."""

    def __init__(self, page, server):
        self.page = page
        self.server = server
        self.messages = page.locator("article.channel-message")
        self._composer = page.locator("#channel-composer-input")

    def type(self, text):
        with self._action("send_message"):
            self._composer.fill(text)
            self._composer.press("Enter")

    def slash(self, command, **options):
        with self._action("run_command"):
            self._composer.fill(f"/{command}")
            self.page.locator(".command-entry", has_text=f"/{command}").first.click()
            for name, value in options.items():
                self._fill_option(name, value)
            self.page.locator("#send-message").dispatch_event("click")

    def _fill_option(self, name, value):
        field = self.page.locator(f'.command-option-input[data-option="{name}"]')
        if not field.count():
            if not self._suggestion(name).is_visible():
                self.page.locator(".command-ghost").click()
            self._suggestion(name).click()
        text = str(value).lower() if isinstance(value, bool) else str(value)
        field.fill(text)
        if field.get_attribute("role") == "combobox":
            exact = self._suggestion(text)
            (exact if exact.count() else self.page.locator(".command-suggestion").first).click()

    def _suggestion(self, value):
        return self.page.locator(f'.command-suggestion[data-value="{value}"]')

    def press(self, label):
        """Press the newest enabled button whose label contains `label` (text or a pattern)."""
        with self._action("click"):
            self.page.locator("button.component-button:enabled", has_text=label).last.click()

    def select(self, *labels, menu=None):
        """Choose in the newest menu, or in the newest whose placeholder contains `menu`."""
        with self._action("select"):
            self.page.locator(".select-trigger:enabled", has_text=menu).last.click()
            for label in labels:
                self.page.locator(".select-option:visible", has_text=label).first.click()
            apply = self.page.locator(".select-apply:visible")
            if apply.count():
                apply.click()

    def react(self, emoji):
        """Toggle the newest such reaction. The page offers only those already on a message."""
        with self._action("set_reaction"):
            self.page.locator("button.reaction-chip", has_text=emoji).last.click()

    def view_as(self, name):
        option = self.page.locator("#viewer-picker option", has_text=name).first
        with self._action("viewer"):
            self.page.locator("#viewer-picker").select_option(option.get_attribute("value"))

    def texts(self):
        """The newest 50 messages that this viewer sees, oldest first."""
        return self.messages.all_inner_texts()

    def buttons(self):
        return self.page.locator("button.component-button:enabled").all_inner_texts()

    def alt_texts(self):
        pictures = self.messages.locator(".message-attachments img, .embed img, .media-gallery img")
        return pictures.evaluate_all("images => images.map(image => image.alt)")

    def wait_for_text(self, text):
        self.messages.filter(has_text=text).last.wait_for()

    def wait(self, seconds):
        self.page.wait_for_timeout(seconds * 1000)

    def screenshot(self, path):
        self.wait_for_pictures()
        self.page.locator("#channel-timeline").evaluate("box => box.scrollTop = box.scrollHeight")
        self.page.locator("#preview-app").screenshot(path=path)

    def ready(self):
        """Wait until the page takes input. Pictures may still be loading."""
        self.page.wait_for_function(
            "() => { const page = window.simcordPreview; return page?.publishedRevision"
            " && !page.pendingAction && page.awaitingRevision === null }",
            polling=50,
        )

    def wait_for_pictures(self):
        self.page.wait_for_function("() => window.simcordPreview?.ready", polling=50)

    @contextmanager
    def _action(self, kind):
        def answers_it(response):
            request = response.request
            return request.method == "POST" and f'"kind":"{kind}"' in (request.post_data or "")

        self.ready()
        with self.page.expect_response(answers_it) as answer:
            yield
        receipt = answer.value.json()
        assert receipt["settlement"] == "settled", (kind, receipt["diagnostics"], self.server.log())
        self.ready()


@contextmanager
def open_demo(*arguments, width=760, height=1100, env=None):
    """Start the demo (with `arguments` such as "--language", "de") and open its page."""
    server = DemoProcess(*arguments, env=env)
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET)
            page = browser.new_page(viewport={"width": width, "height": height})
            page.set_default_timeout(PATIENCE_MS)
            page.goto(server.url)
            demo = DemoPage(page, server)
            demo.wait_for_pictures()
            yield demo
            browser.close()
    finally:
        server.stop()
