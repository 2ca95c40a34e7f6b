"""Whoever ranks last is marked so, and nothing counts on them to win."""

import msgspec
import pytest

from cogs.woof.cog import Woof
from games import woof
from games.woof.review import whole_game
from sessions import computers
from sessions.table import Options
from tests.cogs.duelling import EMPTY, week
from tests.cogs.racing import win_card
from tests.cogs.world import MINUTE, alt, labels

NEARLY, TWELVE, AHEAD = (
    week(f"{dog} " * 6 + "-") for dog in ("labrador", "french_bulldog", "great_dane")
)


@pytest.fixture(autouse=True)
def little_work(monkeypatch):
    monkeypatch.setattr(whole_game, "WORK", whole_game.WORK // 50)
    monkeypatch.setattr(computers, "GIVE_UP_SECONDS", 60)


async def three(world, billie=EMPTY, rules=woof.GAME.version, held=()):
    """Alex is to move, and can fill a week for 12 points. Casey has 42."""
    await world.seat("woof", world.alex, world.billie, world.casey)
    hands = [["westie"], held, []]
    state = woof.position([NEARLY, billie, AHEAD], hands, deck=["poodle"] * 30, decider=True)
    await world.arrange(state)
    world.sql("UPDATE moves SET move = ? WHERE step = 0", msgspec.json.encode(state))
    await edit_table(world, step=0, rules=rules, options=Options(hints=True))
    await world.slash(world.alex, "woof board")


async def edit_table(world, **fields):
    with world.env.time_context():
        async with world.bot.services.tables.change((await world.session()).id) as session:
            for name, value in fields.items():
                setattr(session.table, name, value)


def board(world):
    return [each for each in world.public() if each.attachments][-1]


async def ask_to_end(world):
    return await world.slash(world.alex, "woof play", card="westie", target="my sunday")


async def confirm(world, asked):
    await world.alex.click(asked, label=labels(asked)[0])


async def end(world):
    await confirm(world, await ask_to_end(world))


async def described(world):
    answer = await world.alex.click(board(world), label="Describe")
    return "\n".join(each.content for each in (answer.response, *answer.followups))


async def test_hint_takes_the_win_in_one(world):
    await three(world)
    await world.slash(world.casey, "woof leave")
    assert "you win 12 to 0" in (await world.press(world.alex, "hint")).content


@pytest.mark.parametrize("stored_earlier", [False, True])
async def test_review_has_no_fault_with_the_winning_move(world, stored_earlier):
    await three(world, rules=1 if stored_earlier else 2)
    await world.slash(world.casey, "woof leave")
    await end(world)
    if stored_earlier:
        await edit_table(world, ranked_last_since=())
    overview = await world.press(world.alex, "review")
    assert "→" not in overview.content and "who could still win" in overview.content
    assert "100%" in (await world.press(world.alex, "review_step", on=overview)).content


async def test_review_and_replay_go_by_who_ranked_last_at_each_move(world, monkeypatch):
    await three(world, held=["westie"])
    await world.press(world.alex, "draw")
    await world.slash(world.casey, "woof leave")
    await world.press(world.billie, "draw")
    await world.wait(1)
    await world.restart()
    await end(world)
    # The Westie would have lost in the first turn, so drawing threw nothing away.
    assert "→" not in (await world.press(world.alex, "review")).content
    seen, draw = set(), Woof.replay_frame

    def spy(cog, view, names, words):
        seen.add((view.turn_number, view.last, names[2].display))
        return draw(cog, view, names, words)

    monkeypatch.setattr(Woof, "replay_frame", spy)
    await world.press(world.alex, "replay")
    assert sorted(seen)[1:4] == [
        (2, (), "Casey"),
        (3, (2,), "Casey"),
        (4, (2,), "Casey’s stand-in"),
    ]


async def test_moves_made_while_ranking_last_are_not_judged(world):
    await three(world)
    await world.slash(world.alex, "woof leave")
    await world.wait(1)
    await world.press(world.alex, "take_back")
    for person in (world.billie, world.casey):
        await world.press(person, "draw")
    assert "Casey wins" in (await ask_to_end(world)).content
    await end(world)
    assert "1 move while you ranked last" in (await world.press(world.alex, "review")).content


@pytest.mark.parametrize("how", ["leaves", "is forgotten"])
async def test_a_tie_between_the_others_gets_its_deciding_game(world, how):
    await three(world, billie=TWELVE)
    if how == "leaves":
        await world.slash(world.casey, "woof leave")
    else:
        asked = await world.slash(world.casey, "barkade forget-me")
        await world.press(world.casey, "forget", on=asked)
    await end(world)
    assert "Alex and Billie tied on 12 points" in board(world).content


async def test_a_stored_game_shares_that_win_as_its_rules_did(world):
    await three(world, billie=TWELVE, rules=1)
    await world.slash(world.casey, "woof leave")
    await end(world)
    assert (await world.session()).table.result.winners == (0, 1)


async def test_a_warning_is_given_again_if_the_leaver_has_come_back_since(world):
    await three(world)
    await world.slash(world.casey, "woof leave")
    asked = await ask_to_end(world)
    assert "you win" in asked.content
    await world.press(world.casey, "take_back")
    await confirm(world, asked)
    assert "Casey wins with 42" in world.fresh(asked).content
    assert (await world.session()).table.status == "playing"


@pytest.mark.parametrize("kind", ["woof", "life"])
async def test_a_leaver_is_marked_during_play_until_they_are_back(world, kind):
    await world.seat(kind, world.alex, world.billie, world.casey)
    leaver = world.billie if await world.mover() is world.casey else world.casey

    async def marks():
        inbox = await world.slash(world.alex, "barkade games")
        texts = (alt(board(world)), await described(world), inbox.content)
        return [text.count("ranks last") for text in texts]

    await world.slash(leaver, f"{kind} leave")
    assert await marks() == [1, 1, 1]
    assert kind == "woof" or "(Billie, ranks last)" in board(world).content
    await world.press(leaver, "take_back")
    assert await marks() == [0, 0, 0]


async def test_a_leaver_does_not_lead_a_race(world):
    await world.slash(world.alex, "meow start")
    for winner in (world.billie, world.billie):
        await win_card(world, winner)
    await world.slash(world.billie, "meow leave")
    await win_card(world, world.alex)
    assert "Score: Alex 1 · Billie 2, ranks last" in board(world).content
    assert "Alex (1) and Billie (2, ranks last)" in await described(world)
    await win_card(world, world.billie)
    assert "Score: Billie 3 · Alex 1" in board(world).content


@pytest.mark.parametrize("kind", ["woof", "life"])
async def test_a_stand_ins_move_stays_its_own_once_the_seat_is_taken_back(world, kind):
    await world.seat(kind, world.alex, world.billie, pace="live")
    idle = await world.mover()
    name, other = ("Alex", world.billie) if idle is world.alex else ("Billie", world.alex)
    await world.wait(5 * MINUTE + 1)
    await world.press(other, "stand_in")
    await world.wait(3)
    await world.press(idle, "take_back", on=board(world))
    assert f"{name}’s stand-in" in board(world).content
    if kind == "woof":
        for text in (alt(board(world)), await described(world)):
            assert f"{name}’s stand-in " in text and "stand-in has " not in text
