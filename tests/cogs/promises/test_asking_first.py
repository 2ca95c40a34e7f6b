"""What costs a rated or league game, or ends other people's game, says so and asks first."""

import pytest

from tests.cogs.leagues.playing import begin, games
from tests.cogs.world import DAY, control, controls


async def rated_duel(world):
    await world.seat("woof", world.alex, world.billie)
    for person in (world.alex, world.billie):
        await world.press(person, "draw")


async def leave_a_league_game(world):
    await begin(world)
    game = (await games(world))[-1]
    return (
        game.mover,
        lambda: world.slash(game.mover, "woof leave", game.thread),
        "lost in the league",
    )


async def leave_a_rated_game(world):
    await rated_duel(world)
    return world.alex, lambda: world.slash(world.alex, "woof leave"), "costs you rating"


async def leave_a_seated_race(world):
    await world.seat("meow", world.alex, world.billie, table="seated")
    return world.alex, lambda: world.slash(world.alex, "meow leave"), "costs you rating"


async def stop_as_a_moderator(world):
    await rated_duel(world)
    return world.moderator, lambda: world.slash(world.moderator, "woof stop"), "2 other players"


async def end_an_overdue_game(world):
    await rated_duel(world)
    await world.wait(3 * DAY + 1)
    return world.billie, lambda: world.press(world.billie, "give_up"), "no result"


async def claim_the_win(world):
    await rated_duel(world)
    await world.wait(3 * DAY + 1)
    return (
        world.billie,
        lambda: world.press(world.billie, "claim"),
        "**Alex** loses it. It is rated",
    )


@pytest.mark.parametrize(
    "case",
    [
        leave_a_league_game,
        leave_a_rated_game,
        leave_a_seated_race,
        stop_as_a_moderator,
        end_an_overdue_game,
        claim_the_win,
    ],
)
async def test_nothing_changes_until_the_first_button_says_yes(world, case):
    person, act, cost = await case(world)
    world.agrees, before = False, (await world.session()).table
    question = await act()
    assert question.flags.ephemeral
    assert cost in question.content
    assert "Nothing has changed" in (await world.press(person, "cancel", on=question)).content
    assert (await world.session()).table == before

    question = await act()
    await world.restart()
    await person.click(question, custom_id=controls(question)[0].custom_id)
    table = (await world.session()).table
    assert not table.is_open or table.players[table.seat_of(person.id)].left
    assert controls(world.fresh(question)) == []


async def test_a_claim_that_is_confirmed_after_the_mover_has_moved_is_refused(world):
    _, act, _ = await claim_the_win(world)
    world.agrees = False
    question = await act()
    await world.press(world.alex, "draw")
    await world.press(world.billie, "claim", on=question)
    assert (await world.session()).table.is_open


@pytest.mark.parametrize("command", ["leave", "stop"])
async def test_nobody_is_asked_about_a_game_against_computers(world, command):
    world.agrees = False
    await world.slash(world.alex, "woof start", computers=1)
    assert not control(await world.slash(world.alex, f"woof {command}"), "cancel")
    assert not (await world.session()).table.is_open
