"""`/barkade stats` and `/barkade leaderboard`."""

from functools import partial

import discord

from cogs.common.posts import Action, Button, Post
from cogs.common.press import Press
from cogs.common.router import action
from cogs.common.services import Services
from cogs.common.text import plain
from rendering.leaderboards import Standing, leaderboard
from rendering.names import Name
from rendering.stats import GameRecord, stats_card
from sessions.records import Records


class RecordCards:
    def __init__(self, services: Services) -> None:
        self._services = services

    async def stats(self, press: Press, member: discord.User | None = None) -> None:
        words, user_id = press.words, member.id if member else press.person.id
        name = Name(press.person.name, press.person.username)
        if member:
            name = Name(member.display_name, member.name)
        games = [
            await game_record(self._services.records, press.guild_id, kind, user_id)
            for kind in self._services.games
        ]
        if any(record.games for record in games):
            line = words("records.card", name=plain(name.display))
            await press.tell(Post(line, partial(stats_card, name, games, words)))
        else:
            key = "records.none_own" if user_id == press.person.id else "records.none"
            await press.tell(words(key, name=plain(name.display)))

    @action("leaderboard")
    async def leaderboard(self, press: Press, kind: str | None = None) -> None:
        """With no game named, the first one that has a ranking."""
        services, words = self._services, press.words
        kinds = [kind or press.argument] if kind or press.argument else list(services.games)
        kind, ranked = kinds[0], list[Standing]()
        for each in kinds:
            if ranked := await standings(services.records, press.guild_id, each, press.person.id):
                kind = each
                break
        others = [
            Button(Action("barkade", "leaderboard", argument=other), cog.title(words), "🏆")
            for other, cog in services.games.items()
            if other != kind
        ]
        key = "records.leaderboard" if ranked else "records.no_leaderboard"
        line = words(key, game=services.games[kind].title(words), command=kind)
        await press.replace(Post(line, partial(leaderboard, kind, ranked, words), [others]))


async def game_record(records: Records, guild_id: int, kind: str, user_id: int) -> GameRecord:
    record = await records.of(guild_id, kind, user_id)
    if record is None:
        return GameRecord(kind)
    ratings = await records.ratings(guild_id, kind, user_id)
    return GameRecord(
        kind, record.games, record.wins, ratings, record.best_millis, record.median_millis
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
