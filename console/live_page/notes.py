"""What a Discord client would know, and simcord's messages do not tell."""

from dataclasses import dataclass, field

import discord

from console.live_page.requests import Say


@dataclass
class Notes:
    #: Grows with each change that the bot's requests do not reveal.
    changes: int = 0
    #: Typed messages that wait for the bot to be free, and the nonces of all ever accepted.
    waiting: list[Say] = field(default_factory=list)
    nonces: dict[str, None] = field(default_factory=dict)
    #: Message, emoji and person.
    reactions: set[tuple[int, str, int]] = field(default_factory=set)
    dismissed: set[int] = field(default_factory=set)
    #: The name of the command, by the ID of its interaction.
    commands: dict[int, str] = field(default_factory=dict)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.application_command and interaction.command:
            self.commands[interaction.id] = interaction.command.qualified_name
            self.changes += 1
