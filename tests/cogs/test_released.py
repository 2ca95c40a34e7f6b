"""Each release's database, with every game in mid-play, must open and play to its end.

From format 4, a second file has a game night at its party, and a duel with a plan.

A release that changes a stored format adds its files with `python -m tests.cogs.test_released`. The
files of earlier releases are never changed.
"""

import asyncio
import shutil
import tempfile
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from games import woof
from sessions.files.schema import SCHEMA_VERSION, copy_database
from tests.cogs import duelling, roaming
from tests.cogs.leagues.playing import games, post, stored
from tests.cogs.nights.playing import answer_card, crowd, play_duels, points, sign_up
from tests.cogs.racing import next_card, win_card
from tests.cogs.world import alt, open_world

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
NIGHTS = FIXTURES / "nights"
WOOF, LIFE, MEOW = 2, 3, 4
released = pytest.mark.parametrize(
    "fixture", sorted(FIXTURES.glob("*.sqlite3")), ids=lambda path: path.stem
)


def rooms(world):
    return {game: world.guild.create_text_channel(f"room{game}") for game in (WOOF, LIFE, MEOW)}


@released
async def test_a_released_database_opens_and_its_games_finish(world, fixture):
    # The simulated Discord hands out the same IDs each time, so these are the stored ones.
    room = rooms(world)
    await world.restart(meanwhile=lambda: shutil.copy(fixture, world.path))
    assert "Games 1, Wins 1, Rating" in alt(await world.slash(world.alex, "barkade stats"))
    for game, kind in ((WOOF, "woof"), (LIFE, "life"), (MEOW, "meow")):
        assert (await world.session(game)).table.step > 2
        await world.slash(world.alex, f"{kind} board", room[game])
    while (await world.session(MEOW)).table.is_open:
        await win_card(world, world.billie, channel=room[MEOW])
    for game, play in ((WOOF, duelling), (LIFE, roaming)):
        while (await world.session(game)).table.is_open:
            await play.take_turn(world, room[game], game)
    assert world.sql("SELECT DISTINCT status FROM games") == [("finished",)]
    assert (await world.press(world.alex, "describe", on=world.board(room[LIFE]))).content
    for game in (WOOF, LIFE):
        replay = await world.press(world.alex, "replay", on=world.board(room[game]))
        assert replay.attachments, replay.content
        assert Image.open(BytesIO(await world.file_of(replay))).n_frames > 2


@released
async def test_each_released_move_log_replays_to_its_stored_state(world, fixture):
    await world.restart(meanwhile=lambda: shutil.copy(fixture, world.path))
    # Not the first game: `_make` put its winning position in place without moves.
    for game in (WOOF, LIFE, MEOW):
        session = await world.session(game)
        state, moves = await world.bot.services.store.history(session)
        assert moves
        for seat, move in moves:
            state, _ = session.game.apply(state, seat, move)
        assert state == session.state, f"game {game}, {session.table.kind}"


@pytest.mark.parametrize("fixture", sorted(NIGHTS.glob("*.sqlite3")), ids=lambda path: path.stem)
async def test_a_released_night_and_a_released_plan_go_on(world, fixture):
    room, people = rooms(world)[WOOF], crowd(world, 4)
    await world.restart(meanwhile=lambda: shutil.copy(fixture, world.path))
    await world.slash(world.alex, "woof draw", room)
    assert (await world.session(WOOF)).view().totals == (0, 4)
    await world.slash(world.alex, "woof leave", room)
    await world.slash(world.billie, "woof leave", room)

    (party,) = await games(world)
    assert (await world.session(party.id)).view().scores[party.players.index(world.alex)] == 3
    while (await world.session(party.id)).table.is_open:
        await answer_card(world, party, people[:1], people[1:])
    await play_duels(world, people)
    assert (await stored(world)).status == "finished"
    assert (await points(world))["Alex"] == 200 and "Alex is the champion" in post(world).content


def test_the_present_format_has_its_files():
    for folder in (FIXTURES, NIGHTS):
        assert (folder / f"format-{SCHEMA_VERSION}.sqlite3").is_file()


async def _make(folder):
    async with open_world(folder / "games.sqlite3") as world:
        room = rooms(world)
        await world.seat("woof", world.alex, world.billie)
        await duelling.win_at_once(world)
        await world.press(world.billie, "me", "mute", await world.slash(world.billie, "barkade me"))
        await world.seat("woof", world.alex, world.billie, channel=room[WOOF])
        for _ in range(10):
            await duelling.take_turn(world, room[WOOF])
        await world.seat("life", world.alex, world.billie, channel=room[LIFE], pace="days")
        while max(len(dog.buried) for dog in (await world.session()).state.dogs) < 2:
            await roaming.take_turn(world, room[LIFE])
        await world.slash(world.alex, "meow start", room[MEOW], cards=4)
        await win_card(world, world.alex, channel=room[MEOW])
        await next_card(world, room[MEOW])
        copy_database(world.path, FIXTURES / f"format-{SCHEMA_VERSION}.sqlite3")


async def _make_night(folder):
    async with open_world(folder / "night.sqlite3") as world:
        room, people = rooms(world)[WOOF], crowd(world, 4)
        await sign_up(world, people, rounds=2)
        await world.press(world.alex, "start", on=post(world))
        (party,) = await games(world)
        await answer_card(world, party, people[:1], people[1:])
        await world.seat("woof", world.alex, world.billie, channel=room, pace="days")
        hands = [["poodle"], ["mixed_breed", "poodle"]]
        await world.arrange(woof.position([duelling.EMPTY] * 2, hands, deck=["collie"] * 9))
        await world.slash(world.billie, "woof play", room, card="mixed", target="my monday")
        copy_database(world.path, NIGHTS / f"format-{SCHEMA_VERSION}.sqlite3")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(_make(Path(temporary)))
        asyncio.run(_make_night(Path(temporary)))
