"""Plans, the empty hand, and a player's one private message, through the real bot."""

import msgspec
import pytest
from discord import ButtonStyle

from benchmarks import woof_presses
from cogs.chat.posts import Action
from games import woof
from games.woof import Draw, Play, Spot, plans
from sessions import turns
from tests.cogs.duelling import EMPTY, confirm, pick, week
from tests.cogs.world import DAY, HOUR, alt, control, controls, labels

HAND = ["mixed_breed", "mixed_breed", "labrador", "staffie", "collie"]


async def table(world, *hands, weeks=None, people=None):
    """Alex is to move. The deck holds Poodles under a Westie and a Dalmatian."""
    people = people or [world.alex, world.billie, world.casey][: len(hands)]
    await world.seat("woof", *people)
    deck = ["westie", "dalmatian", *["poodle"] * 20]
    state = woof.position(weeks or [EMPTY] * len(hands), hands, deck=deck, decider=True)
    await world.arrange(state)
    return state


async def play(world, person, card, target):
    return await world.slash(person, "woof play", card=card, target=target)


async def steps(world, seat=1):
    session = await world.session()
    plan = plans.read(session.table.players[seat].plan, session.view(seat))
    return [step.move for step in plan.steps]


async def store(world, change):
    with world.env.time_context():
        async with world.bot.services.tables.change((await world.session()).id) as session:
            change(session)


def private(world, person, since):
    history = world.channel.history(viewer=person)
    return [each for each in history if each.flags.ephemeral and each.id > since]


async def press_id(world, person, message, action):
    """A control that an earlier release put on this message."""
    _, payload = world.screen(message)
    controls(message)[0].custom_id = action.custom_id
    return await world.press_old(person, (message, payload), action.name)


async def test_one_press_after_a_move_begins_a_plan_that_outlives_a_restart(world):
    await table(world, ["great_dane", "dachshund", "staffie", "collie"], HAND)
    since = world.board().id
    page, _ = await pick(
        world, world.alex, await world.press(world.alex, "hand"), Play("staffie", Spot(0, 6))
    )
    page = await world.press(world.alex, "plan", on=page)
    assert private(world, world.alex, since) == [page] and page.id > world.board().id
    assert not any("Dachshund" in label for label in labels(page))
    page, _ = await pick(world, world.alex, page, Play("great_dane", Spot(0, 0)))
    assert "Dachshund: Tue +4" in labels(page)
    page, _ = await pick(world, world.alex, page, Play("dachshund", Spot(0, 1)))
    page = (await world.alex.click(page, label="Plan a draw")).response.message
    assert "**2.** Play Dachshund on your Tuesday\n**3.** Draw a card" in page.content
    assert labels(page) == ["Clear the plan", "My hand"]
    await world.restart()
    for _ in range(3):
        since, calls = len(world.env.http_requests), len(world.limited_calls())
        await world.press(world.billie, "draw")
        assert world.pinged(since) == [world.billie.id]
        assert len(world.limited_calls()) - calls == 2
    await world.press(world.billie, "draw")
    assert await world.mover() is world.alex
    assert (await world.session()).view().totals == (15, 0)
    assert "You drew **Poodle** earlier" in (await world.press(world.alex, "hand")).content


async def test_commands_add_out_of_turn_up_to_three_moves_and_a_plan_can_be_cleared(world):
    await table(world, HAND, HAND)
    for card, day in (("mixed", "mon"), ("mixed", "tue"), ("collie", "thu")):
        assert "Added to your plan" in (await play(world, world.billie, card, day)).content
    assert "takes no more" in (await world.slash(world.billie, "woof draw")).content
    hand = await world.press(world.billie, "hand")
    assert "**3.** Play Collie on your Thursday" in hand.content
    await world.press(world.billie, "plan", "clear", on=hand)
    assert "Added to your plan" in (await world.slash(world.billie, "woof draw")).content
    assert "A draw ends a plan" in (await play(world, world.billie, "mixed", "mon")).content
    assert await steps(world) == [Draw()]


async def test_a_stale_button_a_double_tap_and_a_reaction_never_add(world):
    await table(world, HAND, HAND, HAND)
    board = world.screen(world.board())
    hand = world.screen(await world.press(world.alex, "hand"))
    for _ in range(2):
        await world.press_old(world.alex, hand, "pick", "staffie:")
    await world.press_old(world.alex, board, "draw")
    await world.press(world.alex, "draw")
    await world.alex.react(world.board(), "🃏")
    assert await steps(world, 0) == []
    page = await world.press(world.alex, "plan")
    mark = Action.parse(controls(page)[0].custom_id).argument.partition("/")[0]
    page, _ = await pick(world, world.alex, page, Play("labrador", Spot(0, 0)))
    await world.press(world.alex, "plan", "clear", on=page)
    assert labels(world.fresh(page)) == ["Plan ahead"]
    page = await world.press(world.alex, "plan", on=world.fresh(page))
    page = await world.press(world.alex, "plan_pick", f"{mark}/mixed_breed:", on=page)
    targets = world.screen(page)
    for day in "112":
        answer = await world.press_old(
            world.alex, targets, "plan_pick", f"{mark}/mixed_breed:0{day}:."
        )
    assert "added nothing" in answer.content
    current = world.screen(answer)
    await world.press(world.billie, "draw")
    await world.press_old(world.alex, current, "plan_pick")
    assert await steps(world, 0) == [Play("mixed_breed", Spot(0, 1))]


@pytest.mark.parametrize("looks_by", ["hand", "draw"])
async def test_a_plan_that_lapses_calls_its_player_and_says_why_in_private(world, looks_by):
    await table(world, HAND, HAND)
    await play(world, world.billie, "mixed", "mon")
    await world.slash(world.billie, "woof draw")
    since = len(world.env.http_requests)
    await play(world, world.alex, "labrador", "billie fri")
    assert world.pinged(since) == [world.billie.id]
    assert "plan" not in world.board().content and await steps(world) == []
    told = await world.press(world.billie, looks_by)
    assert "Your plan lapsed.** A rival changed your week." in told.content


async def test_at_a_table_of_six_one_board_tells_two_rounds_of_plans(world):
    people = [world.alex, world.billie, world.casey, *map(world.person, ("Dee", "Eli", "Fay"))]
    state = await table(world, ["staffie"], *[HAND] * 5, people=people)
    world.sql("UPDATE moves SET move = ? WHERE step = 0", msgspec.json.encode(state))
    for person in people[1:]:
        await play(world, person, "mixed", "mon")
        await play(world, person, "collie", "thu")
    since, calls = len(world.env.http_requests), len(world.limited_calls())
    page = await world.press(world.alex, "hand")
    answer = await world.press(world.alex, "pick", on=page)
    assert "You drew **Westie**" in answer.content
    (board,) = world.public()
    assert (board.content.count(" played "), board.content.count(" drew ")) == (11, 1)
    assert world.pinged(since) == [world.alex.id]
    assert len(world.limited_calls()) - calls == 2


async def test_an_empty_hand_is_drawn_for_and_a_stuck_one_is_called(world):
    await table(world, HAND, [], ["westie"])
    since = len(world.env.http_requests)
    await world.press(world.alex, "draw")
    assert world.pinged(since) == [world.casey.id]
    session = await world.session()
    assert session.view().hand_sizes == (6, 1, 1)
    assert [player.moved for player in session.table.players] == [True, False, False]
    assert "You drew **Dalmatian**" in (await world.press(world.billie, "hand")).content


async def test_a_planned_move_is_its_players_own_and_starts_the_next_clock(world):
    await table(world, HAND, HAND)
    await world.slash(world.billie, "woof draw")
    assert not (await world.session()).table.players[1].moved
    await world.wait(2 * DAY)
    await world.press(world.alex, "draw")
    await world.wait(2 * DAY)
    session = await world.session()
    assert session.table.players[1].moved and not session.table.overdue


async def test_every_draw_by_reaction_is_told_at_the_next_look(world):
    await table(world, HAND, HAND)
    for person in (world.alex, world.billie) * 2:
        await person.react(world.board(), "🃏")
    assert "**Westie and Poodle** earlier" in (await world.press(world.alex, "draw")).content
    assert "Westie" not in (await world.press(world.alex, "hand")).content


@pytest.mark.parametrize("how", ["leave", "forget", "stop"])
async def test_a_plan_goes_with_its_owner_or_its_game(world, how):
    await table(world, HAND, HAND, HAND)
    await play(world, world.billie, "mixed", "mon")
    assert "queued" in str(world.sql("SELECT details FROM games"))
    if how == "forget":
        question = await world.billie.slash(world.channel, "barkade forget-me")
        page = question.response.message
        await world.billie.click(page, custom_id=controls(page)[0].custom_id)
    else:
        await world.slash(world.billie if how == "leave" else world.moderator, f"woof {how}")
    assert "queued" not in str(world.sql("SELECT details FROM games"))


async def test_a_seat_that_is_stood_in_for_keeps_no_plan_and_takes_none(world):
    await table(world, HAND, HAND)
    await world.slash(world.billie, "woof draw")
    for _ in range(2):
        await world.press(world.alex, "draw")
    await world.wait(3 * DAY + 1)
    await world.press(world.alex, "stand_in")
    assert "A computer is playing" in (await world.slash(world.billie, "woof draw")).content
    assert (await world.session()).table.players[1].plan is None


@pytest.mark.parametrize("was_due", [False, True])
async def test_a_draw_that_the_last_release_queued_is_a_plan(world, was_due):
    await table(world, HAND, HAND)

    def queue(session):
        session.table.players[not was_due].plan = '{"type":"draw"}'
        if was_due:
            session.table.deadlines[turns.AUTOPLAY] = session.now + 1

    await store(world, queue)
    await world.restart(away=HOUR)
    if not was_due:
        assert "**1.** Draw a card" in (await world.press(world.billie, "hand")).content
        await world.press(world.alex, "draw")
    assert (await world.session()).view().hand_sizes == ((6, 5) if was_due else (6, 6))


async def test_the_last_releases_queue_buttons_and_menus_still_work(world):
    await table(world, HAND, HAND)
    now = Action("woof", "queue", 1, (await world.session()).table.step)
    stale = await press_id(world, world.billie, world.board(), now._replace(step=0))
    assert "added nothing" in stale.content
    page = await press_id(world, world.billie, world.board(), now)
    assert await steps(world) == [Draw()]
    await press_id(world, world.billie, page, now._replace(argument="off"))
    assert await steps(world) == []
    page = await world.press(world.alex, "hand")
    for argument, value in (("card", "collie:"), ("menu0", "collie:04:.")):
        menu = now._replace(name="pick", argument=argument).custom_id
        option = {"label": "-", "value": value}
        rows = [{"type": 1, "components": [{"type": 3, "custom_id": menu, "options": [option]}]}]
        world.env.backend.get_message(page.channel.id, page.id).components = rows
        await world.alex.select(world.fresh(page), [value], custom_id=menu)
    assert (await world.session()).view().totals == (3, 0)


async def test_a_player_has_one_private_message(world):
    await table(world, HAND, HAND)
    since = world.board().id
    for turn in range(3):
        await world.press(world.alex, "hand")
        await world.slash(world.alex, "woof play", card="unicorn")
        if turn:
            await world.press(world.alex, "draw")
        else:
            await play(world, world.alex, "mixed", "mon")
        await world.press(world.alex, "draw")
        await world.press(world.alex, "plan")
        await world.press(world.billie, "draw")
        assert [len(private(world, each, since)) for each in (world.alex, world.billie)] == [1, 1]


@pytest.mark.parametrize("against", ["person", "computer"])
async def test_a_tie_shows_the_tied_weeks_once_above_the_deciding_game(world, against):
    if against == "person":
        await world.seat("woof", world.alex, world.billie)
    else:
        await world.slash(world.alex, "woof start", computers=1)
    weeks = ["poodle poodle poodle collie collie collie -", "great_dane - westie - westie - -"]
    await world.arrange(woof.position([*map(week, weeks)], [["labrador"]] * 2, decider=True))
    last = Play("labrador", Spot(0, 6))
    warning, _ = await pick(world, world.alex, await world.press(world.alex, "hand"), last)
    await confirm(world, world.alex, warning)
    await (await world.mover()).react(world.board(), "🃏")
    await world.wait(DAY + 1)
    tie, board = world.public()
    assert "A tie on 19 points" in alt(tie) and "Sunday Labrador" in alt(tie)
    assert "Deciding game" in alt(board)
    assert (await world.session()).state.turns_taken == (1 if against == "person" else 3)


async def test_the_benchmark_counts_the_taps_and_visits_that_the_bot_takes(world):
    await world.seat("woof", world.alex, world.billie)
    seed = woof_presses.FIRST_SEED
    await world.arrange(woof_presses.opening(seed))
    visits = []

    async def make(person, page, move):
        page, taps = await pick(world, person, page, move)
        sure = await confirm(world, person, page)
        return sure or page, taps + bool(sure)

    while (session := await world.session()).table.is_open:
        person, view = await world.mover(), session.view(session.to_move[0])
        assert person.mention in world.board().content
        move = woof_presses.choose(view)
        if isinstance(move, Play):
            page, taps = await make(person, await world.press(person, "hand"), move)
            assert taps == woof_presses.taps(view, move)
        else:
            page = await world.press(person, "draw")
        if person is world.billie:
            continue
        visits.append((view, move))
        if control(page, "plan"):
            page = await world.press(person, "plan", on=page)
            *_, plan = woof_presses.plans_ahead((await world.session()).view(0))
            for step in plan.steps:
                if isinstance(step.move, Play):
                    page, _ = await make(person, page, step.move)
                else:
                    page = (await person.click(page, label="Plan a draw")).response.message
    assert visits == woof_presses.duel(seed, planning=True).visits
    assert len(visits) < len(woof_presses.duel(seed, planning=False).visits)


@pytest.mark.parametrize("shown_by", ["command", "button", "hand"])
async def test_the_private_message_says_what_became_of_its_plan(world, shown_by):
    await table(world, HAND, HAND)
    since = world.board().id
    await play(world, world.billie, "collie", "thu")
    await play(world, world.billie, "staffie", "sun")
    if shown_by == "button":
        await world.billie.click(await world.press(world.billie, "plan"), label="Plan a draw")
    else:
        await world.slash(world.billie, "woof draw")
    if shown_by == "hand":
        await world.press(world.billie, "hand")
    calls = len(world.limited_calls())
    await world.press(world.alex, "draw")
    assert len(world.limited_calls()) - calls == 2
    (page,) = private(world, world.billie, since)
    made = "✅ **Done as planned:** Play Collie on your Thursday"
    assert page.content.startswith(made) and "**1.** Play Staffie" in page.content
    assert not page.attachments
    await play(world, world.alex, "mixed", "billie sun")
    (page,) = private(world, world.billie, since)
    assert page.content.splitlines() == [
        made,
        "⚠️ **Your plan lapsed.** A rival changed your week.",
        "Dropped from it: Play Staffie on your Sunday, and all that came after.",
    ]
    assert labels(page) == ["My hand"]
    assert (
        "Dropped from it: Play Staffie"
        in (await world.press(world.billie, "hand", on=page)).content
    )


@pytest.mark.parametrize(
    ("then", "told"),
    [("draw", "You drew **Dalmatian**"), ("stop", "Your plan is over"), ("late", "**1.** Draw")],
)
async def test_a_plans_message_is_closed_while_its_token_lasts(world, then, told):
    await table(world, HAND, HAND)
    page = await world.slash(world.billie, "woof draw")
    if then == "late":
        await world.wait(HOUR)
    if then == "stop":
        await world.slash(world.moderator, "woof stop")
    else:
        await world.press(world.alex, "draw")
    assert told in world.fresh(page).content


async def test_every_step_of_planning_says_that_it_is_a_plan(world):
    await table(world, HAND, HAND)
    page = await world.press(world.billie, "plan")
    page = (await world.billie.click(page, label="Collie +3")).response.message
    assert "Planning move 1" in page.content and "not played yet" not in alt(page)
    page = (await world.billie.click(page, label="Thu +3")).response.message
    assert page.content.startswith("✅ Added to your plan.\n")
    assert alt(page).startswith("A plan, not played yet: 4 cards left")
    assert "not your turn yet" in (await world.slash(world.billie, "woof draw")).content


async def test_targets_say_what_is_chosen_who_scores_and_what_wins(world):
    weeks = [
        "great_dane - westie - westie - staffie",
        "poodle poodle poodle collie collie collie -",
    ]
    await table(world, ["labrador", "walkies"], HAND, weeks=[*map(week, weeks)])
    page = await world.press(
        world.alex, "pick", "walkies:", on=await world.press(world.alex, "hand")
    )
    assert "Choose which dog" in page.content
    page = await world.press(
        world.alex, "pick", "labrador:", on=await world.press(world.alex, "hand")
    )
    styles = {button.label: button.style for button in controls(page)}
    assert styles["Billie’s Sun · Billie +1"] == ButtonStyle.success
    assert styles["Tue +1"] == ButtonStyle.primary


async def test_a_winning_target_comes_before_one_that_gains_more(world):
    own = week("collie - labrador great_dane collie labrador westie")
    weeks = [own, week("- labrador - - - - -")]
    await table(world, ["yorkshire_terrier"], HAND, weeks=weeks)
    hand = await world.press(world.alex, "hand")
    targets = controls(await world.press(world.alex, "pick", "yorkshire_terrier:", on=hand))
    green = [each.style is ButtonStyle.success for each in targets]
    assert green[0] and green == sorted(green, reverse=True) and not all(green)


@pytest.mark.parametrize("way", ["typed card", "other channel"])
async def test_a_lapse_is_told_whichever_way_the_player_moves(world, way):
    await table(world, HAND, HAND)
    await world.slash(world.billie, "woof draw")
    await world.wait(HOUR)
    await play(world, world.alex, "labrador", "billie fri")
    if way == "typed card":
        first = await world.slash(world.billie, "woof play", card="collie")
        texts = [first.content, (await world.press(world.billie, "pick", on=first)).content]
    else:
        first = await world.slash(world.billie, "woof draw", world.guild.create_text_channel("c"))
        texts = [first.content, (await world.press(world.billie, "draw", on=first)).content]
    texts.append((await world.press(world.billie, "hand")).content)
    assert "lapsed" in "\n".join(texts)


async def test_a_card_drawn_by_plan_is_told_after_a_typed_play(world):
    await table(world, HAND, HAND)
    await world.slash(world.billie, "woof draw")
    await world.wait(HOUR)
    for _ in range(2):
        await world.press(world.alex, "draw")
    first = await world.slash(world.billie, "woof play", card="collie")
    texts = [first.content, (await world.press(world.billie, "pick", on=first)).content]
    texts.append((await world.press(world.billie, "hand")).content)
    assert "You drew **Dalmatian**" in "\n".join(texts)


async def test_from_another_channel_a_plans_reply_leads_on(world):
    await table(world, HAND, HAND)
    await play(world, world.billie, "mixed", "mon")
    games = await world.slash(world.alex, "barkade games", world.guild.create_text_channel("c"))
    hand = await world.press(world.alex, "hand", on=games)
    answer = await world.press(world.alex, "pick", "staffie:", on=hand)
    assert await world.mover() is world.alex
    assert "your turn again" in answer.content and labels(answer) == ["My hand (vs Billie)"]


async def test_describe_keeps_to_one_private_message(world):
    await table(world, HAND, HAND)
    since = world.board().id
    for _ in range(3):
        await world.press(world.alex, "describe")
    assert len(private(world, world.alex, since)) == 1


async def test_a_move_offers_no_plan_that_could_make_no_move(world):
    weeks = [week("poodle poodle poodle collie collie collie -"), EMPTY]
    await table(world, HAND, HAND, weeks=weeks)
    assert not control(await world.press(world.alex, "draw"), "plan")


@pytest.mark.parametrize("overdue", [False, True])
async def test_an_empty_hand_that_format_3_was_waiting_for_is_drawn_for(world, overdue):
    def as_format_3_left_it(session):
        session.state = woof.position([EMPTY] * 2, [[], HAND], decider=True)
        session.table.turn_clock = None

    await table(world, HAND, HAND)
    await world.wait(4 * DAY if overdue else HOUR)
    await store(world, as_format_3_left_it)
    await world.restart()
    if overdue:
        await world.slash(world.alex, "barkade away", days=2)
        await world.slash(world.billie, "woof board")
    await world.wait(DAY)
    assert (await world.session()).view().hand_sizes[0] == 1


async def test_a_description_is_not_overwritten_by_a_plan(world):
    await table(world, HAND, HAND)
    await play(world, world.billie, "mixed", "mon")
    told = await world.press(world.billie, "describe")
    text = told.content
    await world.press(world.alex, "draw")
    await world.wait(1)
    assert world.fresh(told).content == text
