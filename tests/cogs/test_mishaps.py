"""What Discord, the disk and people's names can do to a game."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from cogs.chat.channels import ChannelClient
from tests.cogs.duelling import take_turn, win_at_once
from tests.cogs.world import DAY, HOUR, control, labels

every_game = pytest.mark.parametrize("kind", ["meow", "woof", "life"])


async def test_a_deleted_board_comes_back_on_the_next_update_or_on_request(world):
    await world.seat("woof", world.alex, world.billie)
    await world.moderator.delete(world.board())
    await world.slash(world.alex, "woof draw")
    await world.moderator.delete(world.board())
    await world.slash(world.casey, "woof board")
    await world.billie.react(world.board(), "🃏")
    assert (await world.session()).view().hand_sizes == (6, 6)
    assert len(world.public()) == 1


@pytest.mark.parametrize("went_out", [True, False])
async def test_a_vote_whose_sending_was_cut_short_stands_once_and_goes_with_the_game(
    world, monkeypatch, went_out
):
    send = ChannelClient.send

    async def cut_short(*arguments, **options):
        if went_out:
            await send(*arguments, **options)
        raise ConnectionError

    def votes():
        return [each for each in world.public() if "Stop the game" in labels(each)]

    await world.seat("woof", world.alex, world.billie)
    with monkeypatch.context() as patch:
        patch.setattr(ChannelClient, "send", cut_short)
        await world.slash(world.billie, "woof stop")
    await world.restart(away=HOUR)
    assert len(votes()) == 1
    await world.slash(world.alex, "woof stop")
    assert votes() == []
    assert world.sql("SELECT * FROM posts") == []


async def test_a_move_long_after_the_last_command_updates_the_board(world):
    await world.seat("life", world.alex, world.billie, pace="days")
    await world.wait(2 * HOUR)
    mover = await world.mover()
    await mover.react(world.board(), "🏁")
    assert (await world.session()).table.step > 0
    assert (await world.mover()).mention in world.board().content
    assert world.board().created_at > world.env.now() - timedelta(minutes=1)
    assert len(world.public()) == 1


async def test_a_button_from_a_finished_game_leaves_the_next_game_alone(world):
    await world.seat("woof", world.alex, world.billie)
    screen = world.screen(world.board())
    await win_at_once(world)
    await world.seat("woof", world.alex, world.billie)
    for name in ("draw", "hand", "plan"):
        answer = await world.press_old(world.alex, screen, name)
        assert answer.flags.ephemeral
        assert "is over" in answer.content
    assert (await world.session()).table.step == 0


@every_game
async def test_a_lost_channel_closes_the_game(world, kind):
    await world.slash(world.alex, f"{kind} start", computers=1)
    world.env.backend.delete_channel(world.channel.id)
    await world.env.settle()
    calls = len(world.limited_calls())
    await world.wait(DAY)
    assert world.sql("SELECT status FROM games") == [("closed",)]
    assert len(world.limited_calls()) == calls


async def test_a_channel_deleted_while_away_closes_the_game_at_its_next_post(world):
    await world.seat("woof", world.alex, world.billie)
    await world.restart(meanwhile=lambda: world.unheard("delete_channel", world.channel.id))
    await world.wait(DAY + 1)
    assert world.sql("SELECT status FROM games") == [("closed",)]


@every_game
async def test_a_missing_permission_is_named_at_the_start(world, kind):
    await world.deny(attach_files=True, add_reactions=True)
    answer = await world.slash(world.alex, f"{kind} start")
    assert "**Attach Files** and **Add Reactions**" in answer.content
    assert world.sql("SELECT * FROM games") == []


async def test_a_board_catches_up_when_a_permission_comes_back(world):
    await world.seat("woof", world.alex, world.billie)
    await world.deny(send_messages=True)
    await world.press(world.alex, "draw")
    await world.deny()
    assert world.billie.mention in world.board().content
    assert len(world.public()) == 1


async def test_a_failed_post_is_tried_again_and_a_restart_catches_up(world):
    await world.seat("woof", world.alex, world.billie)
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=3)
    await world.press(world.alex, "draw")
    await world.wait(2)
    assert world.alex.mention in world.board().content
    await world.restart()
    await world.wait(2)
    assert world.billie.mention in world.board().content
    assert len(world.public()) == 1


async def test_a_board_that_was_posted_but_never_noted_is_not_left_behind(world):
    await world.slash(world.alex, "woof start", computers=1)
    earlier = world.sql("SELECT shown_version, board_id, board_key FROM games")[0]
    await world.press(world.alex, "draw")

    def as_if_killed_before_noting_it():
        world.sql("UPDATE games SET shown_version = ?, board_id = ?, board_key = ?", *earlier)
        world.env.inject_error("GET", "/channels/*/messages", status=503)

    await world.restart(meanwhile=as_if_killed_before_noting_it)
    await world.press(world.alex, "draw")
    assert len(world.public()) == 1


@pytest.mark.logs_errors
@pytest.mark.parametrize("column", ["state", "details"])
async def test_a_damaged_game_is_set_aside_and_the_others_go_on(world, caplog, column):
    other = world.guild.create_text_channel("other")
    await world.seat("woof", world.alex, world.billie)
    await world.seat("woof", world.alex, world.billie, channel=other)
    await world.restart(
        meanwhile=lambda: world.sql(f"UPDATE games SET {column} = '{{' WHERE id = 1")
    )
    await world.wait(DAY + 1)
    assert "Game 1 was stored damaged" in world.board().content
    assert "Game 1 cannot be read" in caplog.text
    await take_turn(world, other)
    assert (await world.session(2)).table.step == 1
    await world.slash(world.alex, "woof start")
    assert control(world.board(), "join")


@pytest.mark.logs_errors
async def test_a_locked_database_refuses_the_move_and_shows_nothing_of_it(world):
    await world.seat("woof", world.alex, world.billie)
    board = world.board()
    await world.bot.services.database.write("PRAGMA busy_timeout = 20")
    with closing(sqlite3.connect(world.path, isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert "could not be saved" in (await world.press(world.alex, "draw")).content
    assert (world.board().id, world.board().content) == (board.id, board.content)
    await world.press(world.alex, "draw")
    assert (await world.session()).view().hand_sizes == (6, 5)


@pytest.mark.logs_errors
async def test_an_unexpected_error_is_logged_with_the_game_and_loses_nothing(
    world, monkeypatch, caplog
):
    await world.seat("woof", world.alex, world.billie)
    with monkeypatch.context() as patched:
        patched.setattr("sessions.turns.restart_clocks", lambda *_: 1 / 0)
        assert "went wrong" in (await world.press(world.alex, "draw")).content
    assert "Game 1: a press failed" in caplog.text
    await world.press(world.alex, "draw")
    assert (await world.session()).view().hand_sizes == (6, 5)


async def test_a_thread_and_its_parent_stay_apart_through_archiving_and_locking(world):
    await world.seat("woof", world.alex, world.billie)
    await world.slash(world.billie, "woof start", thread=True, computers=1)
    (thread,) = world.channel.threads
    await world.slash(world.billie, "woof draw", thread)
    assert (await world.session(1)).table.step == 0
    step, backend = (await world.session(2)).table.step, world.env.backend

    backend.edit_channel(thread.id, {}, thread_metadata={"archived": True, "locked": True})
    await world.env.settle()
    calls = len(world.limited_calls())
    await world.wait(10 * HOUR)
    assert len(world.limited_calls()) - calls < 10
    backend.edit_channel(thread.id, {}, thread_metadata={"archived": False, "locked": False})
    await world.env.settle()
    await world.press(world.billie, "draw", on=world.board(thread))
    assert (await world.session(2)).table.step > step


@pytest.mark.parametrize(
    ("nick", "shown"),
    [
        ("@everyone", "@\u200beveryone"),
        ("__a*b__", r"\_\_a\*b\_\_"),
        ("```", r"\`\`\`"),
        ("https://a.example", r"https\://a\.example"),
        ("<@1> [x](y)", "\\<@\u200b1\\> \\[x\\](y)"),
        ("{name}'); DROP TABLE games", "{name}'); DROP TABLE games"),
    ],
)
async def test_a_nickname_stays_text(world, nick, shown):
    world.alex = world.person("Odd", nick=nick)
    await world.seat("woof", world.alex, world.billie)
    await win_at_once(world)
    assert all(shown in message.content for message in world.public())
    assert set(world.pinged()) <= {world.alex.id, world.billie.id}
    assert not any(call.path == "/users/@me/channels" for call in world.env.http_requests)
