"""The page's HTTP interface. Every path starts with the secret."""

import asyncio
import time
from pathlib import Path

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from console.live_page.actions import Actions
from console.live_page.guard import add_headers, guard
from console.live_page.refusal import Refusal
from console.live_page.requests import AnyRequest
from console.live_page.scene import Scene
from console.live_page.state import State
from language import Words
from rendering.sprites import drawing_file
from rendering.text import FONT_FILE

_LARGEST_REQUEST = 128 * 1024
_LONGEST_POLL = 20.0
_POLL_STEP = 0.02
_FILES: dict[str, Path] = {
    **{path.name: path for path in Path(__file__).with_name("static").iterdir()},
    "nunito.ttf": FONT_FILE,
}
# Not guessed, because Windows' registry may call a script plain text.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}


class _Watching(msgspec.Struct):
    person: int
    channel: int
    #: The revision that the page has. The answer waits for another.
    after: int = -1


class Routes:
    def __init__(self, scene: Scene, state: State, actions: Actions, words: Words) -> None:
        self._scene = scene
        self._state = state
        self._actions = actions
        self._words = words
        self._closing = False

    def application(self, secret: str) -> web.Application:
        app = web.Application(
            middlewares=[guard(secret, self._words), self._explain_refusals],
            client_max_size=_LARGEST_REQUEST,
        )
        app.on_response_prepare.append(add_headers)
        app.on_shutdown.append(self._end_polls)
        app.router.add_get(f"/{secret}", self._add_slash)
        app.router.add_get(f"/{secret}/setup", self._setup)
        app.router.add_get(f"/{secret}/state", self._watch)
        app.router.add_post(f"/{secret}/act", self._act)
        app.router.add_get(f"/{secret}/pictures/{{id:[0-9]{{1,20}}}}", self._picture)
        app.router.add_get(f"/{secret}/{{name:[^/]*}}", self._file)
        return app

    @web.middleware
    async def _explain_refusals(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            return await handler(request)
        except Refusal as error:
            refusal, status = error, 422
        except web.HTTPRequestEntityTooLarge:
            refusal, status = Refusal("too_large"), 413
        except (msgspec.DecodeError, UnicodeError) as error:
            refusal, status = Refusal("malformed", why=str(error)), 400
        return web.json_response({"refused": refusal.say(self._words)}, status=status)

    async def _add_slash(self, request: web.Request) -> web.Response:
        raise web.HTTPFound(f"{request.path}/")

    async def _setup(self, request: web.Request) -> web.Response:
        return web.json_response(self._state.setup())

    async def _watch(self, request: web.Request) -> web.Response:
        wanted = msgspec.convert(dict(request.query), _Watching, strict=False)
        until = time.monotonic() + _LONGEST_POLL
        # simcord announces no changes, so there is no event to wait for.
        while self._state.revision == wanted.after and time.monotonic() < until:
            if self._closing:
                raise web.HTTPServiceUnavailable
            await asyncio.sleep(_POLL_STEP)
        if request.transport is None:
            raise web.HTTPRequestTimeout
        person, channel = self._scene.person(wanted.person), self._scene.channel(wanted.channel)
        return web.json_response(await self._state.seen_by(person, channel))

    async def _act(self, request: web.Request) -> web.Response:
        asked = msgspec.json.decode(await request.read(), type=AnyRequest, strict=False)
        outcome = await self._actions.do(asked)
        return web.json_response(outcome | {"revision": self._state.revision})

    async def _picture(self, request: web.Request) -> web.Response:
        picture = self._state.pictures.get(int(request.match_info["id"]))
        if picture is None:
            raise web.HTTPNotFound
        kept = {"Cache-Control": "private, max-age=86400, immutable"}
        return web.Response(body=picture.data, content_type=picture.content_type, headers=kept)

    async def _file(self, request: web.Request) -> web.StreamResponse:
        files = _FILES | {"mascot.svg": drawing_file("common/mascot")}
        path = files.get(request.match_info["name"] or "index.html")
        if path is None or path.suffix not in _TYPES:
            raise web.HTTPNotFound
        return web.FileResponse(path, headers={"Content-Type": _TYPES[path.suffix]})

    async def _end_polls(self, app: web.Application) -> None:
        self._closing = True
