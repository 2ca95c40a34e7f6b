"""Everything that the page shows: what it reads once, and what changes."""

from itertools import islice

from simcord import ChannelHandle, MemberActor

from console.live_page.actions import EMOJI, MESSAGE_LIMIT
from console.live_page.controls import Json, describe_control, rows_of
from console.live_page.messages import Messages
from console.live_page.notes import Notes
from console.live_page.pictures import Pictures
from console.live_page.scene import Scene, name_of
from console.live_page.slash.commands import Commands
from language import DEFAULT_LANGUAGE, Words, catalog

_PAGE_WORDS = "demo.page."
_RECENT_NONCES = 200


class State:
    def __init__(self, scene: Scene, commands: Commands, notes: Notes, words: Words) -> None:
        self.pictures = Pictures()
        self._scene = scene
        self._commands = commands
        self._notes = notes
        self._words = words
        self._messages = Messages(scene, notes, self.pictures, words)

    @property
    def revision(self) -> int:
        """The same for as long as nothing has changed."""
        return len(self._scene.env.http_requests) + self._notes.changes

    def setup(self) -> Json:
        scene, language = self._scene, self._words.language
        wording = {**catalog(DEFAULT_LANGUAGE), **catalog(language)}
        return {
            "language": language,
            "words": {
                key.removeprefix(_PAGE_WORDS): text
                for key, text in wording.items()
                if key.startswith(_PAGE_WORDS)
            },
            "server": scene.people[0].guild.name,
            "home": str(scene.home.id),
            "people": [self._person(person) for person in scene.people],
            "mentions": [*scene.users().values()],
            "games": self._games(),
            "emoji": EMOJI,
            "message_limit": MESSAGE_LIMIT,
        }

    async def seen_by(self, viewer: MemberActor, channel: ChannelHandle) -> Json:
        usable = viewer.available_commands(channel)
        return {
            "revision": self.revision,
            "now": self._scene.env.now().timestamp(),
            "channels": [self._channel(each) for each in self._scene.channels],
            "commands": [
                {
                    "name": name,
                    "about": command.description,
                    "needs": [
                        option.name for option in command.options.values() if option.required
                    ],
                }
                for name, command in self._commands.all.items()
                if name in usable
            ],
            "accepted": list(islice(reversed(self._notes.nonces), _RECENT_NONCES)),
            "messages": await self._messages.seen_by(viewer, channel),
        }

    def _person(self, person: MemberActor) -> Json:
        moderates = False
        if member := person.member:
            moderates = member.guild_permissions.manage_messages
        return {"id": str(person.id), "name": name_of(person), "moderator": moderates}

    def _channel(self, channel: ChannelHandle) -> Json:
        cached = self._scene.env.bot.get_channel(channel.id)
        return {
            "id": str(channel.id),
            "name": channel.name,
            "thread": channel.is_thread,
            "topic": getattr(cached, "topic", None) or "",
            "newest": str(getattr(cached, "last_message_id", None) or 0),
        }

    def _games(self) -> Json | None:
        """The welcome's buttons, which the page keeps at hand after it has scrolled away."""
        for welcome in self._scene.home.history()[:1]:
            for row in rows_of(welcome)[:1]:
                buttons = [describe_control(control, self._scene) for control in row]
                return {"message": str(welcome.id), "buttons": buttons}
        return None
