"""Settings, languages and privacy."""

import logging

import pytest

from cogs.chat.posts import Action
from tests.cogs.duelling import take_turn, win_at_once
from tests.cogs.racing import next_card, win_card
from tests.cogs.world import DAY, HOUR, alt, control


async def set_up(world, value):
    panel = await world.slash(world.moderator, "barkade settings")
    return await world.choose(world.moderator, value, on=panel)


def stored_bytes(world):
    files = world.path.parent.glob(f"{world.path.name}*")
    return b"".join(path.read_bytes() for path in files if path.is_file())


async def test_settings_need_manage_server_at_every_press(world):
    assert "Manage Server" in (await world.slash(world.alex, "barkade settings")).content
    panel = await world.slash(world.moderator, "barkade settings")
    world.env.backend.remove_member_role(world.guild.id, world.moderator.id, world.moderators.id)
    assert "Manage Server" in (await world.choose(world.moderator, "de", on=panel)).content


async def test_public_text_follows_the_server_and_private_text_the_person(world):
    await set_up(world, "de")
    await world.slash(world.alex, "meow start")
    await world.press(world.alex, "now")
    card = world.board()
    assert card.content.splitlines()[0].endswith(("Name", "Geräusch"))
    assert any(side in card.content for side in ("Links", "Rechts", "Oben", "Unten"))
    assert "Red cross" in (await world.press(world.alex, "describe")).content
    await world.choose(world.alex, "de", on=await world.slash(world.alex, "barkade me"))
    assert "Auf dem roten Kreuz" in (await world.press(world.alex, "describe")).content


async def test_command_descriptions_are_translated(world):
    (sync,) = (call for call in world.env.http_requests if call.method == "PUT")
    leaves = [leaf for group in sync.json for leaf in group["options"]]
    for each in (*sync.json, *leaves, *(o for leaf in leaves for o in leaf.get("options", ()))):
        assert each["description"] != "…"
        assert 0 < len(each["description_localizations"]["de"]) <= 100
    await world.restart()
    assert [call.method for call in world.env.http_requests].count("PUT") == 1


async def test_games_start_only_in_the_chosen_channels(world):
    arena = world.guild.create_text_channel("arena")
    panel = await world.slash(world.moderator, "barkade settings")
    menu = control(panel, "settings", "channels")
    await world.moderator.select(panel, [arena], custom_id=menu.custom_id)
    assert arena.mention in (await world.slash(world.alex, "woof start")).content
    await world.slash(world.alex, "woof start", arena, thread=True)
    await world.slash(world.alex, "life start", arena.threads[0])
    assert world.sql("SELECT count(*) FROM games") == [(2,)]


async def test_the_default_pace_and_reminder_times_apply_and_a_person_can_mute(world):
    await set_up(world, "days")
    await set_up(world, str(4 * HOUR))
    await world.press(world.billie, "me", "mute", on=await world.slash(world.billie, "barkade me"))
    await world.seat("life", world.alex, world.billie)
    assert (await world.session()).table.pace.remind_after == 4 * HOUR
    await world.slash(world.moderator, "life stop")
    await world.seat("woof", world.alex, world.billie)
    for reminded in ([world.alex.id], []):
        requests = len(world.env.http_requests)
        await world.wait(5 * HOUR)
        assert world.pinged(requests) == reminded
        await take_turn(world)


async def test_forget_me_leaves_no_trace_and_everybody_elses_games_whole(world):
    world.alex = world.person("Zebediah", nick="Quixotic")
    rooms = [world.guild.create_text_channel(f"room{number}") for number in range(3)]
    await world.seat("woof", world.alex, world.billie)
    await win_at_once(world, winner=1)
    podium = world.board()
    await world.slash(world.alex, "meow start", rooms[0])
    await win_card(world, world.alex, channel=rooms[0])
    await win_card(world, world.casey, channel=rooms[0])
    await world.slash(world.billie, "woof start", rooms[1], opponent=world.alex)
    await world.slash(world.alex, "life start", rooms[2])
    await world.seat("woof", world.alex, world.billie, world.casey)
    await world.press(world.alex, "me", "mute", on=await world.slash(world.alex, "barkade me"))
    ratings = world.sql("SELECT * FROM records WHERE user_id = ?", world.billie.id)
    traces = [
        b"Zebediah",
        b"zebediah",
        b"Quixotic",
        b"%d" % world.alex.id,
        world.alex.id.to_bytes(8),
    ]

    question = await world.slash(world.alex, "barkade forget-me")
    assert all(trace in stored_bytes(world) for trace in traces[1:])
    assert "forgotten you" in (await world.press(world.alex, "forget", on=question)).content
    assert not any(trace in stored_bytes(world) for trace in traces)

    assert world.sql("SELECT * FROM records") == ratings
    await take_turn(world)
    assert "Former player" in alt(world.board())
    assert (await world.press(world.billie, "describe", on=podium)).content
    await win_card(world, world.casey, channel=rooms[0])


async def test_declining_to_be_forgotten_keeps_everything(world):
    await world.seat("woof", world.alex, world.billie)
    await world.press(world.alex, "keep", on=await world.slash(world.alex, "barkade forget-me"))
    assert await world.mover() is world.alex


@pytest.mark.parametrize("while_away", [False, True])
async def test_a_servers_data_goes_thirty_days_after_removal(world, while_away):
    elsewhere = world.server("Elsewhere")
    channel, visitor = elsewhere.create_text_channel("games"), world.person("Dana", elsewhere)
    await world.env.settle()
    await world.slash(visitor, "woof start", channel)
    await set_up(world, "en")
    await world.seat("woof", world.alex, world.billie)
    await win_at_once(world)
    if while_away:
        await world.restart(meanwhile=lambda: world.unheard("remove_guild", world.guild.id))
    else:
        world.env.backend.remove_guild(world.guild.id)
    await world.wait(30 * DAY - 1)
    assert b"Billie" in stored_bytes(world)
    await world.wait(2)
    assert b"Billie" not in stored_bytes(world)
    assert world.guild.id.to_bytes(8) not in stored_bytes(world)
    assert world.sql("SELECT guild_id FROM games") == [(elsewhere.id,)]


async def test_chat_is_neither_stored_nor_logged(world, caplog):
    await world.slash(world.alex, "meow start")
    await next_card(world)
    with caplog.at_level(logging.DEBUG):
        await world.alex.send(world.channel, "my secret recipe")
        await world.billie.send(world.channel, "kaaatzeee huuund")
        await world.wait(16)
    for text in ("secret recipe", "kaaatzeee"):
        assert text.encode() not in stored_bytes(world)
        assert text not in caplog.text


async def test_the_line_about_ones_own_language_stands_right_above_its_menu(world):
    await world.slash(world.alex, "barkade away", days=2)
    panel = await world.slash(world.alex, "barkade me")
    assert "language" in panel.content.splitlines()[-1]
    assert panel.components[0].children[0].options[0].label.startswith("Language")


async def test_the_settings_are_one_message_that_switches_between_its_parts(world):
    panel = await world.slash(world.moderator, "barkade settings")
    for part, name in (("races", "races"), ("puzzle", "puzzle_channel"), ("general", "settings")):
        await world.press(world.moderator, "settings_part", part, on=panel)
        (panel,) = world.channel.history(viewer=world.moderator)
        assert control(panel, name)
    panel = await world.choose(world.moderator, "300", on=panel)
    panel = await world.choose(world.moderator, str(4 * HOUR), on=panel)
    menu = control(panel, "settings", "reminders")
    assert menu.placeholder == "Reminders: live 5 minutes, days 4 hours"
    world.env.backend.remove_member_role(world.guild.id, world.moderator.id, world.moderators.id)
    refusal = await world.press(world.moderator, "settings_part", "puzzle", on=panel)
    assert "Manage Server" in refusal.content


async def test_a_reminder_menu_of_the_first_release_still_works(world):
    panel = await world.slash(world.moderator, "barkade settings")
    old = Action("barkade", "settings", argument="days").custom_id
    world.env.backend.get_message(world.channel.id, panel.id).components[3]["components"][0][
        "custom_id"
    ] = old
    await world.moderator.select(world.fresh(panel), [str(4 * HOUR)], custom_id=old)
    assert "days 4 hours" in control(world.fresh(panel), "settings", "reminders").placeholder
