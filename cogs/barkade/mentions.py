"""Pointing whoever mentions the bot to `/barkade help`.

Discord sends the text of a message that mentions the bot even without Message Content.
"""

import re

import discord
from discord.ext import commands

from cogs.chat.access import lacking, needed_to_post
from cogs.chat.budget import Priority
from cogs.chat.channels import Channels
from cogs.chat.clock import BotClock
from cogs.chat.languages import Languages
from cogs.chat.posts import Post
from cogs.chat.shares import Allowance, Rate, working_for
from games.folding import fold
from language import Words
from language.words import languages
from sessions.table import MINUTE

_IN_A_CHANNEL, _FOR_A_PERSON, _IN_A_SERVER = Rate(1, MINUTE), Rate(2, 10 * MINUTE), Rate(5, MINUTE)
_MENTION = re.compile(r"<@[!&]?([0-9]+)>|@everyone|@here")


class Mentions(commands.Cog):
    def __init__(self, channels: Channels, languages: Languages, clock: BotClock) -> None:
        self._channels = channels
        self._languages = languages
        self._clock = clock
        self._shares = [Allowance(rate) for rate in (_IN_A_CHANNEL, _FOR_A_PERSON, _IN_A_SERVER)]

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        guild, channel, author = message.guild, message.channel, message.author
        if guild is None or "<@" not in message.content or not _asks_for_help(message, guild):
            return
        if lacking(needed_to_post(channel), channel):
            return
        now = self._clock.now()
        shares = [*zip(self._shares, (channel.id, author.id, guild.id), strict=True)]
        if any(share.next_at(key, now) > now for share, key in shares):
            return
        for share, key in shares:
            share.take(key, now)
        words = await self._languages.server_words(guild.id)
        with working_for(guild.id, author.id):
            await self._channels.notify(channel.id, Post(words("help.pointer")), Priority.REMINDER)


def _asks_for_help(message: discord.Message, guild: discord.Guild) -> bool:
    """A mention of the bot and nobody else: bare, or with a word for help.

    Neither is ever an answer in a race, which consists of answers alone.
    """
    if message.author.bot or message.webhook_id or message.type != discord.MessageType.default:
        return False
    # Discord offers the bot's role under the same name.
    own = {str(each.id) for each in (guild.me, guild.self_role) if each}
    mentioned = set(_MENTION.findall(message.content))
    if message.reference or not mentioned or not mentioned <= own:
        return False
    rest = _MENTION.sub(" ", message.content)
    asking = {word for code in languages() for word in fold(Words(code)("help.asked_with"))}
    return not rest.strip(" \n?!.,:") or not asking.isdisjoint(fold(rest))
