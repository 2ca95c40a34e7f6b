"""simcord's page, made live.

simcord is built for tests: its clock stands still, its page shows one moment, and it refuses input
that was aimed at an earlier moment. This overrides some of its private methods, which is why
pyproject.toml pins its exact release.
"""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PIL import Image
from simcord.preview import Preview
from simcord.preview._media import MediaInfo, MediaWorker
from simcord.preview._server import PreviewServer

if TYPE_CHECKING:
    from simcord.preview._pages import _Page

log = logging.getLogger("barkade")

TICK_SECONDS = 0.05
# After a longer stall the game picks up where it was, rather than running cards unseen.
LONGEST_STEP = 2.0
_REMEMBERED_REVISIONS = 40
_ADDITIONS = {"/app.js": "live_page.js", "/preview.css": "live_page.css"}


class _ServerWithAdditions(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if addition := _ADDITIONS.get(request.path):
            response.text += Path(__file__).with_name(addition).read_text(encoding="utf-8")
        return response


class _OwnPictures(MediaWorker):
    """simcord vets each picture in a new process, which is too slow for a race. Ours are sound."""

    async def validate(
        self, key: str, blob: bytes, *, media_time: float | None = None
    ) -> MediaInfo:
        if blob.startswith(b"\x89PNG"):
            with Image.open(BytesIO(blob)) as image:
                if not getattr(image, "is_animated", False):
                    width, height = image.size
                    return MediaInfo(
                        "PNG", width, height, 1, width * height * 4, blob, "image/png", capture=blob
                    )
        return await super().validate(key, blob, media_time=media_time)


class LivePage(Preview):
    """Keeps simulated time level with real time, and shows what the bot does unasked."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._server = _ServerWithAdditions(self)
        self._media_worker = _OwnPictures()
        self._turn = asyncio.Lock()
        self._clock_read_at = time.monotonic()
        self._requests_shown = 0
        self._controls: dict[str, deque[tuple[int, dict[str, str]]]] = {}

    async def keep_live(self) -> None:
        """Tick until the page's "End preview session" is pressed, or this is cancelled."""
        async with asyncio.TaskGroup() as group:
            # Apart, so that a move shows while the computer is still thinking about its answer.
            jobs = [group.create_task(self._tick()), group.create_task(self._repaint())]
            await self.wait_closed()
            for job in jobs:
                job.cancel()

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            async with self._turn:
                await self._catch_up()

    async def _catch_up(self) -> None:
        now = time.monotonic()
        step, self._clock_read_at = min(now - self._clock_read_at, LONGEST_STEP), now
        try:
            await self.env.advance_time(step)
        except TimeoutError as error:
            log.warning("The bot is slow to answer: %s", error)

    async def _repaint(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            if len(self.env.http_requests) != self._requests_shown:
                self._publish_message_pages(reason="refresh")

    def _publish_message_pages(self, *, reason: str = "action") -> None:
        self._requests_shown = len(self.env.http_requests)
        self._controls = {key: seen for key, seen in self._controls.items() if key in self._pages}
        super()._publish_message_pages(reason=reason)

    def _publish(self, page: "_Page", **kwargs: Any) -> None:
        self._advance_presentation_time()
        super()._publish(page, **kwargs)
        shown = {key: self._controls_of(key) for key in page.snapshot.get("messages", ())}
        seen = self._controls.setdefault(page.id, deque(maxlen=_REMEMBERED_REVISIONS))
        seen.append((page.revision, shown))

    def _controls_of(self, message_id: str) -> str:
        messages = self.env.backend.messages.get(self.channel.id, {})
        message = messages.get(int(message_id))
        return repr(message.components) if message else ""

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._turn:
            await self._catch_up()
            page = self._get_page(context_id)
            if isinstance(body, Mapping):
                revision = page.revision if self._means_the_same(page, body) else None
                body = {**body, "published_revision": revision}
            return await super()._action(context_id, body)

    def _means_the_same(self, page: "_Page", body: Mapping[str, Any]) -> bool:
        """The page names a button by its place, where another may be by now. Typing is safe."""
        if body.get("kind") not in ("click", "select"):
            return True
        message_id = str(body.get("target_id"))
        return any(
            revision == body.get("published_revision")
            and message_id in shown
            and shown[message_id] == self._controls_of(message_id)
            for revision, shown in self._controls.get(page.id, ())
        )
