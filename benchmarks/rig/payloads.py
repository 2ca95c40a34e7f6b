"""Discord's objects, with the fields that its documentation says are always there."""

import time
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]

BOT_ID = 42
EPHEMERAL = 1 << 6
MESSAGE_CONTENT_FLAG = 1 << 19
_EPOCH_MILLIS = 1_420_070_400_000
_LONG_AGO = "2024-01-01T00:00:00+00:00"
_PERMISSIONS = "309237763136"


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
    return joined | {"user": user(user_id), "permissions": _PERMISSIONS}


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


def guild(guild_id: int, channel_ids: list[int]) -> Json:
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
        "channels": [channel(channel_id, guild_id) for channel_id in channel_ids],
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


def attachment(sent: Json) -> Json:
    return {"size": 1, "url": "", "proxy_url": "", **sent, "id": str(sent["id"])}


def interaction(interaction_id: int, guild_id: int, channel_id: int, user_id: int) -> Json:
    return {
        "id": str(interaction_id),
        "application_id": str(BOT_ID),
        "token": f"token{interaction_id}",
        "version": 1,
        "guild_id": str(guild_id),
        "channel_id": str(channel_id),
        "channel": channel(channel_id, guild_id),
        "member": member(user_id),
        "app_permissions": _PERMISSIONS,
        "locale": "en-US",
        "guild_locale": "en-US",
        "entitlements": [],
        "authorizing_integration_owners": {"0": str(guild_id)},
        "attachment_size_limit": 10 * 2**20,
    }
