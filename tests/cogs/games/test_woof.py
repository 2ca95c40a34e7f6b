"""The card duel, through the real bot."""

import pytest

from games import woof
from games.woof import Play, Spot
from games.woof.cards import CARDS
from games.woof.typed_plays import code, play_code
from tests.cogs.duelling import EMPTY, pick, take_turn, week
from tests.cogs.world import DAY, alt, control, labels, open_world, options


async def at(world, own, rival, hand):
    await world.seat("woof", world.alex, world.billie)
    await world.arrange(woof.position([week(own), week(rival)], [hand, ["collie"]], decider=True))


async def tops(world, seat):
    return " ".join(s[-1] if s else "-" for s in (await world.session()).state.boards[seat])


async def test_a_whole_game_with_a_restart_and_a_day_between_moves(world):
    await world.seat("woof", world.alex, world.billie)
    while (await world.session()).table.is_open:
        await world.restart(away=60)
        await world.wait(DAY)
        assert "still your turn" in world.board().content
        assert await take_turn(world) <= 5
    session = await world.session()
    winner = session.table.players[session.outcome.winners[0]].person
    assert f"**{winner.name}** wins!" in world.board().content
    state, moves = await world.bot.services.store.history(session)
    for seat, move in moves:
        state, _ = woof.apply(state, seat, move)
    assert state == session.state


async def test_a_turn_costs_three_calls_and_one_mention_on_one_board(world):
    await world.seat("woof", world.alex, world.billie)
    for _ in range(8):
        calls, requests = len(world.limited_calls()), len(world.env.http_requests)
        await take_turn(world)
        assert len(world.limited_calls()) - calls <= 3
        assert world.pinged(requests) == [(await world.mover()).id]
        assert len(world.public()) == 1


async def test_an_ordinary_play_takes_three_taps_and_targets_show_their_effect(world):
    await at(world, "- - - - - - -", "great_dane - poodle - - - -", ["french_bulldog", "westie"])
    hand = await world.press(world.alex, "hand")
    assert hand.flags.ephemeral
    assert labels(hand) == ["French Bulldog · Billie −5", "Draw"]
    assert "Not playable now: You still have 7 empty days" in alt(hand)
    targets = await world.press(world.alex, "pick", on=hand)
    assert labels(targets) == [
        "Billie’s Mon (Dane) · Billie −5",
        "Billie’s Wed (Poodle) · Billie −1",
        "Back",
    ]
    await world.press(world.alex, "pick", on=targets)
    assert await tops(world, 1) == "french_bulldog - poodle - - - -"


@pytest.mark.parametrize(
    ("card", "label", "asks"),
    [("staffie", "Staffie: Sun +4", False), ("dog_treats", "Dog Treats: Mon −7", True)],
)
async def test_a_card_with_one_target_is_played_at_once_unless_it_harms(world, card, label, asks):
    await at(world, "great_dane - - - - - -", "- - - - - - -", [card])
    hand = await world.press(world.alex, "hand")
    assert labels(hand)[0] == label
    answer = await world.press(world.alex, "pick", on=hand)
    assert ("Play it" in labels(answer)) is asks
    assert await world.mover() is (world.alex if asks else world.billie)


async def test_a_move_that_ends_the_game_says_who_would_win_first(world):
    await at(world, "- - - - - - -", "poodle poodle poodle collie collie collie -", ["labrador"])
    play = Play("labrador", Spot(1, 6))
    warning, _ = await pick(world, world.alex, await world.press(world.alex, "hand"), play)
    assert "Ends the game: Billie wins with 19" in warning.content
    typed = await world.slash(world.alex, "woof play", card="lab", target="billie sun")
    assert "Ends the game: Billie wins" in typed.content
    assert (await world.session()).table.is_open
    await world.press(world.alex, "pick", play_code(play) + "!", on=typed)
    assert "**Billie** wins!" in world.board().content


async def test_a_tie_deals_the_deciding_game(world):
    own, rival = (
        "poodle poodle poodle collie collie collie -",
        "great_dane - great_dane - chihuahua - -",
    )
    await at(world, own, rival, ["labrador"])
    play = Play("labrador", Spot(0, 6))
    warning, _ = await pick(world, world.alex, await world.press(world.alex, "hand"), play)
    await world.press(world.alex, "pick", play_code(play) + "!", on=warning)
    assert "deciding game" in world.board().content
    assert await tops(world, 0) == "- - - - - - -"


@pytest.mark.parametrize(
    ("typed", "own", "rival"),
    [
        ({"card": "Dalmation", "target": "TUE"}, "- dalmatian poodle - - - -", None),
        ({"card": "mixed", "target": "thu"}, "- - poodle mixed_breed - - -", None),
        ({"card": "mixed", "target": "on Billie's friday"}, None, "collie - - - mixed_breed - -"),
        ({"card": "mixed", "target": "Freitag bil"}, None, "collie - - - mixed_breed - -"),
        (
            {"card": "yorkie", "target": "thu", "then": "my mon"},
            "poodle - - yorkshire_terrier - - -",
            None,
        ),
        (
            {"card": "st. bernard", "target": "my wed", "then": "billie sun"},
            "- - st_bernard - - - -",
            "collie - - - - - poodle",
        ),
        ({"card": "staffie"}, "- - poodle - - - staffie", None),
    ],
)
async def test_a_play_can_be_typed(world, typed, own, rival):
    hand = ["dalmatian", "mixed_breed", "yorkshire_terrier", "st_bernard", "staffie"]
    await at(world, "- - poodle - - - -", "collie - - - - - -", hand)
    assert (await world.slash(world.alex, "woof play", **typed)).flags.ephemeral
    assert await tops(world, 0) == (own or "- - poodle - - - -")
    assert await tops(world, 1) == (rival or "collie - - - - - -")


async def test_a_typed_play_that_fails_says_why_and_changes_nothing(world):
    await at(world, "- - poodle - - - -", "- - - - - - -", ["mixed_breed", "westie", "collie"])
    before = (await world.session()).state
    for typed, reason in [
        ({"card": "unicorn"}, "don’t know that card"),
        ({"card": "walkies"}, "not in your hand"),
        ({"card": "westie"}, "still have 6 empty days"),
        ({"card": "mixed", "target": "wed"}, "that Wednesday has a dog"),
        ({"card": "collie", "target": "mon"}, "Thursday, Friday or Saturday"),
        ({"card": "collie", "target": "@everyone someday"}, "can’t tell which day"),
        ({"card": "collie", "target": "collie:99:."}, "Choose a day"),
    ]:
        answer = await world.slash(world.alex, "woof play", **typed)
        assert answer.flags.ephemeral
        assert reason in answer.content
    assert "not your turn" in (await world.press(world.billie, "draw")).content
    assert "not playing" in (await world.slash(world.casey, "woof hand")).content
    assert labels(await world.slash(world.alex, "woof play", card="collie"))[:3] == [
        "Thu +3",
        "Fri +3",
        "Sat +3",
    ]
    assert (await world.session()).state == before


async def test_a_dog_chased_from_a_rivals_week_is_named_as_theirs(world):
    await at(world, "poodle - - - - - -", "- - - - - - great_dane", ["yorkshire_terrier"])
    hand = await world.press(world.alex, "hand")
    first = await world.press(world.alex, "pick", code("yorkshire_terrier"), on=hand)
    second = await world.press(world.alex, "pick", code("yorkshire_terrier", Spot(1, 5)), on=first)
    assert "Billie’s Sun → Sun · You +7, Billie −4" in labels(second)


async def test_autocomplete_offers_only_what_is_legal_and_its_values_play(world):
    await at(world, "- - poodle - - - -", "- - - - - - -", ["yorkshire_terrier", "westie"])

    async def suggest(option, typed, person=world.alex, **filled):
        return await person.autocomplete(world.channel, "woof play", option, typed, **filled)

    (card,) = await suggest("card", "")
    assert await suggest("card", "", world.casey) == []
    assert len(await suggest("target", "", card="yorkie")) == 13
    (target,) = await suggest("target", "my thu", card=card["value"])
    chosen = {"card": card["value"], "target": target["value"]}
    (then,) = await suggest("then", "billie sun", **chosen)
    await world.slash(world.alex, "woof play", **chosen, then=then["value"])
    assert await tops(world, 1) == "- - - - - - poodle"


async def test_the_largest_hand_and_every_one_of_78_targets_can_be_reached(world):
    await world.slash(world.alex, "woof start", computers=5)
    boards = [week("poodle - collie - - - -"), *[EMPTY] * 5]
    state = woof.position(boards, [list(CARDS) * 5, *[[]] * 5])
    await world.arrange(state)
    hand = await world.press(world.alex, "hand")
    pages = [await world.press(world.alex, "hand", page, on=hand) for page in "123"]
    assert len({alt(page) for page in (hand, *pages)}) == 4
    targets = await world.press(world.alex, "pick", code("yorkshire_terrier"), on=pages[-1])
    assert len(options(targets)) == 40
    second = await world.choose(world.alex, code("yorkshire_terrier", Spot(0, 1)), on=targets)
    plays = [m for m in woof.legal_moves(state, 0) if getattr(m, "card", "") == "yorkshire_terrier"]
    wanted = {play_code(play) for play in plays if play.at == Spot(0, 1)}
    assert {option.value for option in options(second)} == wanted
    assert len(wanted) == 78


async def test_nothing_sent_to_others_depends_on_a_hand_or_the_deck(tmp_path):
    async def seen_by_others(name, hand, deck):
        async with open_world(tmp_path / name) as world:
            await world.seat("woof", world.alex, world.billie)
            boards = [week("poodle - - - - - -"), EMPTY]
            await world.arrange(woof.position(boards, [hand, ["collie"]], deck=deck))
            await world.press(world.alex, "hand")
            seen = [world.board(), await world.press(world.casey, "describe")]
            await world.press(world.alex, "draw")
            seen += [world.board(), await world.press(world.billie, "describe")]
            seen.append(await world.press(world.billie, "hand"))
            return [await world.everything_in(message) for message in seen]

    one = await seen_by_others("a", ["westie", "staffie"], ["walkies", "poodle", "zoomies"])
    other = await seen_by_others("b", ["great_dane", "groomers"], ["labrador", "collie", "westie"])
    assert one == other


async def test_a_draw_is_one_press_or_one_reaction_and_counts_once(world):
    await world.seat("woof", world.alex, world.billie)
    await world.billie.react(world.board(), "🃏")
    screen = world.screen(world.board())
    drawn = await world.press(world.alex, "draw")
    assert drawn.flags.ephemeral
    assert "You drew" in drawn.content
    assert "example" not in alt(drawn)
    assert "earlier moment" in (await world.press_old(world.alex, screen, "draw")).content
    await world.billie.react(world.board(), "🃏")
    assert (await world.session()).view().hand_sizes == (6, 6)
    hand = await world.press(world.billie, "hand")
    assert "You drew" in hand.content
    assert "Just drawn" in alt(hand)


async def test_a_challenge_must_be_accepted_by_the_one_challenged(world):
    assert (
        "somebody else"
        in (await world.slash(world.alex, "woof start", opponent=world.alex)).content
    )
    await world.slash(world.alex, "woof start", opponent=world.billie)
    assert world.pinged() == [world.billie.id]
    assert alt(world.board()).endswith("Seated: Alex. Billie is challenged.")
    assert "two other people" in (await world.press(world.casey, "join")).content
    await world.billie.react(world.board(), "🐕")
    await world.press(world.billie, "join")
    assert await world.mover() is world.billie


@pytest.mark.parametrize("level", ["easy", "normal"])
async def test_a_whole_game_against_computers(world, level):
    await world.slash(world.alex, "woof start", computers=2, level=level)
    while (await world.session()).table.is_open:
        await take_turn(world)
    assert "wins!" in world.board().content
    assert world.pinged() == []


async def test_hints_are_for_games_that_allow_them(world):
    await world.seat("woof", world.alex, world.billie)
    assert "Hint" not in labels(world.board())
    await world.slash(world.moderator, "woof stop")
    await world.slash(world.alex, "woof start", computers=1)
    own = "poodle poodle poodle collie collie collie -"
    await world.arrange(woof.position([week(own), EMPTY], [["westie"], ["collie"]]))
    hint = await world.press(world.alex, "hint")
    assert hint.flags.ephemeral
    assert "Play Westie on your Sunday" in hint.content
    assert "you win 24 to 0" in hint.content
    assert control(hint, "pick")


async def test_a_hard_computer_thinks_in_a_worker_and_answers(world):
    await world.slash(world.alex, "woof start", computers=1, level="hard")
    before = (await world.session()).table.step
    await world.press(world.alex, "draw")
    assert (await world.session()).table.step == before + 2
    assert world.alex.mention in world.board().content


async def test_a_rival_called_card_can_be_named(world):
    await world.seat("woof", world.alex, world.person("Card"))
    await world.arrange(woof.position([EMPTY, EMPTY], [["mixed_breed"], ["poodle"]]))
    await world.slash(world.alex, "woof play", card="the mixed card", target="Card monday")
    assert await tops(world, 1) == "mixed_breed - - - - - -"
