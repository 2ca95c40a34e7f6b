"""Results, ratings and replays."""

from io import BytesIO

import pytest
from PIL import Image

from tests.cogs.duelling import take_turn, win_at_once
from tests.cogs.racing import win_card
from tests.cogs.world import alt


async def duel(world, winner, loser):
    await world.seat("woof", winner, loser)
    await win_at_once(world)


async def test_empty_records_get_a_helpful_line(world):
    assert "You have not finished" in (await world.slash(world.alex, "barkade stats")).content
    other = await world.slash(world.alex, "barkade stats", member=world.billie)
    assert "**Billie** has not finished" in other.content
    assert (
        "/life start" in (await world.slash(world.alex, "barkade leaderboard", game="life")).content
    )


async def test_wins_move_ratings_once_and_only_in_their_own_server(world):
    await duel(world, world.alex, world.billie)
    assert "(+" in alt(world.board())
    await duel(world, world.alex, world.casey)
    await world.restart()
    ranking = alt(await world.slash(world.casey, "barkade leaderboard"))
    assert "Woof Days. 1. Alex, rating 1," in ranking
    assert "(provisional), won 2 of 2 rated games" in ranking
    assert "Games 2, Wins 2, Rating" in alt(await world.slash(world.alex, "barkade stats"))
    assert world.sql("SELECT count(*) FROM results") == [(4,)]

    elsewhere = world.server("Elsewhere")
    channel, visitor = elsewhere.create_text_channel("games"), elsewhere.add_member(world.alex.user)
    await world.env.settle()
    assert "not finished" in (await world.slash(visitor, "barkade stats", channel)).content
    assert "Nobody here" in (await world.slash(visitor, "barkade leaderboard", channel)).content


@pytest.mark.parametrize("command", ["stats", "leaderboard"])
async def test_records_are_private_until_they_are_shared(world, command):
    await duel(world, world.alex, world.billie)
    private = await world.slash(world.alex, f"barkade {command}")
    assert private.flags.ephemeral
    await world.press(world.alex, "share", on=private)
    shared = world.board()
    assert alt(shared) == alt(private)
    assert "already" in (await world.press(world.alex, "share", on=private)).content
    assert world.board().id == shared.id
    await world.wait(61)
    await world.press(world.alex, "share", on=private)
    assert world.board().id > shared.id


async def test_a_new_season_is_confirmed_and_explains_the_missing_ratings(world):
    await duel(world, world.alex, world.billie)
    board = await world.slash(world.moderator, "barkade leaderboard")
    assert "season" not in board.content + alt(await world.slash(world.alex, "barkade stats"))
    question = await world.press(world.moderator, "new_season", on=board)
    done = await world.press(world.moderator, "new_season", on=question)
    assert done.content.startswith("✅ The new season has begun")

    board = await world.slash(world.billie, "barkade leaderboard")
    ((began,),) = world.sql("SELECT DISTINCT ended_at FROM seasons")
    assert board.content.startswith(f"This season of **Woof Days** began on <t:{int(began)}:D>")
    assert "kept under **Last season**" in board.content
    assert "A new season" in alt(board)
    assert "no rating yet in the new season" in alt(await world.slash(world.alex, "barkade stats"))

    await duel(world, world.alex, world.billie)
    board = await world.slash(world.billie, "barkade leaderboard")
    await world.press(world.billie, "share", on=board)
    assert all("This season began on" in each.content for each in (board, world.board()))
    assert "season" not in alt(await world.slash(world.alex, "barkade stats"))


async def test_without_ratings_the_leaderboard_opens_on_a_game_that_was_played(world):
    await world.slash(world.alex, "woof start", computers=1)
    await win_at_once(world)
    assert "**Woof Days**" in (await world.slash(world.alex, "barkade leaderboard")).content


async def test_a_game_with_a_computer_counts_but_moves_no_rating(world):
    await world.slash(world.alex, "woof start", computers=1)
    await win_at_once(world)
    assert "Woof Days: Games 1, Wins 1." in alt(await world.slash(world.alex, "barkade stats"))
    assert world.sql("SELECT rating FROM records") == [(None,)]


async def test_whoever_walks_out_ranks_last_and_the_game_stays_rated(world):
    await world.seat("woof", world.alex, world.billie, world.casey)
    await world.slash(world.casey, "woof leave")
    await win_at_once(world, seats=3)
    ranked = world.sql("SELECT user_id, place FROM results ORDER BY rating DESC")
    assert ranked == [(world.alex.id, 0), (world.billie.id, 1), (world.casey.id, 2)]


@pytest.mark.logs_errors
async def test_the_end_of_a_game_and_its_result_are_one_transaction(world):
    await world.seat("woof", world.alex, world.billie)
    world.sql("CREATE TRIGGER fail BEFORE INSERT ON records BEGIN SELECT RAISE(FAIL, 'no'); END")
    await win_at_once(world)
    assert world.sql("SELECT status FROM games") == [("playing",)]
    assert world.sql("SELECT * FROM results") == []
    world.sql("DROP TRIGGER fail")
    await take_turn(world)
    assert world.sql("SELECT count(*) FROM results") == [(2,)]


async def test_best_and_median_race_times(world):
    await world.slash(world.alex, "meow start", cards=3)
    await world.press(world.alex, "now")
    for seconds in (4, 1, 2):
        await win_card(world, world.alex, after=seconds)
    card = alt(await world.slash(world.alex, "barkade stats"))
    assert "Best time 1.0" in card
    assert "Median 2.0" in card


async def test_a_finished_game_has_an_animated_replay(world):
    await world.slash(world.alex, "woof start", computers=1, level="easy")
    while (await world.session()).table.is_open:
        await take_turn(world)
    await world.restart()
    replay = await world.press(world.casey, "replay")
    assert replay.flags.ephemeral
    with Image.open(BytesIO(await world.file_of(replay))) as gif:
        assert (gif.format, gif.n_frames) == ("GIF", (await world.session()).table.step + 1)


async def test_a_replay_of_the_board_game(world):
    await world.seat("life", world.alex, world.billie)
    while (await world.session()).turn < 3:
        board, person = world.board(), await world.mover()
        await person.react(board, "🏁")
        if (await world.session()).state.phase == "car":
            await world.choose(person, world.board().components[0].children[0].options[0].value)
    await world.slash(world.alex, "life leave")
    await world.press(world.billie, "alone", "win")
    with Image.open(BytesIO(await world.file_of(await world.press(world.alex, "replay")))) as gif:
        assert gif.n_frames >= 3
