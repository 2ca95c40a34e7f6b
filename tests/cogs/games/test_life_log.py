"""The private Log of A Dog's Life, and what else must agree with the game at hand."""

import re
from io import BytesIO

import msgspec
import pytest
from PIL import Image

from games.life.arranged_positions import BONE, arrange, placed
from games.life.townfile import load_town
from rendering.life.artwork import DOG_COLOURS
from rendering.palette import rgb
from tests.cogs.roaming import take_turn
from tests.cogs.world import alt, controls, labels
from tests.games.life.scenes import ROAD, rigged

TOWN = load_town()


async def begin_at(world, state):
    await world.seat("life", world.alex, world.billie)
    await world.arrange(state)
    world.sql("UPDATE moves SET move = ? WHERE step = 0", msgspec.json.encode(state))


async def open_log(world, person):
    return await world.press(person, "all_dogs")


async def read_on(world, person, page, label="more turn"):
    """This page and all that follow in one direction."""
    texts = [page.content]
    while flips := [each for each in controls(page) if label in each.label]:
        await person.click(page, custom_id=flips[0].custom_id)
        page = world.fresh(page)
        texts.append(page.content)
    return texts


def turn_lines(texts):
    lines = (line.removeprefix("-# ") for text in texts for line in text.splitlines())
    return [line for line in lines if re.match(r"\w+ \(.+?\): ", line)]


def private(world, person):
    return {each.id for each in world.channel.history(viewer=person) if each.flags.ephemeral}


async def play_until(world, turn):
    while (session := await world.session()).state.turn < turn:
        if session.table.players[session.to_move[0]].level:
            await world.wait(2.6)
        else:
            await take_turn(world)


async def test_after_a_stand_in_the_log_has_every_turn_since_ones_own_in_pages(world):
    await world.seat("life", world.alex, world.billie, world.casey, extended=True)
    absent = await world.mover()
    await play_until(world, 3)
    other = next(each for each in (world.alex, world.billie) if each is not absent)
    while not any("stand_in" in each.custom_id for each in controls(world.board())):
        await world.wait(120)
    await world.press(other, "stand_in")
    await play_until(world, 29)
    await world.press(absent, "take_back")
    await world.restart()
    state, page = (await world.session()).state, await open_log(world, absent)
    assert page.flags.ephemeral and "from your last turn on" in page.content
    texts = await read_on(world, absent, page)
    lines = turn_lines(texts)
    assert len(texts) > 2 and max(map(len, texts)) < 900
    assert [line.split()[0].lower() for line in lines[: state.turn]] == [
        state.dogs[turn % 3].id for turn in range(state.turn)
    ]
    assert "stand-in" not in lines[0] and "’s stand-in): " in lines[3]
    assert (
        sum(line.count("buries bone") for line in lines)
        == sum(len(d.buried) for d in state.dogs)
        > 0
    )
    rounds = {int(each) for each in re.findall(r"Round (\d+)", "".join(texts))}
    assert rounds == set(range(1, state.round + 1))
    back = await read_on(world, absent, world.fresh(page), "Earlier")
    assert turn_lines(back[::-1]) == lines


async def test_fainting_and_the_shelter_are_no_turns_of_ones_own(world):
    rival = placed("max", TOWN.dens[1].square, den=TOWN.dens[1].square, mouth=(BONE,))
    state = arrange(placed("bella", ROAD[0], hunger=0), rival, points=1)
    await begin_at(world, rigged(state, "bella", escape=False))
    with world.env.time_context():
        async with world.bot.services.tables.change((await world.session()).id) as session:
            while session.state.turn < 5:
                moves = session.game.legal_moves(session.state, seat := session.to_move[0])
                wanted = [move for move in moves if type(move).__name__ in ("Bury", "EndTurn")]
                wanted.sort(key=lambda move: type(move).__name__)
                session.play(seat, (wanted or moves)[0])
    await world.slash(world.moderator, "life board")
    lines = turn_lines(await read_on(world, world.alex, await open_log(world, world.alex)))
    for line, says in zip(
        lines,
        ["stays put", "buries bone no. 1", "faints", "Max", "stays in the shelter"],
        strict=True,
    ):
        assert says in line
    assert "; the car " in lines[0]
    assert len(turn_lines([(await open_log(world, world.billie)).content])) == 2


@pytest.mark.logs_errors
async def test_with_damaged_moves_the_log_has_the_last_round_and_says_so(world):
    await world.seat("life", world.alex, world.billie)
    await play_until(world, 4)
    world.sql("UPDATE moves SET move = ? WHERE step = 0", b"?")
    page = await open_log(world, world.casey)
    assert "can no longer be read" in page.content and "Earlier" not in labels(page)
    assert len(turn_lines([page.content])) == 2


async def test_a_person_has_one_log_which_lasts_until_they_move(world):
    await begin_at(world, arrange(placed("bella"), placed("max")))
    first, second = await open_log(world, world.billie), await open_log(world, world.billie)
    assert "Nothing has happened yet" in first.content and "Bella: 0 buried" in alt(second)
    await take_turn(world)
    assert {first.id, second.id} & private(world, world.billie) == {second.id}
    await take_turn(world)
    assert second.id not in private(world, world.billie)


async def test_the_podium_has_the_dogs_colours_and_leads_to_the_log(world):
    bella = placed("bella", TOWN.dens[0].square, mouth=(BONE,), buried=("trash",) * 2)
    await begin_at(world, arrange(bella, placed("max")))
    await take_turn(world)
    podium = Image.open(BytesIO(await world.file_of(world.board()))).convert("RGB")
    areas = {colour: count for count, colour in podium.getcolors()}
    assert areas[rgb(DOG_COLOURS["bella"])] > 500 and areas[rgb(DOG_COLOURS["max"])] > 50
    assert "buries bone no. 3" in (await open_log(world, world.billie)).content


@pytest.mark.parametrize(("extended", "goal"), [(False, 3), (True, 4)])
async def test_the_rules_give_the_goal_of_the_game_in_the_channel(world, extended, goal):
    await world.seat("life", world.alex, world.billie, extended=extended)
    pressed = await world.press(world.alex, "rules", on=await open_log(world, world.alex))
    for page in (pressed, await world.slash(world.casey, "life rules")):
        assert f"**{goal} bones**" in page.content and f"Bury {goal} bones" in alt(page)
    assert f"Bury {goal} bones" in alt(await world.slash(world.casey, "life rules", topic="bury"))


async def test_a_turn_that_ends_by_itself_is_told_past_two_dogs_in_the_shelter(world):
    await world.seat("life", world.alex, world.billie, world.casey)
    dogs = (
        placed("bella", load_town().named("cafe").square),
        placed("max", shelter=1),
        placed("buddy", shelter=1),
    )
    state = rigged(rigged(arrange(*dogs, points=1), "max", escape=False), "buddy", escape=False)
    await world.arrange(state)

    world.sql("UPDATE moves SET move = ? WHERE step = 0", msgspec.json.encode(state))
    await world.press(world.alex, "do", "beg")
    assert (await world.session()).turn == 3
    assert "begs" in world.board().content


async def test_my_dog_describe_and_the_log_share_one_private_message(world):
    await begin_at(world, arrange(placed("bella"), placed("max")))
    since = world.board().id
    for name in ("my_dog", "my_dog", "describe", "all_dogs"):
        await world.press(world.alex, name)
    history = world.channel.history(viewer=world.alex)
    assert sum(each.flags.ephemeral and each.id > since for each in history) == 1


async def test_a_description_in_several_messages_is_replaced_whole(world, monkeypatch):
    monkeypatch.setattr("rendering.life.describe", lambda *_: "A long road.\n" * 200)
    await begin_at(world, arrange(placed("bella"), placed("max")))
    since = world.board().id
    for _ in range(3):
        await world.press(world.alex, "describe")
    history = world.channel.history(viewer=world.alex)
    assert sum(each.flags.ephemeral and each.id > since for each in history) == 2
