"""`/barkade stats` and `/barkade leaderboard`."""

from dataclasses import replace
from functools import partial

import discord
from cachetools import TTLCache
from discord import ButtonStyle

from cogs.barkade.actions import BarkadeAction
from cogs.chat.access import Sight, channel_of, require_may_write
from cogs.chat.clock import BotClock
from cogs.chat.languages import Languages
from cogs.chat.posts import Button, Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.chat.text import plain
from cogs.tables.declaration import Games
from cogs.tables.extras import Extras
from language import Words
from rendering.leaderboards import Standing, leaderboard
from rendering.names import Name
from rendering.stats import GameRecord, stats_card
from sessions.community.records import Records
from sessions.community.seasons import FORMER_PLAYER
from sessions.errors import Refused
from sessions.leagues.league import NIGHT
from sessions.table import MINUTE, Person


class RecordCards:
    def __init__(
        self,
        records: Records,
        games: Games,
        languages: Languages,
        clock: BotClock,
        extras: Extras,
        sight: Sight,
    ) -> None:
        self._clock = clock
        self._extras = extras
        self._sight = sight
        self._records = records
        self._games = games
        self._languages = languages
        #: The private message and game of each recent share, so that a double press posts once.
        self._shown: TTLCache[object, bool] = TTLCache(1024, MINUTE, clock.now)

    async def stats(self, press: Press, member: discord.User | None = None) -> None:
        words, own = press.words, member is None or member.id == press.person.id
        person = Person(member.id, member.display_name, member.name) if member else press.person
        card = await self._card(press, person, words)
        if card is None:
            key = "records.none_own" if own else "records.none"
            await press.tell(words(key, name=plain(person.name)))
        else:
            row = [_share_button("", words)] if own else []
            if _moderates(press):
                remove = BarkadeAction.REMOVE_RECORD(str(person.id))
                row.append(Button(remove, words("records.remove"), "🗑️"))
            await press.tell(replace(card, rows=[row]))

    @action(BarkadeAction.REMOVE_RECORD)
    async def remove_record(self, press: Press) -> None:
        user_id, _, sure = press.argument.partition("!")
        words, mention = press.words, f"<@{int(user_id)}>"
        _require_moderator(press)
        if sure:
            await self._records.remove(press.guild_id, int(user_id))
            await press.replace(words("records.removed", mention=mention))
        else:
            yes = Button(
                BarkadeAction.REMOVE_RECORD(f"{user_id}!sure"),
                words("records.remove"),
                "🗑️",
                ButtonStyle.danger,
            )
            no = Button(BarkadeAction.KEEP(), words("forget.no"))
            await press.replace(
                Post(words("records.remove_question", mention=mention), rows=[[yes, no]])
            )

    @action(BarkadeAction.NEW_SEASON)
    async def begin_season(self, press: Press) -> None:
        kind, _, asked_at = press.argument.partition("!")
        words, now = press.words, self._clock.now()
        _require_moderator(press)
        if asked_at:
            await self._records.begin_season(press.guild_id, kind, now, float(asked_at))
            post = await self._leaderboard(press, kind)
            await press.replace(replace(post, text=f"{words('records.season_done')}\n{post.text}"))
        else:
            yes = Button(
                BarkadeAction.NEW_SEASON(f"{kind}!{now!r}"),
                words("records.new_season"),
                "🌱",
                ButtonStyle.danger,
            )
            no = Button(BarkadeAction.LEADERBOARD(kind), words("guide.back"), "◀️")
            question = words("records.season_question", game=self._games[kind].title(words))
            await press.replace(Post(question, rows=[[yes, no]]))

    @action(BarkadeAction.LAST_SEASON)
    async def last_season(self, press: Press) -> None:
        kind, words = press.argument, press.words
        ranked = await standings(
            self._records, press.guild_id, kind, press.person.id, last_season=True
        )
        ended = await self._records.last_season_ended(press.guild_id, kind)
        if ended is None:
            await self.leaderboard(press, kind)
            return
        line = words(
            "records.last_season_of",
            game=self._games[kind].title(words),
            when=f"<t:{int(ended)}:D>",
        )
        if any(row.provisional for row in ranked):
            line += f"\n-# {words('records.provisional')}"
        back = Button(BarkadeAction.LEADERBOARD(kind), words("guide.back"), "◀️")
        await press.replace(replace(self._ranking(kind, ranked, words), text=line, rows=[[back]]))

    @action(BarkadeAction.LEADERBOARD)
    async def leaderboard(self, press: Press, kind: str | None = None) -> None:
        kind = kind or press.argument or await self._first_shown(press.guild_id)
        await press.replace(await self._leaderboard(press, kind))

    async def _leaderboard(self, press: Press, kind: str) -> Post:
        words = press.words
        ranked = await standings(self._records, press.guild_id, kind, press.person.id)
        others = [
            Button(BarkadeAction.LEADERBOARD(other), cog.title(words), "🏆")
            for other, cog in self._games.items()
            if other != kind
        ]
        row = [_share_button(kind, words)] if ranked else []
        if since := await self._records.last_season_ended(press.guild_id, kind):
            row.append(Button(BarkadeAction.LAST_SEASON(kind), words("records.last_season"), "📜"))
        if ranked and _moderates(press):
            row.append(Button(BarkadeAction.NEW_SEASON(kind), words("records.new_season"), "🌱"))
        return replace(self._ranking(kind, ranked, words, since), rows=[others, row])

    @action(BarkadeAction.SHARE)
    async def share(self, press: Press) -> None:
        """Post a leaderboard, or one's own card, for the whole channel."""
        kind = press.argument
        require_may_write(press, channel_of(press))
        words = await self._languages.public_words(press)
        post = await self._card(press, press.person, words, in_public=True)
        if kind:
            ranked = await standings(self._records, press.guild_id, kind, user_id=0)
            since = await self._records.last_season_ended(press.guild_id, kind)
            post = self._ranking(kind, ranked, words, since)
        if post is None:
            raise Refused("records.none_own")
        pressed = press.message and press.message.id, kind
        if pressed in self._shown:
            raise Refused("records.shown_already")
        self._shown[pressed] = True
        if not await press.tell(post, in_public=True):
            self._shown.pop(pressed, None)

    async def _titles(
        self, press: Press, kind: str, user_id: int, in_public: bool
    ) -> list[str | None]:
        """Nobody can say who might have seen a deleted channel, so its title loses its name."""
        guild, names = press.interaction and press.interaction.guild, list[str | None]()
        for name, channel_id in await self._records.titles(press.guild_id, kind, user_id):
            if await self._sight.can_see(press, channel_id, in_public=in_public, may_ask=False):
                names.append(name)
            elif guild and not guild.unavailable and guild.get_channel(channel_id) is None:
                names.append(None)
        return names

    async def _card(
        self, press: Press, person: Person, words: Words, *, in_public: bool = False
    ) -> Post | None:
        own = person.id == press.person.id
        games = [
            replace(
                await game_record(self._records, press.guild_id, kind, person.id),
                look=game.look,
                titles=await self._titles(press, kind, person.id, in_public),
            )
            for kind, game in self._games.items()
        ]
        # A tally spans all servers, so only its owner shows it.
        found = [await tally(person.id, words) for tally in self._extras.tallies if own]
        tallies = [*filter(None, found)]
        nights = len(await self._titles(press, NIGHT, person.id, in_public))
        name = Name(person.name, person.username)
        picture = partial(stats_card, name, games, words, tallies, nights)
        line = words("records.card", name=plain(person.name))
        if any(record.ratings and record.provisional for record in games):
            line += f"\n-# {words('records.provisional')}"
        card = Post(line, picture)
        return card if tallies or any(record.played for record in games) else None

    def _ranking(
        self, kind: str, ranked: list[Standing], words: Words, since: float | None = None
    ) -> Post:
        """`since` is when this season began, unless it is the first."""
        game = self._games[kind]
        key = "leaderboard" if ranked else "no_leaderboard_again" if since else "no_leaderboard"
        when = f"<t:{int(since or 0)}:D>"
        line = words(f"records.{key}", game=game.title(words), command=kind, when=when)
        if ranked and since:
            line += " " + words("records.season_since", when=when)
        return Post(line, partial(leaderboard, kind, ranked, words, game.look, bool(since)))

    async def _first_shown(self, guild_id: int) -> str:
        """A game with ratings, or else with a past season, or else one that has been played."""
        records = self._records
        for has in (
            partial(records.leaderboard, user_id=0),
            records.last_season_ended,
            records.played,
        ):
            for kind in self._games:
                if await has(guild_id, kind):
                    return kind
        return next(iter(self._games))


def _moderates(press: Press) -> bool:
    return press.permissions.manage_messages or press.permissions.manage_guild


def _require_moderator(press: Press) -> None:
    if not _moderates(press):
        raise Refused("records.not_allowed")


def _share_button(kind: str, words: Words) -> Button:
    return Button(BarkadeAction.SHARE(kind), words("records.share"), "📣")


def _name(person: Person) -> Name | None:
    return None if person.id == FORMER_PLAYER else Name(person.name, person.username)


async def game_record(records: Records, guild_id: int, kind: str, user_id: int) -> GameRecord:
    """Without titles, which depend on who looks."""
    record = await records.of(guild_id, kind, user_id)
    if record is None:
        return GameRecord(kind)
    ratings = await records.ratings(guild_id, kind, user_id, record.earlier_games)
    return GameRecord(
        kind,
        record.games - record.time_trials,
        record.wins,
        ratings,
        record.best_millis,
        record.median_millis,
        record.mistakes,
        later_season=bool(record.earlier_games),
        provisional=not record.established,
        time_trials=record.time_trials,
    )


async def standings(
    records: Records, guild_id: int, kind: str, user_id: int, *, last_season: bool = False
) -> list[Standing]:
    return [
        Standing(
            rank,
            _name(record.person),
            record.rating or 0,
            record.rated_wins,
            record.rated_games,
            you=record.person.id == user_id,
            provisional=not record.established,
        )
        for rank, record in await records.leaderboard(
            guild_id, kind, user_id, last_season=last_season
        )
    ]
