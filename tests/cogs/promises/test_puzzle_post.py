"""The daily puzzle's post goes out once a day, whatever happens."""

import shutil

from cogs.woof.puzzles.daily_post import MOST_NAMED
from sessions.files.schema import copy_database
from sessions.store import Shards
from sessions.woof.puzzle_servers import PuzzleServers
from tests.cogs.games.test_learning import answer_puzzle
from tests.cogs.games.test_puzzles import practise, share
from tests.cogs.test_settings import set_up, stored_bytes
from tests.cogs.world import DAY, HOUR, alt, control


async def panel(world):
    general = await world.slash(world.moderator, "barkade settings")
    return await world.press(world.moderator, "settings_part", "puzzle", on=general)


async def name_channel(world, *channels):
    menu = await panel(world)
    custom_id = control(menu, "puzzle_channel").custom_id
    result = await world.moderator.select(menu, list(channels), custom_id=custom_id)
    return result.response.message.content


def posts(world, channel=None):
    return [each for each in world.public(channel) if control(each, "puzzle_open", "post")]


async def test_each_day_has_one_silent_post_that_names_only_solvers_who_shared(world):
    assert "on its way" in await name_channel(world, world.channel)
    assert "start a streak" in posts(world)[0].content
    await share(world, world.alex, misses=1)
    await share(world, world.billie)
    await share(world, world.moderator, misses=3)
    await answer_puzzle(world, world.casey)
    await world.wait(DAY)
    first, post = posts(world)
    assert "yesterday: **Billie** (1/3) and **Alex** (2/3)\n" in post.content
    assert "streak: 1 day" in post.content
    assert post.flags.suppress_notifications
    assert alt(post)
    assert world.pinged() == []
    assert "3 tries" in (await world.press(world.alex, "puzzle_open", on=first)).content

    await answer_puzzle(world, world.casey)
    await world.wait(DAY)
    assert "streak: 2 days" in posts(world)[2].content
    assert "**" not in posts(world)[2].content
    assert world.sql("SELECT * FROM puzzle_shares") == []
    await world.wait(DAY)
    assert "start a streak" in posts(world)[3].content


async def test_a_crowd_of_long_names_fits_in_german(world):
    await set_up(world, "de")
    await name_channel(world, world.channel)
    for user in range(MOST_NAMED + 40):
        row = (world.guild.id, world.env.now().toordinal(), user, "*" * 32, 1)
        world.sql("INSERT INTO puzzle_shares VALUES (?, ?, ?, ?, ?)", *row)
    await world.wait(DAY)
    assert "und 40 weitere" in world.board().content
    assert world.board().content.endswith("morgen hier.")


async def test_the_setting_needs_manage_server_and_changing_it_posts_no_second(world):
    other = world.guild.create_text_channel("other")
    await name_channel(world, world.channel)
    assert "Next post" in await name_channel(world, other)
    assert posts(world, other) == []
    await world.wait(DAY)
    assert "Choose a channel" in await name_channel(world)
    await world.wait(DAY)
    assert (len(posts(world)), len(posts(world, other))) == (1, 1)
    menu = await panel(world)
    world.env.backend.remove_member_role(world.guild.id, world.moderator.id, world.moderators.id)
    custom_id = control(menu, "puzzle_channel").custom_id
    result = await world.moderator.select(menu, [other], custom_id=custom_id)
    assert "Manage Server" in result.response.message.content


async def test_restarts_repeat_nothing_and_missed_days_are_not_made_up(world):
    await name_channel(world, world.channel)
    await world.restart()
    assert len(posts(world)) == 1
    await world.restart(away=3 * DAY)
    await world.restart()
    assert len(posts(world)) == 2


async def crash_before_noting_the_post(world):
    await world.restart(meanwhile=lambda: world.sql("UPDATE puzzle_servers SET posted_on = 0"))


async def test_a_crash_between_sending_and_noting_it_repeats_nothing(world):
    await name_channel(world, world.channel)
    await world.wait(HOUR)
    await crash_before_noting_the_post(world)
    assert len(posts(world)) == 1
    assert world.sql("SELECT posted_on FROM puzzle_servers") == [(world.env.now().toordinal(),)]


async def test_in_a_busy_channel_the_post_is_sought_where_it_was_sent(world):
    await world.wait(HOUR)
    earlier = await world.alex.send(world.channel, "woof")
    await world.wait(60)
    await name_channel(world, world.channel)
    (post,) = posts(world)
    for _ in range(100):
        world.unheard("create_message", world.channel.id, world.alex.id, "woof")
    await crash_before_noting_the_post(world)
    # Only the question can be checked: simcord answers `after` with the newest messages.
    (after,) = [call.params["after"] for call in world.limited_calls() if "after" in call.params]
    assert earlier.id < int(after) < post.id


async def test_a_backup_from_yesterday_repeats_nothing(world, tmp_path):
    await name_channel(world, world.channel)
    copy_database(world.path, tmp_path / "backup")
    await world.wait(DAY)
    await world.restart(meanwhile=lambda: shutil.copy(tmp_path / "backup", world.path))
    assert len(posts(world)) == 2


async def test_a_failed_post_is_tried_again_with_the_same_nonce(world):
    await share(world, world.alex)
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=2)
    await name_channel(world, world.channel)
    await world.wait(60)
    assert len(posts(world)) == 1
    sends = [call.json for call in world.limited_calls() if call.method == "POST"]
    (nonce,) = {body["nonce"] for body in sends}
    assert len(sends) == 3
    assert len(nonce) <= 25


async def test_refusals_are_not_collected(world):
    world.env.inject_error("POST", "/channels/*/messages", status=403, times=None)
    await name_channel(world, world.channel)
    await world.wait(6 * HOUR)
    assert [call.method for call in world.limited_calls()].count("POST") == 4


async def test_a_missing_permission_is_named_and_the_post_follows_its_return(world):
    await world.deny(attach_files=True)
    calls = len(world.limited_calls())
    assert "**Attach Files**" in await name_channel(world, world.channel)
    await world.wait(DAY)
    assert len(world.limited_calls()) == calls
    await world.deny()
    assert len(posts(world)) == 1


async def test_a_deleted_channel_costs_no_request_and_the_settings_say_so(world):
    doomed = world.guild.create_text_channel("puzzles")
    await name_channel(world, doomed)
    world.env.backend.delete_channel(doomed.id)
    calls = len(world.limited_calls())
    await world.wait(DAY)
    assert len(world.limited_calls()) == calls
    assert "is gone" in (await panel(world)).content
    await name_channel(world, world.channel)
    assert len(posts(world)) == 1


async def test_posts_stop_after_an_idle_week_and_start_again_with_an_answer(world):
    await name_channel(world, world.channel)
    await world.wait(10 * DAY)
    await world.restart()
    assert ["start again" in post.content for post in posts(world)] == [False] * 7 + [True]
    assert "have stopped" in (await panel(world)).content
    await answer_puzzle(world, world.alex, wrong=0)
    assert len(posts(world)) == 9
    await world.wait(DAY)
    assert len(posts(world)) == 10
    assert "start again" not in world.board().content


async def test_only_the_process_with_the_server_serves_it(world):
    await name_channel(world, world.channel)
    tomorrow, own = world.env.now().toordinal() + 1, (world.guild.id >> 22) % 2
    for shard, due in ((own, [world.guild.id]), (1 - own, [])):
        servers = PuzzleServers(world.bot.services.database, Shards(2, [shard]).sql)
        assert await servers.due(tomorrow) == due


async def test_a_forgotten_person_is_not_named_and_cannot_share(world):
    world.alex = world.person("Zebediah")
    await name_channel(world, world.channel)
    screen = world.screen(await answer_puzzle(world, world.alex))
    await world.press_old(world.alex, screen, "puzzle_share")
    await practise(world, screen[0], 1, 1)
    await world.press(world.alex, "forget", on=await world.slash(world.alex, "barkade forget-me"))
    assert "3 tries" in (await world.press_old(world.alex, screen, "puzzle_share")).content
    assert b"Zebediah" not in stored_bytes(world)
    assert world.alex.id.to_bytes(8) not in stored_bytes(world)
    assert world.sql("SELECT * FROM practice") == []
    await world.wait(DAY)
    assert "Zebediah" not in posts(world)[1].content


async def test_a_removed_server_gets_no_post_and_its_rows_go(world):
    await name_channel(world, world.channel)
    await share(world, world.alex)
    world.env.backend.remove_guild(world.guild.id)
    calls = len(world.limited_calls())
    await world.wait(30 * DAY + 1)
    assert len(world.limited_calls()) == calls
    assert world.sql("SELECT * FROM puzzle_servers") == []
    assert world.guild.id.to_bytes(8) not in stored_bytes(world)
