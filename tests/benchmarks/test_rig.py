"""The real process over real sockets, on loopback."""

import asyncio
import sqlite3
import time
from contextlib import closing

from benchmarks.audit.audit import Audit
from benchmarks.audit.boards import doubled_boards, is_behind
from benchmarks.audit.leagues import LeagueAudit
from benchmarks.audit.nights import NightAudit
from benchmarks.audit.tables import rows
from benchmarks.crashes import crash
from benchmarks.people.club import Club, NightClub
from benchmarks.people.party import Party, mixed_parties, playing
from benchmarks.rig import payloads
from benchmarks.rig.chat import alt_text
from benchmarks.rig.launch import PUBLISH_FIRST
from benchmarks.rig.process import Bot, running
from benchmarks.rig.server import TOKEN, serve
from benchmarks.stock import idle, stock
from tests.benchmarks.waiting import until


async def test_kills_departures_and_a_restore_lose_double_stall_and_contradict_nothing():
    # Sooner than pytest's own timeout, which cannot say what was being awaited.
    async with asyncio.timeout(140):
        figures = await crash(kills=3, depart_every=3)
    assert figures["steps_checked"] > 30
    assert figures["undone_games"] > 0
    for club in (figures["league"], figures["night"]):
        assert club["results"] > 0
        assert [club[name] for name in ("opened_twice", "miscounted", "doubled", "stuck")] == [
            0
        ] * 4
    faults = ("lost", "doubled", "stuck", "contradictions", "doubled_boards", "reused_ids")
    assert {name: figures[name] for name in (*faults, "tracebacks") if figures[name]} == {}


async def test_a_bot_that_ends_by_itself_is_reported_with_its_log(tmp_path, capsys):
    async with serve() as discord, running(discord, tmp_path / "games.sqlite3") as bot:
        bot.process.kill()
        await bot._reader
    report = capsys.readouterr().err
    assert "ended by itself, with status -9" in report
    assert "Ready to play" in report


async def test_the_audit_notices_a_bot_that_publishes_before_it_commits(tmp_path):
    async with serve() as discord:
        party = Party(discord, discord.chat.add_channel(1 << 22, 1000), "woof")
        audit = Audit(tmp_path / "games.sqlite3", discord.chat, [party])
        faulty = running(discord, tmp_path / "games.sqlite3", **{PUBLISH_FIRST: "1"})
        async with faulty, playing([party]):
            await until(lambda: any(discord.chat.confirmed.values()))
        audit.check()
        assert audit.steps.lost


async def test_the_audit_notices_a_pairing_opened_twice_and_a_result_counted_twice(tmp_path):
    path = tmp_path / "games.sqlite3"
    async with serve() as discord:
        club = Club(discord, 1 << 22, 1000)
        audit = LeagueAudit(path, discord.chat, club)
        async with running(discord, path), playing([club]):
            await until(lambda: discord.chat.endings and rows(path, "SELECT 1 FROM records"))
    audit.check()
    assert audit.opened_twice | audit.miscounted == set()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(
            "UPDATE games SET details = (SELECT details FROM games WHERE id = 1) WHERE id = 2"
        )
        connection.execute(
            "UPDATE records SET record = json_set(CAST(record AS TEXT), '$.rated_games', 9)"
        )
    audit.check()
    assert any("has 2 games" in fault for fault in audit.opened_twice)
    assert any("The record of" in fault for fault in audit.miscounted)


async def test_sigterm_in_mid_play_ends_cleanly_and_the_audit_notices_an_unasked_move(tmp_path):
    async with serve() as discord:
        parties = mixed_parties(discord)
        audit = Audit(tmp_path / "games.sqlite3", discord.chat, parties)
        async with running(discord, tmp_path / "games.sqlite3") as bot, playing(parties):
            await until(lambda: any(party.asked for party in parties if party.kind == "life"))
            await until(lambda: sum(discord.chat.confirmed.values()) > 30)
            assert (await bot.stop(), bot.tracebacks) == (0, 0)
        audit.check()
        assert not audit.steps.lost
        assert audit.doubled() == 0
        for party in parties:
            party.asked.clear()
        assert audit.doubled() > 0


async def test_the_audit_notices_each_kind_of_contradiction_and_a_doubled_or_stale_board(tmp_path):
    database = tmp_path / "games.sqlite3"
    await stock(database, [game := next(idle([1]))])
    async with serve() as discord:
        channel = discord.chat.add_channel(game.guild_id, game.channel_id)
        party = Party(discord, channel, game.kind)
        party.press_every = 0.01
        async with running(discord, database):
            early = dict(await party.show_board())
            async with playing([party]):
                await until(lambda: discord.chat.endings)
    podium = discord.chat.endings[0]
    one, other = (payloads.user(person)["username"] for person in party.people)

    def swapped(text):
        return text.replace(one, "\0").replace(other, one).replace("\0", other)

    def found(ending):
        discord.chat.endings[:] = [ending]
        audit = Audit(database, discord.chat, [party])
        audit.check()
        return {part for _, part in audit.contradictions}

    assert found(podium) == set()
    assert found(podium | {"content": swapped(podium["content"])}) == {"text"}
    picture = {"description": swapped(alt_text(podium))}
    assert found(podium | {"attachments": [picture]}) == {"alt text"}
    assert found(podium | {"attachments": []}) == {"ending"}
    with closing(sqlite3.connect(database)) as connection, connection:
        stood_in = "'$.players[0].level', 'normal', '$.players[0].stand_in_moved', json('true')"
        details = f"CAST(json_set(CAST(details AS TEXT), {stood_in}) AS BLOB)"
        connection.execute(f"UPDATE games SET details = {details}")
    assert found(podium) == set()
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE results SET won = NOT won")
    assert found(podium) == {"results table"}

    assert doubled_boards(game.kind, [podium]) == 0
    assert doubled_boards(game.kind, [early, podium]) == 1
    retired = early | {"id": "1", "content": "Over", "components": []}
    assert doubled_boards(game.kind, [retired, retired]) == 1
    assert doubled_boards(game.kind, [retired, early, retired, podium], {early["id"]}) == 0
    assert is_behind(database, channel.id, early, undone=False)


async def test_two_shards_never_serve_the_same_game_or_timer(tmp_path):
    database, games = tmp_path / "games.sqlite3", list(idle(range(12)))
    await stock(database, games)
    with closing(sqlite3.connect(database)) as connection, connection:
        stored = "CAST(details AS TEXT)"
        began = f"{time.time()} - json_extract({stored}, '$.pace.remind_after')"
        due = f"json_set({stored}, '$.deadlines.remind', 1.0, '$.turn_clock.began', {began})"
        connection.execute(f"UPDATE games SET due_at = 1, details = CAST({due} AS BLOB)")
    async with serve() as discord:
        channels = [discord.chat.add_channel(game.guild_id, game.channel_id) for game in games]
        shard = [{"DISCORD_TOKEN": f"{TOKEN}{n}", "BARKADE_SHARD_IDS": str(n)} for n in range(2)]
        bots = [Bot(discord, database, {"BARKADE_SHARD_COUNT": "2", **own}) for own in shard]
        try:
            for bot in bots:
                await bot.start()
            await until(lambda: all(channel.messages for channel in channels))
            parties = [
                Party(discord, c, game.kind) for c, game in zip(channels, games, strict=True)
            ]
            assert all("still your turn" in channel.board["content"] for channel in channels)
            async with playing(parties[:2]):
                await until(lambda: all(party.log.moves for party in parties[:2]))
        finally:
            codes = [await bot.stop() for bot in bots]
        assert codes == [0, 0]
        for channel in channels:
            tokens = {call.token for call in discord.calls if call.channel_id == channel.id}
            assert tokens == {f"{TOKEN}{(channel.guild_id >> 22) % 2}"}
        assert [len(channel.messages) for channel in channels[2:]] == [1] * 10


async def test_the_audit_of_nights_notices_a_second_game_and_wrong_points(tmp_path):
    path = tmp_path / "games.sqlite3"
    async with serve() as discord:
        club = NightClub(discord, 1 << 22, 1000)
        audit = NightAudit(path, discord.chat, club)
        async with running(discord, path), playing([club]):
            await until(
                lambda: discord.chat.endings and rows(path, "SELECT 1 FROM games WHERE id = 3")
            )
    audit.check()
    assert audit.opened_twice | audit.miscounted == set()
    with closing(sqlite3.connect(path)) as connection, connection:
        ended = "SELECT details FROM games WHERE status = 'finished' LIMIT 1"
        connection.execute(f"UPDATE games SET details = ({ended})")
        connection.execute("UPDATE leagues SET details = replace(details, '\"placings', '\"lost')")
    audit.check()
    assert audit.opened_twice and audit.miscounted
