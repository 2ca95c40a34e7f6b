"""The board game, through the real bot."""

from statistics import median

import msgspec
import pytest

from games.life.arranged_positions import BONE, arrange, paper, placed
from games.life.townfile import load_town
from tests.cogs.roaming import steer, take_turn
from tests.cogs.world import alt, control, labels, open_world, options
from tests.games.life.scenes import ROAD, rigged

TOWN = load_town()


async def at(world, *dogs, **fields):
    await world.seat("life", world.alex, world.billie)
    await world.arrange(arrange(*dogs, placed("max"), **fields))


async def close_up(world, person):
    return await world.press(person, "close_up", on=await world.press(person, "all_dogs"))


async def test_a_whole_game_in_few_presses_and_few_calls_a_turn(world):
    await world.seat("life", world.alex, world.billie)
    presses = []
    while (await world.session()).table.is_open:
        calls = len(world.limited_calls())
        presses.append(await take_turn(world))
        assert len(world.limited_calls()) - calls <= 3 or "wins!" in world.board().content
    assert "The last bone is buried" in world.board().content
    assert median(presses) <= 5


async def test_the_movers_dog_has_a_line_and_the_panels_are_a_press_away(world):
    await at(world, placed("bella", hunger=3, mouth=(paper(7), BONE), buried=("trash",)))
    board = world.board()
    assert "**Bella**: **7 points** · 🍖 3/4 💧 1 · 📰🦴" in board.content
    assert labels(board)[-4:-1] == ["End turn", "My dog", "Describe"]
    panels = await world.press(world.casey, "all_dogs")
    assert panels.flags.ephemeral
    assert "Bella: 1 buried. Food 3 of 4" in alt(panels)
    assert "Close-up" in alt(await world.press(world.casey, "close_up", on=panels))


@pytest.mark.parametrize(("variant", "computers"), [("master", 2), ("packs", 1), ("pairs", 2)])
async def test_each_draft_leads_into_play(world, variant, computers):
    await world.slash(world.alex, "life start", variant=variant, computers=computers, extended=True)
    while (await world.session()).state.round < 2:
        session = await world.session()
        if session.to_move != (0,):
            await world.wait(3)
        elif session.state.drafting:
            await world.choose(world.alex, options(world.board())[0].value)
        else:
            await take_turn(world)
    state = (await world.session()).state
    assert (len(state.dogs), state.setup.goal) == (3 if variant == "master" else 6, 4)


async def test_a_variant_refuses_too_many_computers_with_the_range(world):
    answer = await world.slash(world.alex, "life start", variant="packs", computers=2)
    assert "0 to 1 computer" in answer.content


async def test_a_computers_turn_is_one_update_and_survives_a_restart(world):
    await world.slash(world.alex, "life start", computers=1)
    await world.arrange(arrange(placed("bella"), placed("max")))
    await take_turn(world)
    assert "Go to…" not in str(world.board().components)
    await world.restart()
    requests = len(world.env.http_requests)
    await world.wait(3)
    pictures = [
        call for call in world.env.http_requests[requests:] if call.method in ("POST", "PATCH")
    ]
    assert len(pictures) == 1
    assert "Max (Biscuit)" in world.board().content
    assert await world.mover() is world.alex


async def test_steps_can_be_undone_and_a_restart_resumes_at_that_step(world):
    await at(world, placed("bella"))
    start = (await world.session()).state
    screen = world.screen(world.board())
    await world.choose(world.alex, "step up")
    await world.restart(away=3600)
    assert "**6 points**" in world.board().content
    assert control(world.board(), "do", "step down")
    assert "earlier moment" in (await world.press_old(world.alex, screen, "do")).content
    assert "not your turn" in (await world.press(world.billie, "do", "undo")).content
    await world.press(world.alex, "do", "undo")
    assert (await world.session()).state == start


async def test_nothing_can_be_undone_across_a_card(world):
    await at(world, placed("charlie"))
    can = next(o for o in options(world.board()) if "then search" in (o.description or ""))
    await world.choose(world.alex, can.value)
    assert "searches a trash can" in world.board().content
    assert "Undo" not in labels(world.board())


async def test_the_flag_ends_the_turn_once_and_the_car_list_says_whom_it_gets(world):
    await at(world, placed("bella"))
    await steer(world, world.alex)
    board = world.board()
    await world.billie.react(board, "🏁")
    assert (await world.session()).state.phase == "actions"
    await world.alex.react(board, "🏁")
    assert (await world.session()).state.phase == "car"
    assert "Nobody in reach" in options(world.board())[0].label
    step = (await world.session()).table.step
    await world.alex.unreact(board, "🏁")
    await world.alex.react(board, "🏁")
    assert (await world.session()).table.step == step


async def test_a_player_is_warned_before_starving(world):
    await at(world, placed("bella", hunger=0))
    assert "no food left" in world.board().content
    warning = await world.press(world.alex, "do", "end")
    assert warning.flags.ephemeral
    assert (await world.session()).state.phase == "actions"
    await world.press(world.alex, "end", on=warning)
    assert await world.mover() is world.billie


async def test_only_its_holder_learns_where_a_paper_goes(world):
    await at(world, placed("buddy", TOWN.addresses[3].entrances[0], mouth=(paper(3),)))
    assert "House 3" in (await world.press(world.alex, "my_dog")).content
    assert "House 3" not in (await world.press(world.billie, "my_dog")).content
    calls = len(world.limited_calls())
    way = await world.choose(world.alex, "deliveries")
    assert way.flags.ephemeral
    assert "**House 3** · 1 step, then hand over" in way.content
    await world.press(world.alex, "do", on=way)
    assert "delivers newspaper 3" in world.board().content
    assert len(world.limited_calls()) == calls


async def test_barking_tells_the_address_to_the_barker_alone(world):
    await at(world, placed("buddy", TOWN.newsstand.square), stack=(7, 3))
    told = await world.press(world.alex, "do", "bark")
    assert told.flags.ephemeral
    assert "goes to **House 7**" in told.content
    assert "is given a newspaper" in world.board().content
    assert "goes to" not in world.board().content
    again = await world.press(world.alex, "do", "bark")
    assert "House 3" in again.content and "House 7" not in again.content


@pytest.mark.parametrize(("language", "says"), [("en", "House 7"), ("de", "Haus 7")])
async def test_a_paper_from_the_menu_or_the_ground_is_told_at_once_too(world, language, says):
    await world.choose(world.alex, language, on=await world.slash(world.alex, "barkade me"))
    newsstand = TOWN.newsstand
    await at(world, placed("buddy", newsstand.entrances[0]), stack=(7, 3))
    told = await world.choose(world.alex, f"go {newsstand.square}")
    assert told.flags.ephemeral and says in told.content
    lying = {ROAD[1]: (paper(7),)}
    await world.arrange(arrange(placed("buddy", ROAD[0]), placed("max"), ground=lying))
    told = await world.choose(world.alex, f"go {ROAD[1]}")
    assert told.flags.ephemeral and says in told.content


async def test_describe_gives_the_position_and_choices_and_the_town_on_request(world):
    await at(world, placed("bella", TOWN.cans[0]))
    result = await world.alex.click(world.board(), label="Describe")
    told = result.response.message
    assert not result.followups
    assert told.content.splitlines()[1].startswith("Bella (Alex): full trash can")
    assert "Actions on offer: Search" in told.content
    assert all((option.description or "") in told.content for option in options(world.board()))
    assert "Fountains" not in told.content
    town = await world.alex.click(told, label="Describe the town")
    assert town.response.message.flags.ephemeral
    assert "Fountains" in town.response.message.content


@pytest.mark.parametrize(
    "log_is_damaged", [False, pytest.param(True, marks=pytest.mark.logs_errors)]
)
async def test_a_player_hears_what_befell_their_dog_more_than_a_round_ago(world, log_is_damaged):
    await world.seat("life", world.alex, world.billie)
    state = arrange(placed("bella", ROAD[0]), placed("max", ROAD[1], hunger=0, mouth=(BONE,)))
    state = rigged(rigged(state, "bella", fight=3, caught=False), "max", fight=1, escape=True)
    await world.arrange(state)
    opening = b"?" if log_is_damaged else msgspec.json.encode(state)
    world.sql("UPDATE moves SET move = ? WHERE step = 0", opening)
    await world.press(world.alex, "do", "attack max")
    while await world.mover() is world.alex:
        if (await world.session()).state.phase == "car":
            harmless = next(each for each in options(world.board()) if str(each.emoji) != "🚨")
            await world.choose(world.alex, harmless.value)
        else:
            await world.press(world.alex, "do", "end")
    told = world.board().content
    assert "Max **faints from hunger" in told
    fight = "Bella (Alex) attacks Max and wins (paws 3 to 1); Max drops a bone"
    assert (fight in told.replace("*", "")) is not log_is_damaged


async def test_nothing_public_depends_on_a_papers_number(tmp_path):
    door = TOWN.addresses[3].entrances[0]
    into = f"step {TOWN.direction(door, TOWN.addresses[3].square)}"

    async def seen_by_others(number):
        async with open_world(tmp_path / f"{number}.sqlite3") as world:
            await at(world, placed("buddy", door, mouth=(paper(number), BONE)), seed=number)
            seen = [await world.press(world.billie, name) for name in ("describe", "my_dog")]
            seen.append(await close_up(world, world.billie))
            seen = [await world.everything_in(message) for message in (world.board(), *seen)]
            return seen, await world.choose(world.alex, into)

    (one, entered), (other, refused) = await seen_by_others(3), await seen_by_others(9)
    assert one == other
    assert not entered.flags.ephemeral
    assert refused.flags.ephemeral
    assert "only go in with the newspaper" in refused.content


async def test_a_heap_of_things_to_do_becomes_a_menu(world):
    street = TOWN.cans[0]
    heap = {street: (BONE, *map(paper, range(2, 13)))}
    await at(world, placed("buddy", street, mouth=(paper(1),)), ground=heap)
    offered = [option.label for option in options(world.board())]
    assert {"Search", "Pick up paper #11", "Drop the paper", "Deliver a paper"} <= set(offered)
    await world.choose(world.alex, "pick_up 0")
    assert "picks up a bone" in world.board().content


async def test_a_hint_is_private_and_can_be_followed(world):
    await world.slash(world.alex, "life start", computers=1)
    winning = placed("bella", TOWN.dens[0].entrances[0], mouth=(BONE,), buried=("trash", "trash"))
    await world.arrange(arrange(winning, placed("max")))
    hint = await world.choose(world.alex, "hint")
    assert hint.flags.ephemeral
    assert "Close-up" in alt(hint)
    await world.press(world.alex, "do", on=hint)
    assert "**Alex** wins!" in world.board().content


def private(world):
    seen = (world.channel.history(viewer=person) for person in (world.alex, world.casey))
    return {message.id for history in seen for message in history if message.flags.ephemeral}


async def against_a_computer(world, *dogs, **fields):
    await world.slash(world.alex, "life start", computers=1)
    await world.arrange(arrange(*dogs, placed("max"), **fields))


async def test_a_hint_to_walk_is_followed_in_one_press(world):
    grill = next(place for place in TOWN.restaurants if place.name == "grill")
    beside = TOWN.beside(grill.entrances[0], "left")
    bella = placed("bella", beside, den=TOWN.dens[5].square)
    await against_a_computer(world, bella, points=2, begged=(grill.square,))
    hint = await world.choose(world.alex, "hint")
    assert "Sausage grill" in hint.content and "Next turn" in hint.content
    await world.press(world.alex, "do", on=hint)
    assert (await world.session()).state.dog.square == grill.square
    assert "Done" in world.fresh(hint).content


async def test_a_hint_to_end_the_turn_hungry_warns_and_needs_no_second_press(world):
    await against_a_computer(world, placed("bella", hunger=0), points=0)
    hint = await world.press(world.alex, "hint")
    assert "no food left" in hint.content
    await world.press(world.alex, "end", on=hint)
    assert (await world.session()).state.turn == 1


async def test_the_next_move_removes_close_ups_hints_and_ways_for_free(world):
    await against_a_computer(world, placed("buddy", ROAD[0], mouth=(paper(3),)))
    earlier = {(await close_up(world, world.alex)).id, (await world.choose(world.alex, "hint")).id}
    snapshots = {
        (await close_up(world, world.casey)).id,
        (await world.choose(world.alex, "deliveries")).id,
    }
    assert not earlier & private(world)
    await world.slash(world.alex, "life board")
    assert snapshots <= private(world)
    calls = len(world.limited_calls())
    await world.choose(world.alex, f"step {TOWN.direction(*ROAD[:2])}")
    assert not snapshots & private(world)
    assert len(world.limited_calls()) == calls
    card = await world.press(world.casey, "describe")
    own = await world.press(world.alex, "my_dog")
    await world.choose(world.alex, f"step {TOWN.direction(*ROAD[1::-1])}")
    assert card.id in private(world) and own.id not in private(world)


async def test_a_close_up_that_outlives_its_token_says_that_it_is_a_snapshot(world):
    await against_a_computer(world, placed("bella", ROAD[0]))
    old = await close_up(world, world.alex)
    await world.wait(16 * 60)
    await world.choose(world.alex, f"step {TOWN.direction(*ROAD[:2])}")
    assert "only until the next move" in world.fresh(old).content


@pytest.mark.parametrize("fields", [{}, {"phase": "car", "roll": 3}, {"active": 1}])
async def test_the_board_leads_to_the_lesson(world, fields):
    await at(world, placed("bella"), **fields)
    rules = await world.press(world.alex, "rules", on=await world.press(world.alex, "my_dog"))
    assert "a short lesson" in (await world.press(world.alex, "lesson", on=rules)).content


@pytest.mark.parametrize(("hunger", "is_full"), [(0, False), (2, True)])
async def test_a_meal_says_when_the_dog_can_hold_no_more(world, hunger, is_full):
    await world.seat("life", world.alex, world.billie)
    state = arrange(placed("bella", TOWN.restaurants[0].square, hunger=hunger), placed("max"))
    await world.arrange(rigged(state, "bella", restaurant=3))
    await world.press(world.alex, "do", "beg")
    assert ("Bella is full" in world.board().content) is is_full
