"""What every game must get right: the catalog's, and an example that no shared code knows."""

import dataclasses
from enum import StrEnum
from io import BytesIO

import pytest
from PIL import Image

from bot import create_bot
from cogs.chat.posts import Action
from cogs.chat.router import WiringError, action
from cogs.tables import boards
from cogs.tables.declaration import REQUIRED_WORDING
from cogs.turns.turn_cog import TurnCog
from console.simulation.figures import add_up
from console.simulation.plan import BadPlan, make_plan
from console.simulation.play import play_all
from games.rules import IllegalMove
from language import Words, catalog, languages
from tests.cogs.games.any_game import (
    OUTSIDE,
    START_OPTIONS,
    copy_of,
    every_game,
    every_table,
    open_table,
    play_through,
    spread,
)
from tests.cogs.world import DAY, alt, control, controls, open_world
from tests.example_game import rules as noughts
from tests.example_game.cog import Noughts


@pytest.fixture
async def world(tmp_path):
    async with open_world(tmp_path / "games.sqlite3", more_games=OUTSIDE) as opened:
        yield opened


@every_table
async def test_every_board_has_its_words_and_every_control_its_handler(world, kind, options):
    game, router = world.bot.services.games[kind], world.bot.services.router
    lobby = await open_table(world, kind, options)
    played = await play_through(world)
    walkover = copy_of(played[len(played) // 2])
    walkover.finish_by_walkover(0)
    declared, offered = set(game.declared_actions()), set()
    for language in languages():
        assert all(key.format(kind) in catalog(language) for key in REQUIRED_WORDING)
        words = Words(language)
        for session in (lobby, *spread(played, 40), walkover):
            board = boards.board(game, session, words)
            assert boards.status(game, session, words)
            assert session.state is None or game.describe(session, session.view(0), words)
            actions = [each.action for row in board.post.rows for each in row]
            assert all(router.serves(each.cog, each.name) for each in actions)
            offered |= {each.name for each in actions if each.cog == kind}
            offered |= set(board.reactions.values())
            if session.table.status == "playing":
                assert board.reactions.items() <= game.reactions.items()
    assert len(offered) > 6
    assert offered <= declared
    assert all(router.serves(kind, name) for name in declared)


@every_game
async def test_a_table_seats_what_the_rules_allow(world, kind):
    await world.slash(world.alex, f"{kind} start", **START_OPTIONS.get(kind, {}))
    table, game = (await world.session()).table, world.bot.services.games[kind]
    most = game.game.seats(game.setup_for(table.options))[-1]
    assert "1 more" in (await world.press(world.alex, "begin")).content
    for number in range(most - 1):
        await world.press(world.person(f"P{number}"), "join")
    assert f"All {most} seats" in (await world.press(world.billie, "join")).content
    await world.press(world.alex, "begin")
    assert (await world.session()).table.status == "playing"


async def play_out(world):
    while (await world.session()).table.is_open:
        await (await world.mover()).react(world.board(), "⭕")


async def test_the_example_is_played_replayed_and_rated(world):
    assert "Tic-tac-toe" in (await world.slash(world.alex, "barkade help")).content
    assert control(await world.slash(world.alex, "noughts rules"), "lesson") is None
    await world.seat("noughts", world.alex, world.billie)
    first = await world.mover()
    await world.press(first, "mark", "0")
    await world.restart()
    await play_out(world)
    assert f"**{first.user.global_name}** wins!" in world.board().content
    replay = await world.press(world.casey, "replay")
    assert Image.open(BytesIO(await world.file_of(replay))).n_frames == 8
    ranking = await world.slash(world.casey, "barkade leaderboard", game="noughts")
    assert f"Tic-tac-toe. 1. {first.user.global_name}" in alt(ranking)
    assert "Tic-tac-toe: Games 1, Wins 1, Rating" in alt(await world.slash(first, "barkade stats"))
    await world.slash(world.casey, "noughts start", computers=1)
    await world.wait(1)
    await play_out(world)
    assert control(world.board(), "rematch")


def test_the_example_is_simulated_with_its_own_seats():
    games = {"noughts": noughts.GAME}
    plan = make_plan("noughts", None, 20, 0, None, False, games)
    assert add_up(plan, play_all(plan, 1))["finished"] == 20
    with pytest.raises(BadPlan, match="exactly 2"):
        make_plan("noughts", "easy,easy,easy", 1, 0, None, False, games)


def _corners_only(state, seat, move):
    if move.square % 2:
        raise IllegalMove("noughts.taken")
    return noughts.apply(state, seat, move)


class Changed(Noughts, group_name="noughts"):
    game = dataclasses.replace(
        noughts.GAME, apply=_corners_only, version=2, earlier={1: noughts.GAME}
    )


async def test_a_game_in_progress_finishes_under_its_own_rules(world):
    await world.seat("noughts", world.alex, world.billie)
    world.more_games = [Changed]
    await world.restart()
    await play_out(world)
    assert (await world.press(world.alex, "replay")).attachments
    await world.seat("noughts", world.alex, world.billie)
    assert "taken" in (await world.press(await world.mover(), "mark", "1")).content

    world.more_games = [Noughts]
    await world.restart(away=DAY)
    assert "lacks the rules" in (await world.press(world.alex, "mark", "0")).content
    world.more_games = [Changed]
    await world.restart()
    await world.press(await world.mover(), "mark", "0")
    assert (await world.session()).table.step == 1


@pytest.mark.parametrize("second_move", ['{"square":0}', '{"square":8}'])
async def test_a_replay_that_no_longer_leads_to_the_result_says_so(world, second_move):
    await world.seat("noughts", world.alex, world.billie)
    await play_out(world)
    world.sql("UPDATE moves SET move = ? WHERE step = 2", second_move.encode())
    answer = await world.press(world.alex, "replay")
    assert "cannot be replayed truly" in answer.content
    assert not answer.attachments


class Unserved(Noughts):
    actions = StrEnum("Actions", ["mark", "resign"])


class ServedTwice(Noughts):
    @action("mark")
    async def mark_again(self, press):
        pass


class Unworded(Noughts):
    game = dataclasses.replace(noughts.GAME, name="crosses")


class Faceless(Noughts):
    look = None


class Hintless(Noughts):
    has_hints = True


class Unfinished(Noughts):
    ending = TurnCog.ending


@pytest.mark.parametrize(
    ("cog", "error", "told"),
    [
        (Unserved, WiringError, "no handler for the action resign"),
        (ServedTwice, WiringError, "the action mark has two handlers"),
        (Unworded, WiringError, "lacks games.crosses.title"),
        (Faceless, WiringError, "declares no look"),
        (Hintless, WiringError, "no handler for the action hint"),
        (Unfinished, TypeError, "abstract method.*ending"),
    ],
)
async def test_a_cog_that_is_not_whole_fails_at_start_up(tmp_path, cog, error, told):
    bot = create_bot(tmp_path / "games.sqlite3", more_games=[cog])
    with pytest.raises(error, match=told):
        await bot.setup_hook()
    await bot.close()


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    ("key", "told"),
    [("noughts.won", "no text in English"), ("noughts.lines", "no value for 'count'")],
)
async def test_a_message_that_cannot_be_made_costs_no_board(world, monkeypatch, caplog, key, told):
    monkeypatch.setattr(Noughts, "ending", lambda self, session, words: words(key))
    await world.seat("noughts", world.alex, world.billie)
    await play_out(world)
    assert key in world.board().content
    assert control(world.board(), "rematch")
    assert f"The message {key} has {told}" in caplog.text


async def test_a_button_for_one_game_never_reaches_another(world):
    await world.slash(world.alex, "life start")
    screen = world.screen(world.board())
    for item in controls(screen[0]):
        item.custom_id = Action.parse(item.custom_id)._replace(cog="woof").custom_id
    assert "no longer here" in (await world.press_old(world.billie, screen, "join")).content


def test_pages_travel_apart_from_steps_and_released_buttons_still_parse():
    page = Action("woof", "lesson_pick", argument="a:b", page=2)
    assert Action.parse(page.custom_id) == page
    assert Action.parse("woof:draw:7:12:") == Action("woof", "draw", 7, 12)
