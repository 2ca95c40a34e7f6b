"""The real bot, with real SQLite and pictures, in one server of the simulated Discord."""

import copy
import sqlite3
from contextlib import asynccontextmanager, closing

import discord
import simcord
from simcord import actors
from simcord.backend import serializers
from simcord.backend.models.channel import Overwrite
from simcord.enums import CallbackType, InteractionType, OverwriteType
from simcord.results import to_discord_message

from bot import create_bot
from cogs.chat.posts import Action
from console.strict_access import check_access_as_documented, grant_only_the_invite
from sessions import turns

MINUTE, HOUR, DAY = 60, 3600, 86400


def controls(message):
    return [item for row in message.components for item in row.children]


def labels(message):
    return [item.label for item in controls(message) if isinstance(item, discord.Button)]


def options(message):
    return [option for item in controls(message) for option in getattr(item, "options", ())]


def control(message, name, argument=None):
    """The first control with this action, or None."""
    for item in controls(message):
        action = Action.parse(item.custom_id)
        if action.name == name and argument in (None, action.argument):
            return item
    return None


def alt(message):
    return message.attachments[0].description if message.attachments else ""


class World:
    def __init__(self, env, bot, path, message_content, more_games=()):
        self.env, self.bot, self.path = env, bot, path
        self.message_content, self.more_games = message_content, more_games
        # IDs count on within a millisecond; in a fresh one they are the same in every run.
        env.backend.advance_clock(1)
        check_access_as_documented(env.backend)
        self.people = {}
        self.guild = self.server("The Dog Park")
        self.channel = self.guild.create_text_channel("games")
        self.alex, self.billie, self.casey = map(self.person, ("Alex", "Billie", "Casey"))
        rights = discord.Permissions(manage_messages=True, manage_guild=True)
        self.moderators = self.guild.create_role("Moderators", permissions=rights)
        self.moderator = self.person("Morgan", roles=[self.moderators])
        self.seed, self.agrees = 7, True
        bot.services.tables.new_seed = lambda: self.seed

    def server(self, name):
        guild = self.env.create_guild(name)
        grant_only_the_invite(self.env.backend, guild.id)
        return guild

    def person(self, name, guild=None, **member):
        user = self.env.create_user(name.lower(), global_name=name)
        self.people[user.id] = (guild or self.guild).add_member(user, **member)
        return self.people[user.id]

    def private_thread(self, owner):
        kind = discord.ChannelType.private_thread.value
        made = self.env.backend.create_thread(self.channel.id, "secret", owner.id, type=kind)
        return next(thread for thread in self.channel.threads if thread.id == made.id)

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def restart(self, away=0, meanwhile=None, message_content=None):
        await self.bot.close()
        if meanwhile:
            meanwhile()
        await self.wait(away)
        if message_content is not None:
            self.message_content = message_content
        self.bot = create_bot(self.path, self.message_content, more_games=self.more_games)
        self.bot.services.tables.new_seed = lambda: self.seed
        await self.env.restart_bot(self.bot)

    def unheard(self, change, *arguments):
        """Something that happens in Discord without the bot being told."""
        backend = self.env.backend
        listening, backend.subscribers = backend.subscribers, []
        getattr(backend, change)(*arguments)
        backend.subscribers = listening

    def public(self, channel=None):
        """The bot's public messages, oldest first."""
        history = (channel or self.channel).history()
        return [m for m in history if m.author.bot and not m.flags.ephemeral]

    def board(self, channel=None):
        return self.public(channel)[-1]

    def fresh(self, message):
        channel = self.env.backend.messages[message.channel.id]
        return to_discord_message(self.env, channel[message.id])

    async def slash(self, person, command, channel=None, **given):
        """The last thing that the command was answered with."""
        answer = _answer(await person.slash(channel or self.channel, command, **given))
        return await self._agree(person, answer)

    async def _agree(self, person, answer):
        """Say yes to a table's question, unless the test wants to see it."""
        if self.agrees and answer and control(answer, "cancel"):
            return _answer(await person.click(answer, custom_id=controls(answer)[0].custom_id))
        return answer

    async def press(self, person, name, argument=None, on=None):
        on = on or self.board()
        button = control(on, name, argument)
        assert button, f"no {name} among {[item.custom_id for item in controls(on)]}"
        answer = _answer(await person.click(on, custom_id=button.custom_id))
        return await self._agree(person, answer)

    async def choose(self, person, value, on=None):
        on = on or self.board()
        menus = [m for m in controls(on) if value in (o.value for o in getattr(m, "options", ()))]
        assert menus, f"no {value} among {[option.value for option in options(on)]}"
        return _answer(await person.select(on, [value], custom_id=menus[0].custom_id))

    async def file_of(self, message):
        return self.env.backend.cdn.get(message.attachments[0].url)

    async def everything_in(self, message):
        """All that a reader could learn from a message."""
        files = [(each.filename, each.description) for each in message.attachments]
        picture = files and await self.file_of(message)
        return message.content, [row.to_dict() for row in message.components], files, picture

    def screen(self, message):
        """A message as it is now, for `press_old` after it has changed or gone."""
        stored = self.env.backend.get_message(message.channel.id, message.id)
        return message, copy.deepcopy(dict(serializers.message_payload(self.env.backend, stored)))

    async def press_old(self, person, screen, name, argument=None, channel=None):
        """A press from a client that has not caught up."""
        message, payload = screen
        data = {"custom_id": control(message, name, argument).custom_id, "component_type": 2}
        result = await actors._dispatch_actor_interaction(
            person,
            InteractionType.MESSAGE_COMPONENT,
            channel or self.channel,
            data,
            extra={"message": payload},
            source_message_id=message.id,
        )
        return _answer(result)

    async def session(self, game_id=None):
        game_id = game_id or self.sql("SELECT max(id) FROM games")[0][0]
        return await self.bot.services.store.load(game_id)

    async def arrange(self, state, game_id=None, channel=None, played=False):
        """Put a position in place of the latest game's, and show it."""
        tables = self.bot.services.tables
        with self.env.time_context():
            async with tables.change((await self.session(game_id)).id) as session:
                session.state = state
                session.table.step += 1
                for player in session.table.players:
                    player.moved |= played
                turns.restart_clocks(session)
        await self.slash(self.moderator, f"{session.table.kind} board", channel)

    async def seat(self, kind, *people, channel=None, **given):
        """A game between these people, begun through its lobby."""
        await self.slash(people[0], f"{kind} start", channel, **given)
        for person in people[1:]:
            await self.press(person, "join", on=self.board(channel))
        if kind == "woof":
            await self.press(people[0], "pat", on=self.board(channel))
        await self.press(people[0], "begin", on=self.board(channel))

    async def mover(self, game_id=None):
        session = await self.session(game_id)
        return self.people[session.table.players[session.to_move[0]].person.id]

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.path)) as connection, connection:
            return connection.execute(query, values).fetchall()

    def limited_calls(self):
        """Every call so far that counts against Discord's rate limit."""
        exempt = ("/interactions/", "/webhooks/")
        return [call for call in self.env.http_requests if not call.path.startswith(exempt)]

    def pinged(self, since=0):
        """Whom the posts since then were allowed to notify. An edit notifies nobody."""
        users = []
        for call in self.env.http_requests[since:]:
            body = call.json if isinstance(call.json, dict) else {}
            message = body.get("data") or body
            if message.get("content"):
                assert message["allowed_mentions"]["parse"] == []
                if call.method == "POST" and body.get("type") != CallbackType.UPDATE_MESSAGE:
                    users += map(int, message["allowed_mentions"].get("users", ()))
        return users

    async def deny(self, person=None, channel=None, **permissions):
        """Take these permissions from the bot, or a person; with none, give all back."""
        denied = discord.Permissions(**permissions).value
        overwrite = Overwrite((person or self.bot.user).id, OverwriteType.MEMBER, deny=denied)
        self.env.backend.set_overwrite((channel or self.channel).id, overwrite)
        await self.env.settle()


def _answer(result):
    assert result.acknowledged, "Discord would say that the interaction failed"
    try:
        last = result.followups[-1] if result.followups else result.response
    except simcord.BackendError:
        return None  # It was the board, which has since made way for a fresh one.
    return last and last.message


@asynccontextmanager
async def open_world(path, message_content=True, more_games=()):
    bot = create_bot(path, message_content, more_games=more_games)
    env = simcord.Env(bot, shard_count=1, settle_timeout=60)
    try:
        await env.start()
        world = World(env, bot, path, message_content, more_games)
        await env.settle()
        yield world
        env.raise_errors()
    finally:
        await env.shutdown()
        await env.bot.close()
