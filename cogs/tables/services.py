"""What `bot.py` hands to a game's cog. The cog gives each of its parts only what that uses."""

from typing import Protocol

import discord

from cogs.chat.channels import Channels
from cogs.chat.chatter import Chatter
from cogs.chat.clock import Background, BotClock
from cogs.chat.delivery import Delivery
from cogs.chat.languages import Languages
from cogs.chat.router import Router
from cogs.chat.uptime import Uptime
from cogs.tables.declaration import SomeGame
from cogs.tables.extras import Extras
from cogs.tables.inbox import Inbox
from cogs.tables.publishing.publisher import Publisher
from cogs.tables.threads import Threads
from sessions.community.preferences import Preferences
from sessions.community.records import Records
from sessions.computers import Computers
from sessions.downtime import Downtime
from sessions.events import Events
from sessions.tables import Tables


class GameServices(Protocol):
    bot: discord.Client
    clock: BotClock
    uptime: Uptime
    downtime: Downtime
    background: Background
    events: Events
    channels: Channels
    chatter: Chatter
    delivery: Delivery
    languages: Languages
    router: Router
    tables: Tables
    publisher: Publisher
    threads: Threads
    inbox: Inbox
    preferences: Preferences
    extras: Extras
    records: Records
    computers: Computers

    def add_game(self, cog: SomeGame) -> None: ...
