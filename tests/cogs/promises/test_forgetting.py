"""When the bot says "forgotten", no row holds the person, and soon no byte does."""

import asyncio
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import msgspec
import pytest

from benchmarks.stock import Stored, stock
from cogs.meow import referee
from games.rules import IllegalMove
from sessions import lobby, stopping, turns
from sessions.community.forgetting import forget
from sessions.errors import Refused
from sessions.session import Session
from sessions.table import PACES, Options, Person, Player, Table
from tests.cogs.racing import next_card, right_answer, win_card, wrong_answer
from tests.cogs.world import HOUR

FORMAT_2 = Path(__file__).resolve().parents[2] / "fixtures" / "format-2.sqlite3"


def traces(user_id, name):
    return [b"%d" % user_id, user_id.to_bytes(8), name.encode()]


def in_rows(world):
    tables = world.sql("SELECT name FROM sqlite_schema WHERE type = 'table'")
    return repr([world.sql(f"SELECT * FROM {name}") for (name,) in tables]).encode()


def in_files(world):
    paths = (world.path.with_name(world.path.name + ending) for ending in ("", "-wal", "-shm"))
    return b"".join(path.read_bytes() for path in paths if path.exists())


async def forget_me(world, person):
    answer = await world.press(person, "forget", on=await world.slash(person, "barkade forget-me"))
    assert "has forgotten you" in answer.content


def forgetting(world, user_id):
    services = world.bot.services
    return forget(
        services.tables, user_id, lambda s, id_: services.games[s.table.kind].leave_table(s, id_)
    )


async def open_table(services, people, channel_id, stream):
    kind = stream.choice(["woof", "woof", "life"])
    table = Table(
        kind=kind,
        guild_id=1 << 22,
        channel_id=channel_id,
        created_at=0,
        host_id=people[0].id,
        options=Options(),
        pace=PACES["days"],
        fewest=2,
        most=6,
        players=[Player(each) for each in people],
    )
    session = Session(services.games[kind].game, table, services.clock.now())
    lobby.open_lobby(session)
    if stream.random() < 0.8:
        services.games[kind].begin(session)
    await services.tables.create(session)
    return session.id


def any_change(game, session, stream):
    table = session.table
    people = [player.person.id for player in table.players if player.person]
    who, what = stream.choice(people or [0]), stream.randrange(7)
    if what == 0:
        game.leave_table(session, who)
    elif what == 1:
        stopping.ask_to_stop(session, who, moderator=False)
    elif table.status == "lobby":
        lobby.claim_first_turn(session, who)
        lobby.require_ready(session, who)
        game.begin(session)
    elif what == 2:
        turns.take_back(session, who)
    elif what == 3:
        session.require_playing()
        for player in table.players:
            player.moved = True
        session.finish_by_walkover(session.seat_of(who))
    else:
        seat = turns.mover(session)
        turns.play(
            session, seat, [stream.choice(session.game.legal_moves(session.state, seat))], 9e9
        )


@pytest.mark.parametrize("seed", range(3))
async def test_forgetting_overlapped_with_every_other_change_leaves_nothing(world, seed):
    services, stream = world.bot.services, Random(seed)
    people = [Person(10**17 + n * 7919, f"Name{n:02}x", f"user{n:02}x") for n in range(12)]
    going, staying = people[:8], people[8:]
    games = [await open_table(services, stream.sample(people, 3), n, stream) for n in range(40)]

    async def jostle():
        for _ in range(stream.randrange(200)):
            await asyncio.sleep(0)

    async def change(game_id):
        for _ in range(4):
            await jostle()
            with suppress(Refused, IllegalMove):
                async with services.tables.change(game_id) as session:
                    await jostle()
                    any_change(services.games[session.table.kind], session, stream)

    async def new_seasons():
        for _ in range(20):
            await jostle()
            with suppress(Refused):
                await services.records.begin_season(1 << 22, "woof", 1, 2)

    async def go(person):
        await jostle()
        await forgetting(world, person.id)
        assert b"%d" % person.id not in in_rows(world)

    with world.env.time_context():
        services.timers.notice = services.tables._on_deadline = lambda _: None
        await asyncio.gather(*map(change, games), *map(go, going), new_seasons())
    assert world.sql("SELECT count(*) FROM results")[0][0] > 3
    await world.restart()
    stored = in_rows(world) + in_files(world)
    for person in going:
        assert not any(
            trace in stored for trace in [*traces(person.id, person.name), person.username.encode()]
        )
    assert all(trace in stored for person in staying for trace in traces(person.id, person.name))


async def test_the_bytes_go_among_many_games_even_while_a_backup_reads(world):
    ids, stream = [10**17 + n * 104_729 for n in range(80)], Random(1)
    games = [Stored("woof", world.guild.id, n, stream.sample(ids, 2), True) for n in range(300)]
    await world.bot.close()
    await stock(world.path, games, results=True)
    await world.restart()
    with closing(sqlite3.connect(world.path, isolation_level=None)) as backup:
        await world.bot.services.database.writer.execute("PRAGMA synchronous = OFF")
        for user_id in ids[:39]:
            await forgetting(world, user_id)
        backup.execute("BEGIN")
        backup.execute("SELECT count(*) FROM games").fetchall()
        await world.slash(world.alex, "woof start")
        await forget_me(world, world.alex)
        await world.wait(300)
        assert b"Alex" in in_files(world)
    await world.wait(HOUR - 300)
    stored = in_files(world)
    assert [id_ for id_ in ids if any(t in stored for t in traces(id_, f"player{id_}"))] == ids[39:]
    assert b"Alex" not in stored


@pytest.mark.parametrize("way", ["forget", "leave"])
@pytest.mark.parametrize("seated_before", [False, True])
@pytest.mark.parametrize("answer", [wrong_answer, right_answer])
async def test_going_withdraws_the_attempt_at_the_open_card(world, way, seated_before, answer):
    await world.slash(world.alex, "meow start", cards=2)
    await win_card(world, world.casey if seated_before else world.alex)
    await world.casey.send(world.channel, answer(await next_card(world)))
    if way == "forget":
        await forget_me(world, world.casey)
    else:
        assert "You have left" in (await world.slash(world.casey, "meow leave")).content
    await win_card(world, world.alex)
    assert "**Alex** wins card 2" in world.public()[0].content
    if way == "leave" and seated_before:
        assert "Casey: 1 card, left" in world.board().content
    else:
        assert b"%d" % world.casey.id not in in_rows(world)


async def test_an_answer_between_cards_does_not_outlive_forgetting(world):
    await world.slash(world.alex, "meow quick")
    await win_card(world, world.alex)
    await world.casey.send(world.channel, "cat")
    await forget_me(world, world.casey)
    await win_card(world, world.alex)
    assert b"%d" % world.casey.id not in in_rows(world)
    await win_card(world, world.casey)
    assert "**Casey** wins card 3" in world.board().content


async def test_a_verdict_that_is_being_saved_cannot_seat_someone_forgotten_meanwhile(
    world, monkeypatch
):
    async def slow(session, records):
        monkeypatch.undo()
        await forget(world.bot.services.tables, world.casey.id, None, asked=answer.id + 1)

    await world.slash(world.alex, "meow quick")
    answer = await world.casey.send(world.channel, right_answer(await next_card(world)))
    monkeypatch.setattr(referee, "coach", slow)
    await world.wait(2)
    assert (await world.session()).view().number == 1
    assert b"%d" % world.casey.id not in in_rows(world)


async def test_a_game_whose_rules_are_unknown_forgets_too(world):
    await world.seat("woof", world.alex, world.billie, world.casey)
    world.sql("UPDATE games SET kind = 'chess'")
    await forget_me(world, world.alex)
    assert b"Alex" not in in_rows(world)
    world.sql("UPDATE games SET kind = 'woof'")
    await world.wait(25 * HOUR)
    assert await world.mover() is world.billie


async def test_what_format_2_left_behind_is_cleaned_up(world):
    def as_left_by_overlapping_forgetting():
        shutil.copy(FORMAT_2, world.path)
        world.sql("DELETE FROM people WHERE user_id = ? AND game_id = 1", world.alex.id)

    await world.restart(meanwhile=as_left_by_overlapping_forgetting)
    table = (await world.session(1)).table
    assert [(p.person and p.person.name, p.forgotten) for p in table.players] == [
        (None, True),
        ("Billie", False),
    ]
    assert table.host_id is None
    assert world.sql("SELECT user_id FROM results") == [(world.billie.id,)]
    with closing(sqlite3.connect(f"{FORMAT_2.as_uri()}?immutable=1", uri=True)) as old:
        (untouched,) = old.execute("SELECT details FROM games WHERE id = 2").fetchone()
    players = msgspec.json.decode(untouched, type=Table).players
    for player in players:
        player.moved = True
    assert (await world.session(2)).table.players == players
