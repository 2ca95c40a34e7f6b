"""Where the real Discord is less kind than its simulation: access, clients, locales and names."""

import pytest
from simcord import interactions

from games import woof
from language import Words, languages
from tests.cogs import roaming
from tests.cogs.duelling import EMPTY, week, win_at_once
from tests.cogs.racing import next_card
from tests.cogs.world import alt, control, labels, options

every_game = pytest.mark.parametrize("kind", ["meow", "woof", "life"])


def told(world, person, channel=None):
    history = (channel or world.channel).history(viewer=person)
    return [message.content for message in history if message.flags.ephemeral]


async def test_the_bot_has_only_the_invites_permissions(world):
    assert world.guild.me.top_role.permissions.value == 309237763136


@every_game
async def test_a_private_thread_says_how_to_add_the_bot(world, kind):
    thread = world.private_thread(world.alex)
    answer = await world.slash(world.alex, f"{kind} start", thread)
    assert answer.flags.ephemeral
    assert f"Mention {world.bot.user.mention}" in answer.content
    assert world.sql("SELECT * FROM games") == []
    world.env.backend.add_thread_member(thread.id, world.bot.user.id)
    await world.slash(world.alex, f"{kind} start", thread)
    assert world.board(thread).attachments


async def test_a_game_goes_on_when_the_bot_is_added_to_its_thread_again(world):
    thread, backend = world.private_thread(world.alex), world.env.backend
    backend.add_thread_member(thread.id, world.bot.user.id)
    await world.slash(world.alex, "meow start", thread)
    backend.remove_thread_member(thread.id, world.bot.user.id)
    await world.wait(65)
    assert "not in this private thread" in told(world, world.alex, thread)[-1]
    backend.add_thread_member(thread.id, world.bot.user.id)
    await world.env.settle()
    assert "Task:" in alt(world.board(thread))


async def test_a_voice_channels_chat_needs_connect(world):
    voice = world.guild.create_voice_channel("lounge")
    await world.deny(channel=voice, connect=True)
    assert "**Connect**" in (await world.slash(world.alex, "meow start", voice)).content


@pytest.mark.parametrize("by", ["button", "command"])
async def test_a_refused_board_is_told_once_to_whoever_pressed(world, by):
    await world.seat("woof", world.alex, world.billie)
    await world.deny(send_messages=True)
    await (
        world.press(world.alex, "draw") if by == "button" else world.slash(world.alex, "woof draw")
    )
    await world.wait(61)
    assert sum("**Send Messages**" in text for text in told(world, world.alex)) == 1
    assert not any("Send Messages" in text for text in told(world, world.billie))


async def test_a_server_that_may_not_upload_is_told_so_and_gets_one_board_later(world):
    world.env.inject_error("PATCH", "/webhooks/*", status=403, code=400001)
    await world.slash(world.alex, "woof start")
    assert any("upload files" in text for text in told(world, world.alex))
    await world.wait(61)
    (board,) = world.public()
    assert board.attachments


async def test_without_the_bot_scope_the_answer_is_the_invite(world):
    # The commands stay, but the gateway never mentions the server.
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id)})
    await world.env.settle()
    for command in ("meow start", "barkade check"):
        answer = await world.slash(world.moderator, command)
        assert "scope=bot+applications.commands&permissions=309237763136" in answer.content


@pytest.mark.parametrize("right", ["send_messages", "use_application_commands"])
async def test_a_button_or_reaction_starts_nothing_that_a_command_could_not(world, right):
    await world.seat("woof", world.alex, world.billie)
    await win_at_once(world)
    podium, card = world.board(), await world.slash(world.billie, "barkade stats")
    await world.deny(world.billie, **{right: True})
    for answer in (
        await world.press(world.billie, "rematch"),
        await world.press(world.billie, "share", on=card),
    ):
        assert answer.flags.ephemeral
        assert "members who may write" in answer.content
    await world.billie.react(podium, "🔁")
    assert world.board().id == podium.id
    await world.alex.react(podium, "🔁")
    assert (await world.session()).id == 2


async def test_a_member_who_may_not_write_takes_no_seat(world):
    await world.slash(world.alex, "woof start")
    await world.deny(world.billie, send_messages=True)
    assert "members who may write" in (await world.press(world.billie, "join")).content
    await world.billie.react(world.board(), "🐾")
    assert len((await world.session()).table.players) == 1


async def test_an_edit_keeps_the_mention_and_calls_nobody_again(world):
    await world.seat("life", world.alex, world.billie)
    while (await world.session()).view().drafting:
        await roaming.take_turn(world)
    mover, board, since = await world.mover(), world.board(), len(world.env.http_requests)
    await world.choose(mover, options(board)[0].value)
    assert world.board().id == board.id
    assert [user.id for user in world.board().mentions] == [mover.id]
    assert world.pinged(since) == []


@every_game
async def test_the_starter_is_in_the_new_thread(world, kind):
    await world.slash(world.alex, f"{kind} start", thread=True)
    (thread,) = world.channel.threads
    assert world.alex.id in world.env.backend.channels[thread.id].thread_members


async def test_a_game_is_in_its_starters_language_and_its_computers_keep_their_names(
    world, monkeypatch
):
    english = interactions.base_payload

    def alex_is_german(*arguments, **given):
        record, payload = english(*arguments, **given)
        return record, payload | ({"locale": "de"} if given["user_id"] == world.alex.id else {})

    monkeypatch.setattr(interactions, "base_payload", alex_is_german)
    await world.slash(world.alex, "woof start")
    await world.press(world.billie, "join")
    await world.press(world.billie, "add")
    await world.press(world.billie, "begin")
    await world.restart()
    await world.slash(world.billie, "woof board")
    assert "Meine Hand" in labels(world.board())
    assert "Keks" in alt(world.board())
    described = (await world.press(world.billie, "describe")).content
    assert "points" in described
    assert "Keks" in described

    panel = await world.slash(world.moderator, "barkade settings")
    assert "language is for public text" in panel.content
    await world.choose(world.moderator, "en", on=panel)
    await world.slash(world.alex, "woof board")
    assert "My hand" in labels(world.board())
    assert "Keks" in alt(world.board())


async def test_a_new_nickname_shows_from_the_next_press(world):
    async def rename(nick):
        world.env.backend.edit_member(world.guild.id, world.alex.id, {"nick": nick})
        await world.env.settle()

    await world.seat("woof", world.alex, world.billie)
    await rename("Rex")
    await world.press(world.alex, "hand")
    assert "Rex" in alt(world.board())
    await rename("Fido")
    await win_at_once(world)
    assert "**Fido** wins" in world.board().content
    await rename("Bello")
    await world.slash(world.alex, "barkade games")
    ranking = await world.slash(world.billie, "barkade leaderboard", game="woof")
    assert "Bello" in alt(ranking)
    assert "Fido" not in alt(ranking)


async def test_games_can_start_once_the_only_allowed_channel_is_deleted(world):
    arena = world.guild.create_text_channel("arena")
    panel = await world.slash(world.moderator, "barkade settings")
    await world.moderator.select(
        panel, [arena], custom_id=control(panel, "settings", "channels").custom_id
    )
    assert arena.mention in (await world.slash(world.alex, "meow start")).content
    world.env.backend.delete_channel(arena.id)
    await world.env.settle()
    await world.slash(world.alex, "meow start")
    await next_card(world)
    menu = control(await world.slash(world.moderator, "barkade settings"), "settings", "channels")
    assert (menu.placeholder, menu.default_values) == ("Channels for games: all", [])


async def test_a_suggestions_label_plays_as_its_value(world):
    hand = ["yorkshire_terrier", "dog_treats", "westie"]
    position = woof.position(
        [week("- - poodle - - - -"), week("collie - - - - - -")], [hand, ["collie"]], decider=True
    )
    await world.seat("woof", world.alex, world.billie)

    async def suggest(option, **filled):
        return await world.alex.autocomplete(world.channel, "woof play", option, "", **filled)

    async def outcome(picked, part):
        await world.arrange(position)
        await world.slash(world.alex, "woof play", **{k: v[part] for k, v in picked.items()})
        return (await world.session()).state

    await world.arrange(position)
    picks = []
    for card in await suggest("card"):
        targets = await suggest("target", card=card["name"])
        assert targets == await suggest("target", card=card["value"])
        for target in targets[::2]:
            picked = {"card": card, "target": target}
            thens = await suggest("then", card=card["name"], target=target["name"])
            picks.append(picked | ({"then": thens[-1]} if thens else {}))
    assert any("then" in picked for picked in picks)
    for picked in picks:
        assert position != await outcome(picked, "name") == await outcome(picked, "value")


@every_game
@pytest.mark.parametrize("language", languages())
async def test_a_topics_label_counts_as_the_topic(world, kind, language):
    guide, words = world.bot.services.games[kind].guide, Words(language)
    for label, topic in guide.suggest("", words):
        assert guide.look_up(label, words).text == guide.look_up(topic, words).text


async def test_a_citys_label_counts_as_the_city(world):
    city, *_ = await world.alex.autocomplete(world.channel, "barkade me", "city", "Berl")
    answer = await world.slash(world.alex, "barkade me", city=city["name"])
    assert "Berlin" in answer.content
    assert (await world.bot.services.preferences.person(world.alex.id)).time_zone == "Europe/Berlin"


@pytest.mark.parametrize(
    ("own", "rival", "typed", "warning"),
    [
        ("poodle", "-", {"card": "treats"}, "You −"),
        ("poodle", "-", {"card": "treats", "target": "mon"}, "You −"),
        ("poodle", "-", {"card": "treats", "target": "my mon"}, None),
        ("-", "poodle", {"card": "treats"}, None),
        ("poodle", "-", {"card": "st bernard", "then": "billie sun"}, "Billie +"),
    ],
)
async def test_a_guessed_play_that_backfires_asks_first(world, own, rival, typed, warning):
    await world.seat("woof", world.alex, world.billie)
    boards = [week(dog) + EMPTY[1:] for dog in (own, rival)]
    position = woof.position(boards, [["dog_treats", "st_bernard"], ["collie"]], decider=True)
    await world.arrange(position)
    answer = await world.slash(world.alex, "woof play", **typed)
    if warning:
        assert warning in answer.content
        assert (await world.session()).state == position
        await world.press(world.alex, "pick", on=answer)
    assert (await world.session()).state != position
