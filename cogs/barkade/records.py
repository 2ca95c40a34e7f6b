"""`/barkade stats` and `/barkade leaderboard`."""

from dataclasses import replace
from functools import partial

import discord

from cogs.barkade.actions import BarkadeAction
from cogs.chat.languages import Languages
from cogs.chat.posts import Button, Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.chat.text import plain
from cogs.tables.declaration import Games
from language import Words
from rendering.leaderboards import Standing, leaderboard
from rendering.names import Name
from rendering.stats import GameRecord, stats_card
from sessions.community.records import Records
from sessions.errors import Refused
from sessions.table import Person


class RecordCards:
    def __init__(self, records: Records, games: Games, languages: Languages) -> None:
        self._records = records
        self._games = games
        self._languages = languages

    async def stats(self, press: Press, member: discord.User | None = None) -> None:
        words, own = press.words, member is None or member.id == press.person.id
        person = Person(member.id, member.display_name, member.name) if member else press.person
        card = await self._card(press.guild_id, person, words)
        if card is None:
            key = "records.none_own" if own else "records.none"
            await press.tell(words(key, name=plain(person.name)))
        else:
            await press.tell(replace(card, rows=[[_share_button("", words)]] if own else []))

    @action(BarkadeAction.LEADERBOARD)
    async def leaderboard(self, press: Press, kind: str | None = None) -> None:
        words = press.words
        kind = kind or press.argument or await self._first_ranked(press.guild_id)
        ranked = await standings(self._records, press.guild_id, kind, press.person.id)
        others = [
            Button(BarkadeAction.LEADERBOARD(other), cog.title(words), "🏆")
            for other, cog in self._games.items()
            if other != kind
        ]
        rows = [others, [_share_button(kind, words)] if ranked else []]
        await press.replace(replace(self._ranking(kind, ranked, words), rows=rows))

    @action(BarkadeAction.SHARE)
    async def share(self, press: Press) -> None:
        """Post a leaderboard, or one's own card, for the whole channel."""
        kind = press.argument
        words = await self._languages.server_words(press.guild_id)
        post = await self._card(press.guild_id, press.person, words)
        if kind:
            ranked = await standings(self._records, press.guild_id, kind, user_id=0)
            post = self._ranking(kind, ranked, words)
        if post is None:
            raise Refused("records.none_own")
        await press.tell(post, in_public=True)

    async def _card(self, guild_id: int, person: Person, words: Words) -> Post | None:
        games = [
            replace(await game_record(self._records, guild_id, kind, person.id), look=game.look)
            for kind, game in self._games.items()
        ]
        picture = partial(stats_card, Name(person.name, person.username), games, words)
        card = Post(words("records.card", name=plain(person.name)), picture)
        return card if any(record.games for record in games) else None

    def _ranking(self, kind: str, ranked: list[Standing], words: Words) -> Post:
        key = "records.leaderboard" if ranked else "records.no_leaderboard"
        line = words(key, game=self._games[kind].title(words), command=kind)
        return Post(line, partial(leaderboard, kind, ranked, words, self._games[kind].look))

    async def _first_ranked(self, guild_id: int) -> str:
        records, kinds = self._records, list(self._games)
        ranked = [kind for kind in kinds if await records.leaderboard(guild_id, kind, user_id=0)]
        return (ranked or kinds)[0]


def _share_button(kind: str, words: Words) -> Button:
    return Button(BarkadeAction.SHARE(kind), words("records.share"), "📣")


async def game_record(records: Records, guild_id: int, kind: str, user_id: int) -> GameRecord:
    record = await records.of(guild_id, kind, user_id)
    if record is None:
        return GameRecord(kind)
    ratings = await records.ratings(guild_id, kind, user_id)
    return GameRecord(
        kind,
        record.games,
        record.wins,
        ratings,
        record.best_millis,
        record.median_millis,
        record.mistakes,
    )


async def standings(records: Records, guild_id: int, kind: str, user_id: int) -> list[Standing]:
    return [
        Standing(
            rank,
            Name(record.person.name, record.person.username),
            record.rating or 0,
            record.rated_wins,
            record.rated_games,
            you=record.person.id == user_id,
        )
        for rank, record in await records.leaderboard(guild_id, kind, user_id)
    ]
