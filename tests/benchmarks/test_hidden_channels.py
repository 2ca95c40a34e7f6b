"""The real process in a server with channels that it may not view."""

import asyncio

import aiohttp
import pytest

from benchmarks.audit.boards import is_behind
from benchmarks.people.party import Party, playing
from benchmarks.rig.chat import moment
from benchmarks.rig.faults import Faults
from benchmarks.rig.gateway import IDENTIFY
from benchmarks.rig.process import running
from benchmarks.rig.server import serve
from tests.benchmarks.waiting import until

GUILD = 1 << 22
#: Less than the bot waits before it retries a refused board by itself.
PROMPTLY = 30


async def play(party, moves=2):
    goal = len(party.log.moves) + moves
    async with playing([party]):
        await until(lambda: len(party.log.moves) >= goal)


def threads(discord):
    return [each for each in discord.chat.channels.values() if each.thread]


async def test_each_event_masks_a_hidden_channel():
    async with serve() as discord, aiohttp.ClientSession() as client:
        channel = discord.create_channel(GUILD, hidden=True)
        async with client.ws_connect(discord.gateway.url) as socket, asyncio.timeout(60):
            await socket.send_json({"op": IDENTIFY, "d": {}})
            _hello, _ready, guild = [await socket.receive_json() for _ in range(3)]
            discord.create_channel(GUILD, voice=True, hidden=True)
            discord.reveal(channel)
            discord.hide(channel)
            created, revealed, _threads, hidden = [await socket.receive_json() for _ in range(4)]
    assert (created["t"], hidden["t"]) == ("CHANNEL_CREATE", "CHANNEL_UPDATE")
    denial = {"id": str(GUILD), "type": 0, "allow": "0", "deny": "1024"}
    for masked in (*guild["d"]["channels"], created["d"], hidden["d"]):
        assert (masked["name"], masked["flags"]) == ("___hidden___", 1 << 17)
        assert masked["permission_overwrites"] == [denial]
    assert revealed["d"] == channel.payload


@pytest.mark.parametrize(
    "omit_bitrate",
    [
        False,
        pytest.param(
            True,
            marks=pytest.mark.xfail(
                raises=RuntimeError, strict=True, reason="discord.py 2.7.1 requires `bitrate`"
            ),
        ),
    ],
)
async def test_the_bot_starts_and_plays_beside_hidden_channels(tmp_path, omit_bitrate):
    async with serve() as discord:
        discord.faults = Faults(omit_bitrate=omit_bitrate)
        party = Party(discord, discord.chat.add_channel(GUILD, 1000), "woof")
        hidden = [discord.create_channel(GUILD, voice=v, hidden=True) for v in (False, True)]
        async with running(discord, tmp_path / "games.sqlite3") as bot:
            await play(party)
            for voice in (False, True):
                hidden.append(discord.create_channel(GUILD, voice=voice, hidden=True))
                hidden.append(discord.create_channel(GUILD, voice=voice))
                discord.hide(hidden[-1])
            await play(party)
            assert bot.tracebacks == 0
    assert not {call.channel_id for call in discord.calls} & {each.id for each in hidden}


@pytest.mark.parametrize("restart", [False, True], ids=["running", "restarted"])
@pytest.mark.parametrize("in_thread", [False, True], ids=["channel", "thread"])
async def test_a_game_resumes_when_its_channel_is_visible_again(tmp_path, in_thread, restart):
    async with serve() as discord:
        place = channel = discord.chat.add_channel(GUILD, 1000)

        def behind():
            return is_behind(bot.database, place.id, place.board, undone=False)

        async with running(discord, tmp_path / "games.sqlite3") as bot:
            if in_thread:
                discord.command(channel, 1, "woof start", computers=1, thread=True)
                (place,) = await until(lambda: threads(discord))
                await until(lambda: place.board)
            party = Party(discord, place, "woof")
            party.people = (1, 2)
            await play(party, moves=1)

            discord.hide(channel)
            async with playing([party]):
                # The token of a press can still edit a board, so not every move is held up.
                while True:
                    await until(behind)
                    await asyncio.sleep(1)
                    if behind():
                        break
            assert any(call.status == 403 for call in discord.calls)
            if restart:
                await bot.stop()
                await bot.start()
                await bot.ready()
            assert behind()
            game_id, _ = moment(place.board)

            discord.reveal(channel)
            await until(lambda: not behind(), PROMPTLY)
            assert moment(place.board)[0] == game_id
            await play(party, moves=1)
            assert bot.tracebacks == 0
