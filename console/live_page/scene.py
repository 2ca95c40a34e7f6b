"""The people, channels and messages of the simulated server, by their IDs."""

from collections.abc import Sequence
from dataclasses import dataclass

import discord
from simcord import ChannelHandle, Env, MemberActor

from console.live_page.refusal import Refusal


def name_of(person: MemberActor) -> str:
    return person.user.global_name or person.name


@dataclass(frozen=True)
class Scene:
    env: Env
    home: ChannelHandle
    people: Sequence[MemberActor]
    others: Sequence[ChannelHandle] = ()

    @property
    def channels(self) -> list[ChannelHandle]:
        places = [self.home, *self.others]
        return [*places, *(thread for place in places for thread in place.threads)]

    def person(self, person_id: int) -> MemberActor:
        for person in self.people:
            if person.id == person_id:
                return person
        raise Refusal("no_person")

    def channel(self, channel_id: int) -> ChannelHandle:
        for channel in self.channels:
            if channel.id == channel_id:
                return channel
        raise Refusal("no_channel")

    def message(self, viewer_id: int, channel_id: int, message_id: int) -> discord.Message:
        for message in self.channel(channel_id).history(viewer=self.person(viewer_id)):
            if message.id == message_id:
                return message
        raise Refusal("gone")

    def users(self) -> dict[int, str]:
        """The names of all who can be mentioned, by ID."""
        users = {person.id: name_of(person) for person in self.people}
        if bot := self.env.bot.user:
            users[bot.id] = bot.display_name
        return users

    def names(self) -> dict[str, str]:
        """What each mention stands for: `@123` is `@Alex`, and `#456` is `#games`."""
        names = {f"@{user_id}": f"@{name}" for user_id, name in self.users().items()}
        return names | {f"#{channel.id}": f"#{channel.name}" for channel in self.channels}
