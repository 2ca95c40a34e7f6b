"""After a restore, each channel shows what is stored, and nothing lost can be pressed."""

import pytest

from sessions.files.backup import back_up, restore
from tests.cogs.duelling import win_at_once
from tests.cogs.racing import next_card, win_card
from tests.cogs.world import control

REPLACED = {
    "sound": lambda path: None,
    "unreadable": lambda path: path.write_bytes(b"chewed" * 1000),
    "missing": lambda path: path.unlink(),
}


def take_backup(world):
    return back_up(world.path, world.path.with_name("copy.db"))


async def go_back(world, backup, replaced="sound"):
    def meanwhile():
        REPLACED[replaced](world.path)
        restore(backup, world.path)

    await world.restart(meanwhile=meanwhile)


async def draw(world, turns):
    for _ in range(turns):
        await world.press(await world.mover(1), "draw")


@pytest.mark.parametrize("replaced", REPLACED)
async def test_the_dead_board_goes_and_no_lost_id_is_used_again(world, replaced):
    other, third = map(world.guild.create_text_channel, ("other", "third"))
    await world.seat("woof", world.alex, world.billie)
    backup = take_backup(world)
    await draw(world, 3)
    await world.slash(world.alex, "woof start", other)
    await go_back(world, backup, replaced)

    (board,) = world.public()
    assert "restored from a backup" in board.content
    assert world.alex.mention in board.content
    await world.slash(world.billie, "life start", third)
    assert (
        "no longer here" in (await world.press(world.casey, "join", on=world.board(other))).content
    )
    assert len((await world.session()).table.players) == 1
    await draw(world, 1)
    assert (await world.session(1)).view().hand_sizes == (6, 5)
    assert "restored" not in world.board().content


async def test_no_button_of_the_lost_turns_works_when_their_step_comes_again(world):
    await world.seat("woof", world.alex, world.billie)
    backup = take_backup(world)
    await draw(world, 2)
    hand = await world.press(world.alex, "hand")
    lost = world.screen(hand), world.screen(world.board())
    await go_back(world, backup)
    await draw(world, 2)
    await world.restart()
    for screen in lost:
        assert "earlier moment" in (await world.press_old(world.alex, screen, "draw")).content
    assert (await world.session()).table.step == 2
    await world.press(world.alex, "draw", on=await world.press(world.alex, "hand"))
    assert (await world.session()).table.step == 3


async def test_a_lost_podium_and_rematch_go_even_if_the_first_post_fails(world):
    await world.seat("woof", world.alex, world.billie)
    backup = take_backup(world)
    screen = world.screen(world.board())
    await win_at_once(world)
    await world.press(world.alex, "rematch")
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=2)
    await go_back(world, backup, "missing")
    assert "earlier moment" in (await world.press_old(world.alex, screen, "draw")).content
    await world.wait(10)
    (board,) = world.public()
    assert control(board, "draw")
    assert (await world.session()).table.step == 0


@pytest.mark.parametrize("kind", ["woof", "meow"])
async def test_the_last_boards_of_lost_endings_go_with_them(world, kind):
    await world.slash(world.alex, f"{kind} start", computers=1)
    await world.slash(world.alex, f"{kind} stop")
    before = [message.id for message in world.public()]
    await world.slash(world.alex, f"{kind} start", computers=1)
    backup = take_backup(world)
    for command in ("stop", "start", "stop"):
        options = {"computers": 1} if command == "start" else {}
        await world.slash(world.alex, f"{kind} {command}", **options)
    assert len(world.public()) == 6
    await go_back(world, backup)
    *kept, board = world.public()
    assert [message.id for message in kept] == before
    assert "restored from a backup" in board.content


async def test_a_dead_board_goes_where_the_history_cannot_be_read(world):
    await world.seat("woof", world.alex, world.billie)
    backup = take_backup(world)
    await draw(world, 1)
    world.env.inject_error("GET", "/channels/*/messages", status=403)
    await go_back(world, backup)
    (board,) = world.public()
    assert world.alex.mention in board.content


async def test_a_lobby_and_its_vote_are_posted_anew(world):
    await world.slash(world.alex, "life start")
    await world.press(world.billie, "join")
    await world.slash(world.billie, "life stop")
    backup = take_backup(world)
    await world.press(world.casey, "join", on=world.public()[0])
    before = world.public()
    await go_back(world, backup)
    lobby, vote = world.public()
    assert lobby.id > before[-1].id
    assert "Casey" not in lobby.content
    await world.press(world.alex, "stop", on=vote)
    assert (await world.session()).table.status == "closed"


async def test_a_race_goes_on_from_the_backup(world):
    await world.slash(world.alex, "meow quick")
    await win_card(world, world.alex)
    backup = take_backup(world)
    await win_card(world, world.billie)
    lost = await next_card(world)
    await go_back(world, backup)
    assert (await next_card(world)).id > lost.id
    assert lost.id not in [message.id for message in world.public()]
    await win_card(world, world.alex)
    assert (await world.session()).view().scores == (2,)
