"""Keeping other people, and other sites in the same browser, away from the page."""

import re
from secrets import compare_digest

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from language import Words

# Any port, since a tunnel may change it. Any other name may be a site that resolves to loopback.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def guard(secret: str, words: Words) -> Middleware:
    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "")
        given = request.raw_path.removeprefix("/").partition("/")[0]
        if not (
            _LOOPBACK.fullmatch(host)
            and request.headers.get("Origin") in (None, f"http://{host}")
            and compare_digest(given.encode(errors="replace"), secret.encode())
        ):
            raise web.HTTPForbidden(text=words("demo.refused.address"))
        return await handler(request)

    return check


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
