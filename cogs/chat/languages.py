"""Which language to speak to a server, and to a person."""

import discord

from cogs.chat.press import Press
from language import DEFAULT_LANGUAGE, Words, language_for
from sessions.community.preferences import Preferences


class Languages:
    def __init__(self, bot: discord.Client, preferences: Preferences) -> None:
        self._bot = bot
        self._preferences = preferences

    async def server_words(self, guild_id: int, starter: str | None = None) -> Words:
        """The language of everything public: the server's, or else that of the `starter`."""
        chosen = (await self._preferences.server(guild_id)).language
        guild = self._bot.get_guild(guild_id)
        own = language_for(guild.preferred_locale.value) if guild else DEFAULT_LANGUAGE
        # Only Community servers can set a locale. All others report English, which says nothing.
        return Words(language_for(chosen or (starter if own == DEFAULT_LANGUAGE else None) or own))

    async def public_words(self, press: Press) -> Words:
        """The language of something public that this press begins."""
        return await self.server_words(press.guild_id, press.words.language)

    async def personal_words(self, interaction: discord.Interaction) -> Words:
        """The language of everything private."""
        chosen = (await self._preferences.person(interaction.user.id)).language
        return Words(language_for(chosen or interaction.locale.value))
