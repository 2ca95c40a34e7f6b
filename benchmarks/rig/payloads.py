"""Discord's objects, with the fields that its documentation says are always there."""

import time
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]

BOT_ID = 42
EPHEMERAL, LOADING, SILENT = 1 << 6, 1 << 7, 1 << 12
MESSAGE_CONTENT_FLAG = 1 << 19
#: The types of two system messages.
MEMBER_ADDED, RENAMED = 1, 4
_OBFUSCATED, _VIEW_CHANNEL = 1 << 17, 1 << 10
_EPOCH_MILLIS = 1_420_070_400_000
_LONG_AGO = "2024-01-01T00:00:00+00:00"
_PERMISSIONS = "309237763136"
#: With Use Application Commands, without which a person may start or join nothing by a button.
_MEMBER_PERMISSIONS = str(int(_PERMISSIONS) | 1 << 31)


class Snowflakes:
    def __init__(self) -> None:
        self._last = 0

    def __call__(self) -> int:
        self._last = max(self._last + 1, (int(time.time() * 1000) - _EPOCH_MILLIS) << 22)
        return self._last


def user(user_id: int) -> Json:
    name = "Barkade" if user_id == BOT_ID else f"player{user_id % 100_000}"
    known = {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}
    return known | {"bot": user_id == BOT_ID}


def member(user_id: int) -> Json:
    joined = {"roles": [], "joined_at": _LONG_AGO, "deaf": False, "mute": False, "flags": 0}
    return joined | {"user": user(user_id), "permissions": _MEMBER_PERMISSIONS}


def application() -> Json:
    return {
        "id": str(BOT_ID),
        "name": "Barkade",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
        "flags": MESSAGE_CONTENT_FLAG,
    }


def channel(channel_id: int, guild_id: int) -> Json:
    place = {"id": str(channel_id), "guild_id": str(guild_id), "type": 0, "name": "games"}
    return place | {"position": 0, "permission_overwrites": [], "nsfw": False, "parent_id": None}


def voice() -> Json:
    """What a voice channel has beyond a text channel."""
    return {"type": 2, "bitrate": 64_000, "user_limit": 0}


def hidden(full: Json, *, omit_bitrate: bool) -> Json:
    """A channel that the bot cannot view, as the gateway sends it."""
    kept = ["id", "guild_id", "type", "position", "parent_id"]
    kept += [] if omit_bitrate else ["bitrate", "user_limit"]
    denial = {"id": full["guild_id"], "type": 0, "allow": "0", "deny": str(_VIEW_CHANNEL)}
    masked = {"name": "___hidden___", "flags": _OBFUSCATED, "permission_overwrites": [denial]}
    return {key: full[key] for key in kept if key in full} | masked


def thread(parent_id: int, name: str, archived: bool) -> Json:
    """What a public thread has beyond a channel."""
    state = {"archived": archived, "archive_timestamp": _LONG_AGO, "locked": False}
    return {
        "type": 11,
        "name": name,
        "parent_id": str(parent_id),
        "owner_id": str(BOT_ID),
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": state | {"auto_archive_duration": 10080},
    }


def guild(guild_id: int, channels: list[Json]) -> Json:
    threads = [each for each in channels if "thread_metadata" in each]
    everyone = {"id": str(guild_id), "name": "@everyone", "permissions": _PERMISSIONS}
    return {
        "id": str(guild_id),
        "name": "The Dog Park",
        "owner_id": "1",
        "unavailable": False,
        "member_count": 2,
        "preferred_locale": "en-US",
        "roles": [everyone],
        "members": [member(BOT_ID)],
        "channels": [each for each in channels if each not in threads],
        "threads": [each for each in threads if not each["thread_metadata"]["archived"]],
    }


def message(message_id: int, channel_id: int, author_id: int) -> Json:
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "author": user(author_id),
        "content": "",
        "timestamp": _LONG_AGO,
        "edited_timestamp": None,
        "tts": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
        "attachments": [],
        "embeds": [],
        "components": [],
        "pinned": False,
        "type": 0,
        "flags": 0,
    }


def attachment(attachment_id: int, sent: Json, file: Json) -> Json:
    return {"url": "", "proxy_url": "", **file, **sent, "id": str(attachment_id)}


def file(name: str, content: bytes) -> Json:
    """What is kept of an upload."""
    marks = {"image/png": (1, b"PNG"), "image/gif": (0, b"GIF8"), "image/webp": (8, b"WEBP")}
    kinds = (kind for kind, (at, mark) in marks.items() if content.startswith(mark, at))
    kind = next(kinds, "application/octet-stream")
    return {"filename": name, "size": len(content), "content_type": kind}


def refused_name(code: int) -> Json:
    """Only error 50035, which any invalid form gets, says which field is at fault."""
    fault = {"code": "INVALID_COMMUNITY_PROPERTY_NAME", "message": "Contains words not allowed"}
    return {"errors": {"name": {"_errors": [fault]}}} if code == 50035 else {}


def interaction(interaction_id: int, place: Json, user_id: int, *, bot_can_view: bool) -> Json:
    return {
        "id": str(interaction_id),
        "application_id": str(BOT_ID),
        "token": f"token{interaction_id}",
        "version": 1,
        "guild_id": place["guild_id"],
        "channel_id": place["id"],
        "channel": place,
        "member": member(user_id),
        "app_permissions": _PERMISSIONS if bot_can_view else "0",
        "locale": "en-US",
        "guild_locale": "en-US",
        "entitlements": [],
        "authorizing_integration_owners": {"0": place["guild_id"]},
        "attachment_size_limit": 10 * 2**20,
    }
