"""The proxy on the way to Discord. discord.py takes one address, and reads no variable itself."""

import urllib.request
from urllib.parse import unquote, urlsplit

import discord.http

from console.problems import Problem
from console.settings import Settings


def proxy_of(settings: Settings) -> str | None:
    """The address with its password, if it has one. No message may quote it."""
    text = settings.values.get("HTTPS_PROXY")
    api = urlsplit(discord.http.Route.BASE)
    exempt = {"no": settings.values.get("NO_PROXY", "")}
    host = f"{api.hostname}:{api.port or 443}"
    if not text or urllib.request.proxy_bypass_environment(host, exempt):  # type: ignore[attr-defined]
        return None
    address = text if "://" in text else f"http://{text}"
    if not _is_usable(address):
        raise Problem(
            "HTTPS_PROXY must look like http://host:3128, with any user:password@ before the host "
            "and its signs percent-encoded (%2F for /). SOCKS is not supported. "
            "To connect directly, add discord.com to NO_PROXY."
        )
    return address


def proxy_name(proxy: str) -> str:
    """Its host and port."""
    return urlsplit(proxy).netloc.rpartition("@")[2]


def _is_usable(address: str) -> bool:
    try:
        parts = urlsplit(address)
        # aiohttp sends the password in Latin-1, and looks the host up in IDNA.
        unquote(parts.netloc).encode("latin-1")
        host, port = (parts.hostname or "").encode("idna"), parts.port
    except ValueError:
        return False
    # A bare /, ? or # in a password ends the host early, and leaves the rest here.
    rest = parts.path.strip("/") + parts.query + parts.fragment
    plain = not rest and not any(sign.isspace() or sign == "\\" for sign in address)
    return parts.scheme in ("http", "https") and bool(host) and port != 0 and plain
