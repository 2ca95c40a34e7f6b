"""The review of a finished game of Woof Days, through the real bot."""

import re

import msgspec
import pytest

from cogs.chat.posts import Action
from cogs.woof.review import handlers
from games import woof
from games.woof import Draw, Play, Spot
from games.woof.review import Judgement, whole_game
from language.words import catalog
from sessions import computers
from tests.cogs.duelling import confirm, pick, picks, take_turn, week
from tests.cogs.world import DAY, alt, control, controls, labels, options

NEARLY_FULL = "labrador labrador labrador labrador labrador labrador -"
WIN = Play("walkies", Spot(1, 0), Spot(0, 6))
ALSO_WINS = Play("walkies", Spot(1, 1), Spot(0, 6))
LOSS = Play("labrador", Spot(0, 6))


@pytest.fixture(autouse=True)
def little_work(monkeypatch):
    monkeypatch.setattr(whole_game, "WORK", whole_game.WORK // 50)
    monkeypatch.setattr(computers, "GIVE_UP_SECONDS", 60)


@pytest.mark.parametrize(
    ("chance", "best", "grade"),
    [(0.5, 0.52, "good"), (0.25, 0.29, "near"), (0.5, 0.58, "close"), (0.04, 0.06, "close")],
)
def test_a_move_is_only_questioned_for_a_gap_that_matters(chance, best, grade):
    assert Judgement(None, chance, WIN, best, None, False).grade == grade
    assert f"woof.review.step_{grade}" in catalog("en")


async def begin(world, rival="great_dane poodle - - - - -", secret="westie", deck=None, more=()):
    """Alex is to move, and can win with Walkies."""
    hands = [["walkies", "labrador", *more], [secret]]
    state = woof.position(
        [week(NEARLY_FULL), week(rival)], hands, deck=deck or ["dachshund"] * 30, decider=True
    )
    await world.seat("woof", world.alex, world.billie)
    await world.arrange(state)
    world.sql("UPDATE moves SET move = ? WHERE step = 0", msgspec.json.encode(state))


async def choose_play(world, person, page, play):
    answer, _ = await pick(world, person, page, play)
    return await confirm(world, person, answer) or answer


async def make(world, *moves):
    for move in moves:
        person = await world.mover()
        if isinstance(move, Play):
            await choose_play(world, person, await world.press(person, "hand"), move)
        else:
            await world.press(person, "draw")


async def throw_the_win(world):
    await begin(world)
    await make(world, LOSS)
    return await world.press(world.alex, "review")


async def test_a_costly_move_is_tried_again_before_the_better_one_is_shown(world):
    overview = await throw_the_win(world)
    assert overview.flags.ephemeral
    assert "Turn 1: Play Labrador on your Sunday (100% → 0%)" in overview.content
    assert "Costly move 1, turn 1: from 100% to 0%" in alt(overview)
    task = await world.press(world.alex, "review_try", on=overview)
    assert [*picks(task)][:2] == ["labrador:", "walkies:"]
    assert "Use Walkies" not in overview.content + task.content
    assert "Monday: Great Dane (7)" in alt(task)

    answer = await choose_play(world, world.alex, task, WIN)
    assert "That’s it!" in answer.content
    assert "Use Walkies to move Great Dane" in answer.content
    assert "**100%** instead of 0%" in answer.content
    assert "you win 13 to 3" in answer.content
    assert "Alex has 13 points" in alt(answer)
    assert (await world.session()).outcome.winners == (1,)

    for play, verdict in ((ALSO_WINS, "Well found"), (LOSS, "the move you made in the game")):
        task = await world.press(world.alex, "review_try", "", on=answer)
        answer = await choose_play(world, world.alex, task, play)
        assert verdict in answer.content
    task = await world.press(world.alex, "review_try", "", on=answer)
    answer = await world.press(world.alex, "review_try", "draw", on=task)
    assert "Better, but there is more.** Draw a card" in answer.content
    assert answer.id == overview.id


async def test_the_winner_is_told_of_good_play_and_an_outsider_is_turned_away(world):
    await begin(world)
    await make(world, WIN)
    overview = await world.press(world.alex, "review")
    assert "Well played!" in overview.content
    assert labels(overview) == ["Step through the game"]
    assert "no move of your own" in (await world.press(world.billie, "review")).content
    refusal = await world.press(world.casey, "review")
    assert "only for those who played" in refusal.content
    assert refusal.flags.ephemeral
    assert not refusal.attachments


async def test_a_whole_game_shows_progress_and_can_be_stepped_through_in_german(world):
    await world.seat("woof", world.alex, world.billie)
    while (await world.session()).table.is_open:
        await take_turn(world)
    await world.choose(world.billie, "de", on=await world.slash(world.billie, "barkade me"))
    last, podium = (await world.session()).table.step, world.board()
    before, calls = len(world.channel.history(viewer=world.billie)), len(world.limited_calls())
    requests = len(world.env.http_requests)
    page = await world.press(world.billie, "review")
    sent = str([call.json for call in world.env.http_requests[requests:]])
    assert re.findall(r"geprüft: (\d+) von", sent)[:2] == ["0", "4"]
    page = await world.press(world.billie, "review_step", on=page)
    for turn in range(1, last + 1):
        assert f"Zug {turn} von {last}" in page.content
        assert ("Deine Hand" in page.content) == (turn % 2 == 0)
        assert len({item.custom_id for item in controls(page)}) == len(controls(page))
        if turn < last:
            page = await world.press(world.billie, "review_step", "2", on=page)
    assert "gewinnt" in page.content
    assert control(page, "review_step", "2").disabled
    assert "Zug 4 von" in (await world.choose(world.billie, "4", on=page)).content
    assert len(world.channel.history(viewer=world.billie)) == before + 1
    assert (world.board().content, len(world.limited_calls())) == (podium.content, calls)


async def test_nothing_in_a_review_depends_on_the_rivals_cards(world):
    seen = []
    for secret in ("westie", "zoomies"):
        await begin(world, secret=secret, deck=["dachshund", secret, *["collie"] * 20])
        await make(world, Draw(), Draw(), LOSS)
        page, pages = world.board(), []
        for press in (
            ("review", ""),
            ("review_try", ""),
            ("review_try", "answer"),
            ("review_step", ""),
            ("review_step", "0"),
            ("review_step", "2"),
            ("review_step", "2"),
        ):
            page = await world.press(world.alex, *press, on=page)
            text, _, files, picture = await world.everything_in(page)
            pages.append((text, files, picture, labels(page), list(map(str, options(page)))))
        seen.append(pages)
    assert seen[0] == seen[1]


async def test_nothing_is_reviewed_during_the_deciding_game(world):
    await begin(world, rival="great_dane - - - - - -")
    await make(world, LOSS)
    assert (await world.session()).state.ties
    assert control(world.board(), "review") is None
    message, payload = world.screen(world.board())
    early = Action("woof", "review", (await world.session()).id).custom_id
    controls(message)[0].custom_id = early
    assert (
        "played to its end"
        in (await world.press_old(world.alex, (message, payload), "review")).content
    )

    await world.slash(world.billie, "woof leave")
    await world.press(world.alex, "alone", "win")
    overview = await world.press(world.alex, "review")
    assert "(100% → 50%)" in overview.content
    assert "who could still win" not in overview.content
    step = await world.press(world.alex, "review_step", on=overview)
    assert "deciding game" in step.content


async def test_old_buttons_give_the_same_answer_after_a_restart_and_name_nobody_forgotten(world):
    await begin(world)
    await make(world, Draw(), Draw(), LOSS)
    podium, overview = world.screen(world.board()), await world.press(world.alex, "review")
    first, old = await world.everything_in(overview), world.screen(overview)
    task = world.screen(await world.press(world.alex, "review_try", on=overview))
    answer = (await world.press_old(world.alex, task, "review_try", "answer")).content
    assert "Billie" in answer
    await world.restart(away=DAY)
    for _ in range(2):
        assert (await world.press_old(world.alex, task, "review_try", "answer")).content == answer
    assert await world.everything_in(await world.press_old(world.alex, podium, "review")) == first

    await world.press(
        world.billie, "forget", on=await world.slash(world.billie, "barkade forget-me")
    )
    for screen, press in ((task, ("review_try", "answer")), (old, ("review_step",))):
        page = await world.press_old(world.alex, screen, *press)
        assert "Former player" in page.content + alt(page)
        assert "Billie" not in str(await world.everything_in(page))
    assert "only for those" in (await world.press_old(world.billie, podium, "review")).content


async def test_a_stand_ins_moves_are_not_the_players(world):
    await begin(world)
    await make(world, Draw())
    await world.wait(4 * DAY)
    await world.press(world.alex, "stand_in")
    await world.wait(1)
    board = next(each for each in world.public() if control(each, "hand"))
    await world.press(world.billie, "take_back", on=board)
    await make(world, Draw(), Draw(), WIN)
    overview = await world.press(world.billie, "review")
    assert "A stand-in made 1 move for you" in overview.content
    page = await world.press(world.billie, "review_step", on=overview)
    assert [option.value for option in options(page)] == ["4"]
    page = await world.press(world.billie, "review_step", "2", on=page)
    assert "Billie’s stand-in" in page.content
    assert "chance" not in page.content


async def test_a_game_from_before_stand_ins_were_noted_says_so(world):
    assert "stand-in" not in (await throw_the_win(world)).content
    world.sql("UPDATE games SET details = json_remove(CAST(details AS TEXT), '$.knows_stand_ins')")
    assert "may be shown as yours" in (await world.press(world.alex, "review")).content


@pytest.mark.parametrize(
    ("stored", "said"), [(b'{"type":"draw"}', "cannot be reviewed truly"), (b"{", "stored damaged")]
)
@pytest.mark.logs_errors
async def test_moves_that_do_not_lead_to_the_result_are_not_reviewed(world, stored, said):
    await begin(world)
    await make(world, LOSS)
    world.sql("UPDATE moves SET move = ? WHERE step > 0", stored)
    refusal = await world.press(world.alex, "review")
    assert said in refusal.content
    assert not refusal.attachments


@pytest.mark.parametrize("limit", [(computers, "MOST_JOBS"), (handlers, "MOST_AT_ONCE")])
async def test_a_full_pool_says_try_again_in_private(world, monkeypatch, limit):
    await begin(world)
    await make(world, LOSS)
    with monkeypatch.context() as patch:
        patch.setattr(*limit, 0)
        refusal = await world.press(world.alex, "review")
    assert "Try again in a moment" in refusal.content
    assert refusal.flags.ephemeral
    task = await world.press(world.alex, "review_try", on=await world.press(world.alex, "review"))
    monkeypatch.setattr(*limit, 0)
    task = await world.press(world.alex, "review_try", "draw", on=task)
    assert "Try again in a moment" in task.content
    assert "walkies:" in picks(task)


async def test_a_review_that_is_broken_off_can_be_taken_up_again(world, monkeypatch):
    await begin(world)
    await make(world, LOSS)
    with monkeypatch.context() as patch:
        patch.setattr(computers, "GIVE_UP_SECONDS", 0)
        stopped = await world.press(world.alex, "review")
    assert labels(stopped) == ["Try again"]
    assert "cost you most" in (await world.press(world.alex, "review", on=stopped)).content


async def test_a_second_press_during_the_work_starts_no_more_of_it(world, monkeypatch):
    await begin(world)
    await make(world, LOSS)
    pool, jobs = world.bot.services.computers, []
    search = pool.search_behind

    async def held(*job):
        jobs.append(job)
        await world.bot.services.clock.sleep(600)
        return await search(*job)

    monkeypatch.setattr(pool, "search_behind", held)
    progress = await world.press(world.alex, "review")
    assert "0 of 1" in progress.content
    assert "still working" in (await world.press(world.alex, "review")).content
    await world.wait(600)
    assert "cost you most" in world.fresh(progress).content
    assert len(jobs) == 1


async def test_progress_after_a_slow_start_stays_in_one_private_message(world, monkeypatch):
    await begin(world)
    await make(world, LOSS)
    podium, store = world.board(), world.bot.services.store
    history = store.history

    async def slow(session):
        await world.bot.services.clock.sleep(600)
        return await history(session)

    monkeypatch.setattr(store, "history", slow)
    result = await world.alex.click(podium, custom_id=control(podium, "review").custom_id)
    await world.wait(600)
    (overview,) = (each.message for each in result.followups)
    assert overview.flags.ephemeral
    assert "cost you most" in overview.content
    assert overview.attachments
    assert world.board().content == podium.content


async def test_a_large_hand_can_be_paged_in_a_second_try(world):
    await begin(world, more=["poodle", "collie", "staffie", "dalmatian", "zoomies", "groomers"])
    await make(world, LOSS)
    overview = await world.press(world.alex, "review")
    assert "had you played well from that turn on" in overview.content
    task = await world.press(world.alex, "review_try", on=overview)
    first = await world.file_of(task)
    task = await world.press(world.alex, "review_try", "page-1", on=task)
    assert "Page 1" in labels(task)
    assert await world.file_of(task) != first
    task = await world.press(world.alex, "review_try", "page-0", on=task)
    assert await world.file_of(task) == first
    targets = await world.press(world.alex, "review_try", on=task)
    assert targets.attachments[0].filename != task.attachments[0].filename


async def test_a_second_try_that_is_worse_is_called_so(world):
    await begin(world, rival="poodle labrador labrador labrador labrador labrador -")
    await make(world, Draw(), Play("westie", Spot(1, 6)))
    overview = await world.press(world.alex, "review")
    task = await world.press(world.alex, "review_try", on=overview)
    answer = await choose_play(world, world.alex, task, LOSS)
    assert "That is worse than your move in the game" in answer.content
