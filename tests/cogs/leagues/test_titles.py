"""No title or rating comes of standing still, or of removing somebody."""

from tests.cogs.duelling import both_move
from tests.cogs.leagues.playing import (
    begin,
    games,
    play_out,
    post,
    reason,
    remove,
    stored,
    win,
    withdraw,
)
from tests.cogs.promises.test_forgetting import forget_me
from tests.cogs.world import DAY, HOUR, alt


async def pick_to_remove(world, by, person):
    panel = await world.press(by, "manage", on=post(world))
    return await world.choose(by, str(person.id), on=panel)


async def test_a_league_in_which_nobody_moves_has_no_champion_and_rates_nobody(world):
    await begin(world, 5, days=1)
    for _ in range(4):
        await world.wait(2 * DAY + HOUR)
    assert "No champion" in post(world).content
    for table in ("titles", "records", "results"):
        assert world.sql(f"SELECT * FROM {table}") == []


async def test_two_forfeits_on_time_put_out_only_someone_who_moved_in_neither(world):
    people = await begin(world, 5, days=1)
    on = await games(world)
    silent, slow = [p for p in people if len([g for g in on if p in g.players]) == 3][:2]
    idle = [each for each in on if (silent in each.players) != (slow in each.players)]
    for game in idle:
        if slow in game.players:
            await both_move(world, game.thread, game.id)
        if game.mover not in (silent, slow):
            await world.press(game.mover, "draw", on=world.board(game.thread))
    while rest := [g for g in await games(world) if g.id not in {each.id for each in idle}]:
        await world.slash(world.moderator, "woof stop", rest[0].thread)
    await world.wait(2 * DAY + HOUR)
    assert [await reason(world, game) for game in idle].count("forfeit.time") >= 4
    out = [each.person.id for each in (await stored(world)).entrants if each.out]
    assert out == [silent.id]
    assert await games(world, silent) == []


async def test_a_player_cannot_remove_an_entrant_in_good_standing_even_as_a_moderator(world):
    alex, billie, casey = await begin(world)
    world.env.backend.edit_member(world.guild.id, billie.id, {"role_ids": [world.moderators.id]})
    for player in (alex, billie):
        answer = await pick_to_remove(world, player, casey)
        assert "only remove someone who is overdue or has forfeited" in answer.content
    await remove(world, world.moderator, casey)
    assert await games(world, casey) == []


async def test_only_the_overdue_mover_can_be_removed_and_only_until_they_move(world):
    alex, *others = await begin(world, days=1)
    for game in await games(world, alex):
        await win(world, game, alex)
    await world.wait(DAY + HOUR)
    (game,) = await games(world, *others)
    assert "only remove" in (await pick_to_remove(world, alex, game.waiter)).content
    question = await pick_to_remove(world, alex, game.mover)
    await world.press(game.mover, "draw", on=world.board(game.thread))
    assert "only remove" in (await world.press(alex, "remove", on=question)).content
    await world.wait(DAY + HOUR)
    await remove(world, alex, game.waiter)
    assert await reason(world, game) == "forfeit.out"


async def removed_in_mid_game(world):
    """Alex removes Casey, who has forfeited against Billie."""
    alex, billie, casey = await begin(world)
    ((own,), (other,)) = await games(world, alex, casey), await games(world, billie, casey)
    await both_move(world, own.thread, own.id)
    await world.slash(casey, "woof leave", other.thread)
    question = await pick_to_remove(world, alex, casey)
    assert "between the two of you goes on" in question.content
    await world.press(alex, "remove", on=question)
    assert await reason(world, own) is None
    return own


async def test_removing_ones_opponent_wins_nothing_and_spares_no_loss(world):
    own = await removed_in_mid_game(world)
    await win(world, own, world.casey)
    ratings = dict(world.sql("SELECT user_id, rating FROM records"))
    assert ratings[world.alex.id] < 1000 < ratings[world.casey.id]
    assert "Alex: 0 wins of 1" in alt(post(world))


async def test_nor_does_withdrawing_afterwards(world):
    own = await removed_in_mid_game(world)
    await withdraw(world, world.alex)
    assert await reason(world, own) == "forfeit.out"
    assert world.sql("SELECT user_id FROM results WHERE won") == [(world.casey.id,)]


async def test_a_forgotten_champion_keeps_first_place_and_nobody_inherits_the_title(world):
    people = await begin(world)
    await play_out(world, people)
    await forget_me(world, people[0])
    told = (await world.press(people[1], "describe", on=post(world))).content
    assert "1\\. Former player (champion): 2 wins of 2" in told
    assert world.sql("SELECT * FROM titles") == []
