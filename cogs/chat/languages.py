"""Which language to speak to a server, and to a person."""

import discord

from language import DEFAULT_LANGUAGE, Words, language_for
from sessions.community.preferences import Preferences


class Languages:
    def __init__(self, bot: discord.Client, preferences: Preferences) -> None:
        self._bot = bot
        self._preferences = preferences

    async def server_words(self, guild_id: int) -> Words:
        """The language of everything public."""
        chosen = (await self._preferences.server(guild_id)).language
        guild = self._bot.get_guild(guild_id)
        locale = guild.preferred_locale.value if guild else DEFAULT_LANGUAGE
        return Words(language_for(chosen or locale))

    async def personal_words(self, interaction: discord.Interaction) -> Words:
        """The language of everything private."""
        chosen = (await self._preferences.person(interaction.user.id)).language
        return Words(language_for(chosen or interaction.locale.value))
