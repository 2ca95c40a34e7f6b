"""The bot with a host's own files."""

import re

import discord
import pytest

from bot import create_bot
from cogs.chat.translation import Translator, text
from games import woof
from games.datafiles import DataError
from games.own_files import DATA
from games.woof.cards import deck_counts
from language import Words
from rendering import woof as pictures
from rendering.sprites import sprite
from tests.cogs import racing, roaming
from tests.cogs.duelling import EMPTY, week
from tests.cogs.world import alt, open_world

DECK = (DATA / "woof/deck.toml").read_text("utf-8").replace("poodle = 3", "poodle = 9")
TOWN = (DATA / "life/town.txt").read_text("utf-8").replace("\nt    L", "\nL    t")
FRENCH = """
meow.sound = { woof = "ouaf", meow = "miaou", boom = "boum", didelim = "ding-dong" }
meow.object = { dog = "chien", cat = "chat", drum = "tambour" }
woof.card.westie.name = "Terrier blanc"
woof.day.sunday = "dimanche"
games.life.title = "Une vie de chien"
life.dog.bella.breed = "Caniche"
typed = { articles = "le, la", fillers = "de", own = "moi" }
"""


@pytest.fixture
def host(own, monkeypatch):
    """Only the variable tells the bot of the folder."""
    monkeypatch.setenv("BARKADE_DATA", str(own.folder))
    return own.write


async def test_all_three_games_in_a_third_language(host, tmp_path):
    host("locales/fr.toml", FRENCH)
    french = {"woof": "ouaf", "meow": "miaou", "boom": "boum", "didelim": "ding-dong"}
    french |= {"dog": "chien", "cat": "chat", "drum": "tambour", "piano": "piano"}
    async with open_world(tmp_path / "games.sqlite3") as world:
        panel = await world.slash(world.moderator, "barkade settings")
        await world.choose(world.moderator, "fr", on=panel)

        await world.slash(world.alex, "meow quick")
        while (await world.session()).table.status == "playing":
            card = await racing.next_card(world)
            said = alt(card)
            for english, word in french.items():
                said = re.sub(rf"\b{word}\b", english, said)
            assert said != alt(card)
            before = (await world.session()).view(None).scores
            await world.wait(1)
            await world.alex.send(world.channel, "le " + french[racing.answer_to(said)])
            await world.wait(0.31)
            assert sum((await world.session()).view(None).scores) == sum(before) + 1

        await world.seat("woof", world.alex, world.billie)
        boards = [week("poodle poodle poodle collie collie collie -"), EMPTY]
        await world.arrange(woof.position(boards, [["westie"]] * 2, 0, decider=True), played=True)
        typed = {"card": "le terrier blanc", "target": "dimanche de moi"}
        asked = await world.slash(world.alex, "woof play", **typed)
        await world.press(world.alex, "pick", on=asked)
        assert (await world.session()).table.status == "finished"

        await world.seat("life", world.alex, world.billie)
        for _ in range(6):
            await roaming.take_turn(world)
        assert (await world.session()).turn >= 3
        assert "Bella" in (await world.slash(world.alex, "life rules", topic="caniche")).content


@pytest.mark.parametrize("kind", ["woof", "life"])
async def test_a_game_under_way_keeps_its_files_and_the_next_bot_has_the_shipped_ones(
    host, tmp_path, monkeypatch, kind
):
    def made_with(session):
        state = session.state
        return state.box["poodle"] if kind == "woof" else state.plan.rows[0][:3]

    hosts, shipped = (9, 3) if kind == "woof" else ("L t", "t L")
    host("woof/deck.toml", DECK)
    host("life/town.txt", TOWN)
    async with open_world(tmp_path / "games.sqlite3") as world:
        await world.seat(kind, world.alex, world.billie)
        first = (await world.session()).id
        assert (await world.bot.services.computers.search(deck_counts))["poodle"] == 9
        monkeypatch.delenv("BARKADE_DATA")
        await world.restart()
        await world.slash(world.alex, f"{kind} board")
        other = world.guild.create_text_channel("more")
        await world.env.settle()
        await world.seat(kind, world.alex, world.billie, channel=other)
        assert made_with(await world.session(first)) == hosts
        assert made_with(await world.session()) == shipped


async def test_the_rules_tell_of_the_hosts_deck(host, tmp_path):
    host("woof/deck.toml", re.sub(r"westie = \d", "westie = 0", DECK))
    async with open_world(tmp_path / "games.sqlite3") as world:
        deck, westie, poodle = [
            (await world.slash(world.alex, "woof rules", topic=topic)).content
            for topic in ("deck", "westie", "poodle")
        ]
    assert "host has set the counts.** A deck has 43 cards" in deck and "guess" not in deck
    assert "does not have this card" in westie and "does not have" not in poodle


async def test_pictures_and_descriptions_follow_each_bot(host, tmp_path, monkeypatch):
    async def seen():
        bot = create_bot(tmp_path / "games.sqlite3")
        try:
            stop, locale = text("command.stop"), discord.Locale.british_english
            return (
                sprite("woof/poodle", 32).tobytes(),
                pictures.card("poodle", Words()).data,
                await Translator().translate(stop, locale, None),
            )
        finally:
            await bot.close()

    usual = await seen()
    host("art/woof/poodle.svg", (DATA / "art/woof/collie.svg").read_text("utf-8"))
    host("locales/en.toml", 'command.stop = "Heel!"')
    own = await seen()
    assert [one == other for one, other in zip(own, usual, strict=True)] == [False] * 3
    assert own[2] == "Heel!"
    monkeypatch.delenv("BARKADE_DATA")
    assert await seen() == usual


async def test_the_folder_beside_the_database_is_used_and_checked(own, tmp_path):
    places = tmp_path / "barkade-data/places.toml"
    places.parent.mkdir()
    places.write_text('"Europe/Paris" = [“Lyon”]', "utf-8")
    bot = create_bot(tmp_path / "games.sqlite3")
    with pytest.raises(DataError, match="line 1") as caught:
        await bot.setup_hook()
    await bot.close()
    assert caught.value.path == places
