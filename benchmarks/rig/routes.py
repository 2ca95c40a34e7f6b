"""Just enough of Discord's REST API: what each request does, and when it is refused."""

import time
from collections.abc import Callable, Mapping

from benchmarks.rig import payloads
from benchmarks.rig.chat import Channel, Chat, Interaction, Thread
from benchmarks.rig.faults import Faults
from benchmarks.rig.gateway import Gateway
from benchmarks.rig.limits import RenameLimit, Ruling, unannounced_wait
from benchmarks.rig.payloads import BOT_ID, EPHEMERAL, LOADING, MEMBER_ADDED, RENAMED, Json

ACKNOWLEDGE_WITHIN = 3.0
_TOKEN_LASTS = 15 * 60
_REPLY, _THINKING, _UPDATE = 4, 5, 7


class Refusal(Exception):
    def __init__(self, status: int, code: int = 0, details: Json | None = None) -> None:
        self.status = status
        self.body = {"message": "refused", "code": code, **(details or {})}


class RateLimited(Exception):
    def __init__(self, ruling: Ruling) -> None:
        self.ruling = ruling


class Routes:
    def __init__(self, chat: Chat, gateway: Gateway, faults: Callable[[], Faults]) -> None:
        self._chat, self._gateway, self._faults = chat, gateway, faults
        self._renames = RenameLimit()
        self._commands: list[Json] = []

    def carry_out(
        self, method: str, path: list[str], query: Mapping[str, str], sent: Json
    ) -> object:
        """The body of the answer, if it has one."""
        chat = self._chat
        match method, *path:
            case "POST", "interactions", interaction_id, _, "callback":
                return self._acknowledge(int(interaction_id), sent)
            case _, "webhooks", _, token, *rest:
                return self._webhook(method, chat.interactions[int(token[5:])], rest, sent)
            case _, "channels", channel_id, *rest:
                if int(channel_id) not in chat.channels:
                    raise Refusal(404, 10003)
                if not chat.bot_can_view(chat.channels[int(channel_id)]):
                    raise Refusal(403, 50001)
                return self._channel(method, chat.channels[int(channel_id)], rest, query, sent)
            case "GET", "guilds", _, "members", user_id:
                return payloads.member(int(user_id))
            case "GET", "users", "@me":
                return payloads.user(BOT_ID)
            case "GET", "gateway", "bot":
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return {"url": self._gateway.url, "shards": 1, "session_start_limit": limit}
            case _, "applications", _, "commands":
                if method == "PUT":
                    ids = {"id": "1", "application_id": str(BOT_ID)}
                    self._commands = [command | ids for command in sent["list"]]
                return self._commands
        raise Refusal(404)

    def _channel(
        self, method: str, channel: Channel, rest: list[str], query: Mapping[str, str], sent: Json
    ) -> object:
        match method, *rest:
            case ("GET",):
                return channel.payload
            case ("PATCH",) if channel.thread and not sent.get("locked"):
                archived = sent.get("archived", channel.thread.archived)
                if "name" in sent:
                    if archived:
                        _require_active(channel)
                    self._rename(channel, channel.thread, sent["name"])
                self._set_archived(channel, archived)
                return channel.payload
            case ("PATCH" | "DELETE",):
                # The invite asks neither for Manage Threads nor for Manage Channels.
                raise Refusal(403, 50013)
            case "POST", "threads":
                return self._open_thread(channel, self._chat.new_id(), sent)
            case "POST", "messages", message_id, "threads":
                return self._open_thread(channel, int(message_id), sent)
            case "PUT", "thread-members", user_id if channel.thread:
                _require_active(channel)
                self._add_member(channel, channel.thread, user_id)
                return None
            case "POST", "messages":
                self._set_archived(channel, False)
                return self._chat.post(channel, sent)
            case "GET", "messages":
                limit, after = int(query.get("limit", 50)), query.get("after")
                history = sorted((channel.messages | channel.notices).items())
                newer = [each for id_, each in history if id_ > int(after or 0)]
                return (newer[:limit] if after else newer[-limit:])[::-1]
            case _, "messages", _, "reactions", *_:
                _require_active(channel)
                return None
            case _, "messages", message_id if int(message_id) in channel.notices:
                if method != "GET":
                    raise Refusal(403, 50021)
                return channel.notices[int(message_id)]
            case _, "messages", message_id:
                return self._message(method, channel, channel.messages.get(int(message_id)), sent)
        raise Refusal(404)

    def _message(
        self, method: str, channel: Channel, message: Json | None, sent: Json
    ) -> Json | None:
        if message is None or not self._chat.holds(channel, message):
            raise Refusal(404, 10008)
        if method == "DELETE":
            self._chat.delete(channel, message)
            return None
        if method == "PATCH":
            _require_active(channel)
            message["edited_timestamp"] = message["timestamp"]
            self._chat.edit(channel, message, sent)
        return message

    def _open_thread(self, parent: Channel, thread_id: int, sent: Json) -> Json:
        if parent.thread:
            raise Refusal(400, 50024)
        if seconds := self._faults().thread_wait:
            raise RateLimited(unannounced_wait(seconds))
        self._require_allowed_name(sent["name"])
        thread = self._chat.add_channel(parent.guild_id, thread_id, Thread(parent.id, sent["name"]))
        created = thread.payload | {"newly_created": True}
        self._gateway.emit(parent.guild_id, "THREAD_CREATE", created)
        return thread.payload

    def _rename(self, channel: Channel, thread: Thread, name: str) -> None:
        self._require_allowed_name(name)
        ruling = self._renames.rule(channel.id, time.monotonic())
        if ruling.retry_after is not None:
            raise RateLimited(ruling)
        if name != thread.name:
            thread.name = name
            self._chat.post_notice(channel, type=RENAMED, content=name)
            self._gateway.emit_channel("THREAD_UPDATE", channel)

    def _require_allowed_name(self, name: str) -> None:
        word, code = self._faults().refused_word, self._faults().refusal_code
        if word and word.casefold() in name.casefold():
            raise Refusal(400, code, payloads.refused_name(code))

    def _add_member(self, channel: Channel, thread: Thread, who: str) -> None:
        user_id = BOT_ID if who == "@me" else int(who)
        if user_id not in thread.members:
            thread.members.add(user_id)
            self._chat.post_notice(channel, type=MEMBER_ADDED, mentions=[payloads.user(user_id)])

    def _set_archived(self, channel: Channel, archived: bool) -> None:
        if channel.thread and channel.thread.archived != archived:
            channel.thread.archived = archived
            self._gateway.emit_channel("THREAD_UPDATE", channel)

    def _acknowledge(self, interaction_id: int, sent: Json) -> Json:
        interaction = self._chat.interactions[interaction_id]
        if interaction.acknowledged_after is not None:
            raise Refusal(400, 40060)
        interaction.acknowledged_after = time.monotonic() - interaction.sent_at
        if interaction.acknowledged_after > ACKNOWLEDGE_WITHIN:
            raise Refusal(404, 10062)
        data = (sent.get("data") or {}) | {"files": sent.get("files")}
        kind, channel = sent["type"], interaction.channel
        if kind in (_REPLY, _THINKING):
            interaction.original = self._chat.post(channel, data)
            interaction.original["flags"] |= LOADING if kind == _THINKING else 0
        elif kind == _UPDATE:
            self._message("PATCH", channel, interaction.original, data)
        resource, shown = {"type": kind}, interaction.original
        if shown and kind in (_REPLY, _UPDATE):
            resource["message"] = _tell(interaction, shown)
        about = {"id": str(interaction_id), "type": 2, "response_message_id": shown and shown["id"]}
        return {"interaction": about, "resource": resource}

    def _webhook(
        self, method: str, interaction: Interaction, rest: list[str], sent: Json
    ) -> Json | None:
        after, channel = interaction.acknowledged_after, interaction.channel
        if after is None or after > ACKNOWLEDGE_WITHIN:
            raise Refusal(404, 10015)
        if time.monotonic() > interaction.sent_at + _TOKEN_LASTS:
            raise Refusal(401, 50027)
        original = interaction.original
        if rest:
            target = original if rest[1] == "@original" else interaction.follow_ups.get(rest[1])
            message = self._message(method, channel, target, sent)
            return _tell(interaction, message) if message and method == "PATCH" else message
        if original and original["flags"] & LOADING and self._chat.holds(channel, original):
            # The first follow-up takes the place of "thinking", and is as private as that was.
            message = self._chat.edit(channel, original, sent)
        else:
            message = self._chat.post(channel, sent)
        interaction.follow_ups[message["id"]] = message
        return _tell(interaction, message)


def _tell(interaction: Interaction, message: Json) -> Json:
    interaction.private = message if message["flags"] & EPHEMERAL else None
    interaction.answered.set()
    return message


def _require_active(channel: Channel) -> None:
    if channel.thread and channel.thread.archived:
        raise Refusal(400, 50083)
