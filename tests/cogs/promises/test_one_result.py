"""Every post, picture and record tells the same result, and ratings follow the rulings."""

import re

import pytest

from games import woof
from tests.cogs.duelling import EMPTY, both_move, week, win_at_once
from tests.cogs.racing import next_card, right_answer, win_card, wrong_answer
from tests.cogs.world import DAY, MINUTE, alt, control, labels


def places(world):
    return dict(world.sql("SELECT user_id, place FROM results"))


def rated(world):
    return {user for (user,) in world.sql("SELECT user_id FROM records WHERE rating IS NOT NULL")}


async def duel(world, winner, loser):
    await world.seat("woof", winner, loser)
    await win_at_once(world)


async def test_a_leaver_who_scores_most_is_crowned_nowhere(world):
    await world.seat("woof", world.alex, world.billie, world.casey)
    await world.slash(world.casey, "woof leave")
    assert "**Casey** has left" in world.board().content
    boards = [
        week("poodle - - - - - -"),
        EMPTY,
        week("poodle poodle poodle collie collie collie -"),
    ]
    await world.arrange(woof.position(boards, [["westie"]] * 3, 2, decider=True), played=True)
    await world.wait(1)
    last, podium = world.public()
    told = (await world.press(world.billie, "describe")).content
    for text in (last.content, alt(last), podium.content, alt(podium), told):
        assert "Alex wins" in text.replace("*", "")
        assert "Casey wins" not in text and "stand-in wins" not in text
    assert "Casey’s stand-in played" in last.content
    assert "**3.** Casey: " in podium.content and "points, left early" in podium.content
    assert world.sql("SELECT user_id FROM results WHERE won") == [(world.alex.id,)]
    assert places(world) == {world.alex.id: 0, world.billie.id: 1, world.casey.id: 2}


async def test_a_board_asked_for_as_the_game_ends_does_not_post_the_end_twice(world):
    await world.slash(world.alex, "woof start", computers=1)
    await world.arrange(woof.position([EMPTY, week("poodle " * 6 + "-")], [["westie"]] * 2, 1))
    await world.wait(1)
    ended, session = [message.id for message in world.public()], await world.session()
    assert session.table.status == "finished"
    with world.env.time_context():
        await world.bot.services.publisher.publish(session.id, repost=True)
    assert [message.id for message in world.public()] == ended


async def test_a_play_that_ends_the_game_is_not_said_to_crown_a_leaver(world):
    await world.seat("woof", world.alex, world.billie, world.casey)
    await world.slash(world.casey, "woof leave")
    boards = [week("chihuahua " * 6 + "-"), EMPTY, week("great_dane " * 6 + "-")]
    await world.arrange(woof.position(boards, [["westie"]] * 3, 0, decider=True))
    asked = await world.slash(world.alex, "woof play", card="westie", target="my sunday")
    assert "you win" in asked.content


@pytest.mark.parametrize("kind", ["woof", "life"])
async def test_a_replaced_player_is_told_and_the_board_says_who_plays(world, kind):
    await world.seat(kind, world.alex, world.billie, pace="live")
    idle = await world.mover()
    other = world.billie if idle is world.alex else world.alex
    await world.wait(5 * MINUTE + 1)
    requests = len(world.env.http_requests)
    await world.press(other, "stand_in")
    await world.wait(3)
    assert world.pinged(requests).count(idle.id) == 1
    (notice,) = (each for each in world.public() if not each.attachments)
    (board,) = (each for each in world.public() if each.attachments)
    assert "A computer has taken over" in board.content
    assert "’s stand-in" in alt(board)
    await world.press(idle, "take_back", on=notice)
    (board,) = world.public()
    assert "stand-in" not in alt(board).split(".")[0]


@pytest.mark.parametrize("kind", ["woof", "life"])
async def test_after_take_the_win_describe_gives_the_result(world, kind):
    await world.seat(kind, world.alex, world.billie)
    await world.slash(world.alex, f"{kind} leave")
    await world.press(world.billie, "alone", "win")
    answer = await world.alex.click(world.board(), label="Describe")
    told = "\n".join(each.content for each in (answer.response, *answer.followups))
    assert told.startswith("Billie wins")
    assert not re.search(r"’s turn|to play|to move", told)


async def test_walking_out_of_a_rated_game_is_final_once_a_normal_computer_has_moved(world):
    await world.seat("woof", world.alex, world.billie, level="hard")
    await world.slash(world.alex, "woof leave")
    assert (await world.session()).table.players[0].level == "normal"
    await world.press(world.billie, "alone", "on")
    await world.press(world.alex, "take_back")
    assert "ranks last" in world.board().content
    await win_at_once(world)
    assert "**Billie** wins!" in world.board().content
    assert places(world) == {world.billie.id: 0, world.alex.id: 1}


async def test_coming_back_before_a_computer_has_moved_costs_nothing_and_gains_no_time(world):
    await world.seat("woof", world.alex, world.billie)
    deadlines = (await world.session()).table.deadlines
    await world.wait(DAY - MINUTE)
    await world.slash(world.alex, "woof leave")
    assert "seat back" in (await world.press(world.alex, "take_back")).content
    assert (await world.session()).table.deadlines["overdue"] == deadlines["overdue"]
    await win_at_once(world)
    assert "**Alex** wins!" in world.board().content


async def test_a_race_won_by_staying_takes_a_card(world):
    await world.seat("meow", world.alex, world.billie, table="seated")
    await world.slash(world.alex, "meow leave")
    assert "Take the win" not in labels(world.board())
    await world.press(world.billie, "win")
    assert "No winner" in world.board().content
    assert rated(world) == set()


@pytest.mark.parametrize(("count", "won"), [(1, False), (4, True), (5, False)])
async def test_a_race_is_rated_only_with_five_cards_and_one_won(world, count, won):
    await world.slash(world.alex, "meow start", cards=count, seconds=3)
    for _ in range(count):
        card = await next_card(world)
        await world.wait(1)
        await world.billie.send(world.channel, wrong_answer(card))
        await world.alex.send(world.channel, (right_answer if won else wrong_answer)(card))
        await world.wait(2.4)
    assert control(world.board(), "rematch")
    assert rated(world) == set()


async def test_an_open_race_rates_those_who_really_raced(world):
    script, dabbler = world.person("Script"), world.person("Dabbler")
    await world.slash(world.alex, "meow start", cards=6)
    for number, winner in enumerate([script, script, script, world.alex, world.alex, world.billie]):
        card = await next_card(world)
        slips = {
            world.alex,
            world.billie,
            *[world.casey] * (number == 0),
            *[dabbler] * (number < 2),
        }
        for person in slips - {winner}:
            await person.send(world.channel, wrong_answer(card))
        await win_card(world, winner, after=0.05 if winner is script else 1)
    assert "**Script** wins!" in world.board().content
    assert not re.search("Casey|Dabbler", world.board().content + alt(world.board()))
    assert places(world).keys() == {script.id, world.alex.id, world.billie.id}
    assert rated(world) == {world.alex.id, world.billie.id}
    assert "Best time" not in alt(await world.slash(script, "barkade stats"))
    assert "not finished" in (await world.slash(world.casey, "barkade stats")).content


async def test_a_bystander_does_not_keep_the_starter_from_stopping(world):
    await world.slash(world.alex, "meow start")
    await world.casey.send(world.channel, wrong_answer(await next_card(world)))
    await win_card(world, world.alex)
    await world.slash(world.alex, "meow stop")
    assert (await world.session()).table.status == "closed"


async def test_a_game_stays_rated_when_the_other_player_is_forgotten(world):
    await world.seat("woof", world.alex, world.billie)
    await both_move(world)
    await world.press(world.alex, "forget", on=await world.slash(world.alex, "barkade forget-me"))
    await world.press(world.billie, "alone", "win")
    assert rated(world) == {world.billie.id}


async def test_a_vote_to_stop_stays_true_and_goes_with_its_game(world):
    dana = world.person("Dana")
    await world.seat("woof", world.alex, world.billie, world.casey, dana)
    board = world.board()
    await world.slash(world.alex, "woof stop")
    assert "2 more" in world.board().content
    await world.press(world.billie, "stop")
    assert "1 more" in world.board().content
    await world.press(world.alex, "draw", on=board)
    vote, board = world.public()
    assert "**Billie**. It takes 2 more" in vote.content
    await world.restart()
    await world.press(world.billie, "draw", on=board)
    assert len(world.public()) == 1
    await world.slash(world.alex, "woof stop")
    await world.slash(world.billie, "woof stop")
    await world.slash(dana, "woof leave")
    assert [labels(each) for each in world.public()] == [[], ["Play again"]]


async def test_a_provisional_rating_is_marked_and_listed_below(world):
    await duel(world, world.casey, world.alex)
    for _ in range(2):
        await duel(world, world.billie, world.alex)
    board = await world.slash(world.casey, "barkade leaderboard")
    assert "Only rated games" in board.content
    first, second, third = alt(board).split(" rated games.")[:3]
    assert "1. Alex" in first and "provisional" not in first
    assert "2. Billie" in second and "provisional" in second
    assert "3. Casey" in third


async def test_a_moderator_removes_a_record(world):
    await duel(world, world.alex, world.billie)
    assert (
        control(
            await world.slash(world.billie, "barkade stats", member=world.alex), "remove_record"
        )
        is None
    )
    card = await world.slash(world.moderator, "barkade stats", member=world.alex)
    question = await world.press(world.moderator, "remove_record", on=card)
    screen = world.screen(question)
    assert (
        "Manage Messages" in (await world.press_old(world.billie, screen, "remove_record")).content
    )
    await world.press(world.moderator, "remove_record", on=question)
    assert rated(world) == places(world).keys() == {world.billie.id}
    await duel(world, world.alex, world.billie)
    assert "Games 1, Wins 1" in alt(await world.slash(world.alex, "barkade stats"))


async def test_a_new_season_keeps_the_last_table_and_begins_once(world):
    await duel(world, world.alex, world.billie)
    board = await world.slash(world.moderator, "barkade leaderboard")
    table = alt(board)
    question = await world.press(world.moderator, "new_season", on=board)
    screen = world.screen(question)
    await world.press(world.moderator, "new_season", on=question)
    assert rated(world) == set()
    assert "Woof Days: Games 1, Wins 1," in alt(await world.slash(world.alex, "barkade stats"))
    await duel(world, world.billie, world.casey)
    assert (
        "has begun since" in (await world.press_old(world.moderator, screen, "new_season")).content
    )
    board = await world.slash(world.casey, "barkade leaderboard")
    assert "1. Billie" in alt(board) and "won 1 of 1" in alt(board)
    assert control(board, "new_season") is None
    assert alt(await world.press(world.casey, "last_season", on=board)) == table
