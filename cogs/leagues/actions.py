"""What people can do with a league or a night: open it, join, start, withdraw, and manage it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from itertools import count

import discord
from discord import ButtonStyle

from cogs.chat import access
from cogs.chat.channels import Channels
from cogs.chat.chatter import Chatter
from cogs.chat.clock import BotClock
from cogs.chat.languages import Languages
from cogs.chat.posts import Action, Button, Choice, Post, in_menus
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.chat.text import plain, split_message
from cogs.leagues.controls import LeagueAction, confirmed, league_id_of
from cogs.leagues.night_boards import boards_of
from cogs.leagues.post import LeaguePost
from cogs.leagues.runner import LeagueRunner
from cogs.tables.declaration import Games
from sessions.community.forgetting import require_not_forgotten
from sessions.community.preferences import Preferences
from sessions.errors import ChannelTaken, Refused
from sessions.leagues import changes, rounds
from sessions.leagues.games import overdue_entrants
from sessions.leagues.league import NIGHT, Entrant, League, Night, RoundFormat
from sessions.leagues.store import Check, Leagues, NoSuchLeague
from sessions.table import DAY, Pace
from sessions.tables import Tables

SIGNUP_FOR = 7 * DAY
#: With its last call, a move must take less time than an untouched game does to close.
MOST_DAYS = 14
LONGEST_NAME = 40


class LeagueActions:
    def __init__(
        self,
        bot: discord.Client,
        leagues: Leagues,
        tables: Tables,
        games: Games,
        runner: LeagueRunner,
        post: LeaguePost,
        channels: Channels,
        chatter: Chatter,
        languages: Languages,
        preferences: Preferences,
        clock: BotClock,
    ) -> None:
        self._bot = bot
        self._leagues = leagues
        self._tables = tables
        self._games = games
        self._runner = runner
        self._post = post
        self._channels = channels
        self._chatter = chatter
        self._languages = languages
        self._preferences = preferences
        self._clock = clock

    async def open(self, press: Press, kind: str, name: str | None, days: int | None) -> None:
        """Post a league's sign-up. If the channel has a league, post that one again."""
        league = await self._new(press, kind, SIGNUP_FOR)
        if name := _one_line(name or ""):
            league.name, league.named_by = name, press.person.id
        if days:
            league.pace = Pace("days", days * DAY // 2, days * DAY, league.pace.lobby_for)
        if existing := await self._add(press, league):
            await self._show_again(existing, press)
            raise Refused("league.taken")

    async def open_night(
        self, press: Press, plan: tuple[RoundFormat, ...], starts_at: float | None = None
    ) -> None:
        """Post a night's sign-up. If the channel has one, its organiser can change the time."""
        settings = await self._preferences.server(press.guild_id)
        league = await self._new(press, NIGHT, rounds.EXPIRES_AFTER)
        league.pace, league.night = settings.live, Night(plan, settings.tidy)
        if starts_at:
            changes.set_start_time(league, press.person.id, starts_at)
        if (existing := await self._add(press, league)) is None:
            return
        async with self._leagues.change(existing, _not_forgotten(press)) as league:
            in_signup, number = league.status == "signup", league.number_of(press.person.id)
            if moves := in_signup and number == 0 and starts_at:
                changes.set_start_time(league, press.person.id, moves)
            # Several people may press Play again.
            if joins := in_signup and number is None and not press.is_command:
                changes.join(league, press.person)
        await self._show_again(existing, press)
        if not (moves or joins):
            is_in = number is not None and not league.entrants[number].out
            raise Refused("night.taken_with_you" if is_in else "night.taken")

    @action(LeagueAction.AGAIN)
    async def repeat(self, press: Press) -> None:
        night = (await self._load(press)).night
        if night is None or any(each.kind not in self._games for each in night.plan):
            raise NoSuchLeague
        await self.open_night(press, night.plan)

    async def _new(self, press: Press, kind: str, signup_for: int) -> League:
        assert press.interaction is not None
        settings = await self._preferences.server(press.guild_id)
        here = self._bot.get_channel(press.channel_id)
        access.require_allowed(press, here, settings, self._bot)
        channel = access.thread_parent(here)
        if channel is None or channel.id != press.channel_id:
            raise Refused("night.needs_threads" if kind == NIGHT else "league.needs_threads")
        await access.require_permissions(press, channel, self._channels, new_thread=False)
        await self._tables.store.require_room(press.person.id, press.guild_id)
        return League(
            id=press.interaction.id,
            kind=kind,
            guild_id=press.guild_id,
            channel_id=channel.id,
            name=None,
            pace=settings.days,
            expires_at=self._clock.now() + signup_for,
            language=(await self._languages.public_words(press)).language,
            entrants=[Entrant(press.person)],
            lacks_permission=not access.may_use_threads(channel),
        )

    async def _add(self, press: Press, league: League) -> int | None:
        """Store and show it, or return the ID of the one that is in its way."""
        try:
            await self._leagues.add(league, _not_forgotten(press))
        except ChannelTaken:
            if existing := await self._leagues.open_in(
                press.guild_id, press.channel_id, league.kind
            ):
                return existing
            raise Refused(league.wording("taken")) from None
        await self._show(league.id, press)
        return None

    async def _show_again(self, league_id: int, press: Press) -> None:
        await self._leagues.redraw(league_id)
        await self._show(league_id, press)

    @action(LeagueAction.JOIN)
    async def join(self, press: Press) -> None:
        access.require_may_write(press, access.channel_of(press))
        await self._tables.store.require_room(press.person.id)
        async with self._change(press, _not_forgotten(press)) as league:
            changes.join(league, press.person)
        shown = (await self._leagues.load(league.id)).shown
        if league.status == "signup" and await self._chatter.dig_up(
            league.channel_id, shown.message_id
        ):
            await self._leagues.redraw(league.id)
        await self._show(league.id, press)
        if league.status == "playing":
            await press.tell(
                press.words("night.back" if league.is_in_last_round else "night.joined")
            )

    @action(LeagueAction.START)
    async def start(self, press: Press) -> None:
        channel = access.channel_of(press)
        await access.require_permissions(press, channel, self._channels, new_thread=True)
        async with self._change(press) as league:
            changes.require_may_start(league, press.person.id)
            changes.require_enough(league)
            # People who signed up for a time may not be there before it.
            planned = league.night and not confirmed(press) and league.night.starts_at
            if not (early := planned and planned > self._clock.now()):
                changes.start(league, press.person.id, self._tables.new_seed())
        if early:
            question = press.words("night.ask.start", when=f"<t:{int(planned or 0)}:R>")
            await _ask(press, question, LeagueAction.START(league.id, "yes"), "night.start_now")
            return
        if confirmed(press):
            await press.replace(press.words("night.done.start"))
        await self._show(league.id, press)

    @action(LeagueAction.LEAVE)
    async def leave(self, press: Press) -> None:
        async with self._change(press) as league:
            changes.require_in(league, press.person.id)
            asks = league.status == "playing" and not confirmed(press)
            if not asks:
                changes.withdraw(league, press.person.id)
        if asks:
            yes = LeagueAction.LEAVE(league.id, "yes")
            await _ask(
                press, press.words(league.wording("ask.withdraw")), yes, league.wording("withdraw")
            )
            return
        if confirmed(press):
            await press.replace(press.words(league.wording("done.withdraw")))
        await self._show(league.id, press)

    @action(LeagueAction.DESCRIBE)
    async def tell_in_words(self, press: Press) -> None:
        league = await self._load(press)
        told = boards_of(self._games, league, press.words).described(press.person.id)
        for part in split_message(told):
            await press.tell(part)

    @action(LeagueAction.MANAGE)
    async def manage(self, press: Press) -> None:
        league, words = await self._load(press), press.words
        _require_in_charge(league, press)
        people = [Choice(str(each.id), each.name, each.username) for each in league.remaining]
        remove, pages = LeagueAction.REMOVE(league.id), count()
        menus = in_menus(
            people, words("league.remove_whom"), lambda _: remove._replace(page=next(pages))
        )
        end = Button(
            LeagueAction.END(league.id), words(league.wording("end")), "🛑", ButtonStyle.danger
        )
        title = plain(league.name or words(league.title_key))
        await press.tell(Post(words("league.managing", league=title), rows=[*menus, [end]]))

    @action(LeagueAction.REMOVE)
    async def remove(self, press: Press) -> None:
        user_id = int(confirmed(press) or press.choice)
        overdue = await overdue_entrants(self._tables, await self._load(press))
        async with self._change(press) as league:
            _require_in_charge(league, press)
            if confirmed(press):
                changes.remove(league, user_id, press.person.id, overdue)
            else:
                changes.require_removable(league, user_id, press.person.id, overdue)
        mention = f"<@{user_id}>"
        if confirmed(press):
            await press.replace(press.words(league.wording("done.remove"), mention=mention))
            await self._show(league.id, press)
        else:
            question = press.words(league.wording(f"ask.remove_{league.status}"), mention=mention)
            if changes.plays(league, press.person.id) and user_id != press.person.id:
                question += " " + press.words("league.ask.remove_opponent")
            await _ask(press, question, LeagueAction.REMOVE(league.id, user_id), "league.remove")

    @action(LeagueAction.END)
    async def end(self, press: Press) -> None:
        async with self._change(press) as league:
            _require_in_charge(league, press)
            if confirmed(press):
                changes.close(league, "ended")
        if confirmed(press):
            # Its last post follows once its games have been let go.
            self._runner.advance(league.id)
            await press.replace(press.words(league.wording("done.end")))
        else:
            question = press.words(league.wording(f"ask.end_{league.status}"))
            await _ask(press, question, LeagueAction.END(league.id, "yes"), league.wording("end"))

    @action(LeagueAction.KEEP)
    async def keep(self, press: Press) -> None:
        await press.replace(press.words("league.done.nothing"))

    async def _load(self, press: Press) -> League:
        return _in_its_channel((await self._leagues.load(league_id_of(press))).league, press)

    @asynccontextmanager
    async def _change(self, press: Press, check: Check | None = None) -> AsyncIterator[League]:
        async with self._leagues.change(league_id_of(press), check) as league:
            yield _in_its_channel(league, press)

    async def _show(self, league_id: int, press: Press) -> None:
        if not press.on_private_message:
            await self._post.show(league_id, press)
        self._runner.advance(league_id)


def _in_its_channel(league: League, press: Press) -> League:
    if league.channel_id != press.channel_id:
        raise NoSuchLeague
    return league


def _not_forgotten(press: Press) -> Check:
    assert press.interaction is not None
    return partial(require_not_forgotten, acts={press.person.id: press.interaction.id})


def _require_in_charge(league: League, press: Press) -> None:
    changes.require_in_charge(league, press.person.id, moderator=press.permissions.manage_messages)


async def _ask(press: Press, question: str, yes: Action, label: str) -> None:
    row = [
        Button(yes, press.words(label), style=ButtonStyle.danger),
        Button(LeagueAction.KEEP(league_id_of(press)), press.words("league.keep")),
    ]
    await press.replace(Post(question, rows=[row]))


def _one_line(typed: str) -> str:
    printable = "".join(each if each.isprintable() else " " for each in typed)
    return " ".join(printable.split())[:LONGEST_NAME]
