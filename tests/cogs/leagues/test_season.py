"""A league of eight, from its sign-up to its champion."""

from collections import Counter

from tests.cogs.duelling import take_turn
from tests.cogs.leagues.playing import begin, games, post, stored, win, withdraw
from tests.cogs.world import DAY, HOUR, alt


async def test_eight_play_for_weeks_with_restarts_a_holiday_a_withdrawal_and_a_silent_player(world):
    people = await begin(world, 8, name="Winter Cup", days=2)
    alex, billie, *_, quitter, silent = people
    assert len(await games(world)) == 12
    assert "0 of 28 played" in alt(post(world))

    # One game is played from its deal, and the rest from their last move, a game a day.
    whole = next(each for each in await games(world) if not {alex, silent} & {*each.players})
    while (await world.session(whole.id)).table.is_open:
        await take_turn(world, whole.thread, whole.id)
    await world.slash(billie, "barkade away", days=12)

    day = 0
    while (await stored(world)).is_open:
        day += 1
        assert day < 60
        if day % 5 == 0:
            await world.restart(away=2 * HOUR)
        if day == 4:
            await withdraw(world, quitter)
        on = await games(world)
        assert max(Counter(person.id for each in on for person in each.players).values()) <= 3
        idle = {silent, billie} if day <= 12 else {silent}
        due = [each for each in on if not idle & {*each.players}][:1]
        for game in due:
            await win(world, game, min(game.players, key=people.index))
        for game in on:
            if game not in due and game.mover not in idle:
                await world.press(game.mover, "draw", on=world.board(game.thread))
        await world.wait(DAY)
        over = sum(each.score is not None for each in (await stored(world)).pairings)
        assert f"{over} of 28 played" in alt(post(world))

    assert day > 14
    league, final = await stored(world), post(world)
    assert final.id == world.board().id
    assert "Alex is the champion" in final.content
    assert "1. Alex (champion): 7 wins of 7" in alt(final)
    assert "7. Gus (out)" in alt(final) and "8. Hana (out)" in alt(final)
    assert "wins, then games between the tied, then mean points" in alt(final)
    assert "Champion of Winter Cup" in alt(await world.slash(alex, "barkade stats"))
    assert "Champion" not in alt(await world.slash(billie, "barkade stats"))

    sessions = [await world.session(id_) for (id_,) in world.sql("SELECT id FROM games")]
    pairs = [frozenset(each.person.id for each in game.table.players) for game in sessions]
    assert len(set(pairs)) == len(pairs) == len(world.channel.threads)
    assert {each.id for each in sessions} == {each.game_id for each in league.pairings} - {None}
    played = [each for each in sessions if all(player.moved for player in each.table.players)]
    assert [each for each in sessions if each.table.result.rated] == played
    assert world.sql("SELECT count(*) FROM results") == [(2 * len(played),)]
    assert sum("is over" in each.content for each in world.public()[:-1]) == len(sessions)
    forfeits = {
        (result.reason, game.table.players[1 - result.winners[0]].person.id)
        for game in sessions
        if (result := game.table.result).reason.startswith("forfeit")
    }
    assert forfeits - {("forfeit.out", silent.id)} == {
        ("forfeit.time", silent.id),
        ("forfeit.out", quitter.id),
    }
