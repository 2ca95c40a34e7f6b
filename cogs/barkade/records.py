"""`/barkade stats` and `/barkade leaderboard`."""

from dataclasses import replace
from functools import partial

import discord

from cogs.common.posts import Action, Button, Post
from cogs.common.press import Press
from cogs.common.router import action
from cogs.common.services import Services
from cogs.common.text import plain
from language import Words
from rendering.leaderboards import Standing, leaderboard
from rendering.names import Name
from rendering.stats import GameRecord, stats_card
from sessions.errors import Refused
from sessions.records import Records
from sessions.table import Person


class RecordCards:
    def __init__(self, services: Services) -> None:
        self._services = services

    async def stats(self, press: Press, member: discord.User | None = None) -> None:
        words, own = press.words, member is None or member.id == press.person.id
        person = Person(member.id, member.display_name, member.name) if member else press.person
        card = await self._card(press.guild_id, person, words)
        if card is None:
            key = "records.none_own" if own else "records.none"
            await press.tell(words(key, name=plain(person.name)))
        else:
            await press.tell(replace(card, rows=[[_share_button("", words)]] if own else []))

    @action("leaderboard")
    async def leaderboard(self, press: Press, kind: str | None = None) -> None:
        services, words = self._services, press.words
        kind = kind or press.argument or await self._first_ranked(press.guild_id)
        ranked = await standings(services.records, press.guild_id, kind, press.person.id)
        others = [
            Button(Action("barkade", "leaderboard", argument=other), cog.title(words), "🏆")
            for other, cog in services.games.items()
            if other != kind
        ]
        rows = [others, [_share_button(kind, words)] if ranked else []]
        await press.replace(replace(self._ranking(kind, ranked, words), rows=rows))

    @action("share")
    async def share(self, press: Press) -> None:
        """Post a leaderboard, or one's own card, for the whole channel."""
        services, kind = self._services, press.argument
        words = await services.server_words(press.guild_id)
        post = await self._card(press.guild_id, press.person, words)
        if kind:
            ranked = await standings(services.records, press.guild_id, kind, user_id=0)
            post = self._ranking(kind, ranked, words)
        if post is None:
            raise Refused("records.none_own")
        await press.tell(post, in_public=True)

    async def _card(self, guild_id: int, person: Person, words: Words) -> Post | None:
        services = self._services
        games = [
            await game_record(services.records, guild_id, k, person.id) for k in services.games
        ]
        picture = partial(stats_card, Name(person.name, person.username), games, words)
        card = Post(words("records.card", name=plain(person.name)), picture)
        return card if any(record.games for record in games) else None

    def _ranking(self, kind: str, ranked: list[Standing], words: Words) -> Post:
        key = "records.leaderboard" if ranked else "records.no_leaderboard"
        line = words(key, game=self._services.games[kind].title(words), command=kind)
        return Post(line, partial(leaderboard, kind, ranked, words))

    async def _first_ranked(self, guild_id: int) -> str:
        records, kinds = self._services.records, list(self._services.games)
        ranked = [kind for kind in kinds if await records.leaderboard(guild_id, kind, user_id=0)]
        return (ranked or kinds)[0]


def _share_button(kind: str, words: Words) -> Button:
    return Button(Action("barkade", "share", argument=kind), words("records.share"), "📣")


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
