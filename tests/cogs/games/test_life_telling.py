"""What the boards of whole seeded games of A Dog's Life say, in each language."""

import re
from functools import cache
from itertools import groupby, pairwise
from random import Random
from typing import NamedTuple

import pytest

from cogs.chat.posts import Action, Menu
from cogs.life.board_text import news, turn_line
from cogs.life.controls import turn_rows
from games import life
from games.life.interface import controls, hints
from games.life.interface.control_codes import code_for, moves_for, offers
from games.life.interface.menus import square_titles
from games.life.interface.missed_turns import is_idle, may_have_missed_turns, with_missed_turns
from games.life.interface.narration import summary
from games.life.interface.news import has_deed, last_deed
from games.life.interface.phrases import items_phrase, near_phrase, reward_phrase
from games.life.players import PLAYERS
from language import Words
from rendering.life import describe
from tests.games.life.strays import restless
from tests.rendering.life.scenes import NAMES

pytestmark = pytest.mark.parametrize("words", [Words("en"), Words("de")], ids=["en", "de"])

PEOPLE = ["Alex", "Billie", "Casey", "Dana", "Eli", "Fran"]
TABLES = [("standard", 2), ("standard", 6), ("master", 4), ("packs", 2), ("pairs", 3)]
#: How the log and the running turn word an event, whichever of them has it.
SAYS = {
    "caught": {"en": "is caught", "de": "wird gefangen"},
    "starved": {"en": "faints", "de": "kippt vor Hunger um"},
    "fought": {"en": "attacks", "de": "greift"},
    "pushed": {"en": "is pushed", "de": "wird weggeschubst"},
    "picked_up": {"en": "picks up", "de": "hebt"},
    "begged": {"en": "begs", "de": "bettelt"},
    "sniffed": {"en": "sniff", "de": "schnüffeln"},
}


class Moment(NamedTuple):
    """A choice: the state as the board tells it, and the events since that seat's last one."""

    state: life.State
    since: list
    arrives: bool


@cache
def moments():
    """`normal` plays every table twice, and a stray, who starves and fights more, once."""
    found = []
    for seed, (variant, players) in enumerate(TABLES * 3):
        opening = state = life.start(life.Setup(variant), players, seed)
        stream, log, unheard = Random(seed), [], [[] for _ in range(players)]
        while (seat := state.seat_to_move) is not None and len(log) < 400:
            told = state
            if may_have_missed_turns(state):
                told = with_missed_turns(state, opening, log)
            found.append(Moment(told, [*unheard[seat]], not log or log[-1][0] != seat))
            # Steering the car from the shelter is no turn of one's own.
            if state.drafting or not state.dog.shelter:
                unheard[seat] = []
            if seed < 2 * len(TABLES):
                move = PLAYERS["normal"](life.view(state, seat), len(log))[0]
            else:
                _, move = restless(state, stream)
            state, events = life.apply(state, seat, move)
            log.append((seat, move))
            for each in unheard:
                each += events
    return found


def views(every=1):
    return [life.view(moment.state) for moment in moments()[::every]]


def turns():
    return {turn: moment.state.town for moment in moments() for turn in moment.state.history}


def subjects(text, saying):
    """The dogs that begin the parts of the text which say this."""
    text = re.sub(r"-# |\*", "", text)
    parts = re.split(r"; |\n|(?<=[.!]) (?=[A-Z])", text)
    return [re.match(r"\w+", part)[0].lower() for part in parts if saying in part]


def without_repeats(dogs):
    return [dog for dog, _ in groupby(dogs)]


def test_each_clause_has_its_own_dog(words):
    met = set()
    for turn, town in turns().items():
        line = words.say(summary(town, turn))
        for kind, says in SAYS.items():
            dogs = [event.dog for event in turn.events if event.kind == kind]
            told = subjects(line, says[words.language])
            assert without_repeats(told) == without_repeats(dogs), line
            met |= {kind} if dogs else set()
    assert met == set(SAYS)


def test_a_fight_gives_the_paws_the_loot_and_why_the_turn_ended(words):
    met = set()
    for turn, town in turns().items():
        line, beaten = words.say(summary(town, turn)), False
        for event in turn.events:
            if event.kind == "fought":
                paws = f"{event.number} (to|zu) {event.other_paws}"
                assert re.search(rf"(attacks|greift) {event.other.title()} [^;]*{paws}", line)
                beaten = event.number < event.other_paws
                met.add((event.number > event.other_paws) - beaten)
            elif event.kind == "lost" and event.items:
                loot = words("life.brief.lost_dropping", items=items_phrase(event.items))
                assert event.dog in subjects(line, loot), line
                met.add("loot")
        assert subjects(line, words("life.brief.turn_lost")) == [turn.dog] * beaten
    assert met == {-1, 0, 1, "loot"}


def arrivals():
    """The boards that open a turn, each with what has happened since that seat's last own one."""
    return [
        (life.view(state), since)
        for state, since, _ in moments()
        if not state.drafting and not has_deed(state.events)
    ]


@pytest.mark.parametrize("stretch", [1, 6])
def test_whatever_happened_to_your_dog_since_your_last_choice_is_told(words, stretch):
    trips, from_the_log = 0, 0
    for view, since in arrivals():
        own = {dog.id for dog in view.dogs if dog.seat == view.seat_to_move}
        suffered = [
            event
            for event in since
            if (event.kind in ("caught", "starved", "pushed") and event.dog in own)
            or (event.kind == "fought" and event.other in own)
        ]
        text = "\n".join(news(view, words, [name * stretch for name in PEOPLE]))
        assert len(text) <= 600
        for event in suffered:
            is_told = event.dog in subjects(text, SAYS[event.kind][words.language])
            may_wait = event.kind in ("fought", "pushed") and words("life.log.has_more") in text
            assert is_told or may_wait, text
        trips += sum(event.kind in ("caught", "starved") for event in suffered)
        from_the_log += len(view.history) > len(view.dogs)
    assert trips > 30 and from_the_log > 3


def test_a_rivals_buried_bone_is_news_and_a_computers_quiet_turn_is_not(words):
    buried = 0
    for view, since in arrivals():
        rivals = set(range(view.players)) - {view.seat_to_move}
        text = "\n".join(news(view, words, PEOPLE, computers=rivals))
        for event in since:
            if event.kind == "buried" and view.dog_named(event.dog).seat in rivals:
                says = words("life.brief.buried", number=event.number)
                assert event.dog in subjects(text, says) or words("life.log.has_more") in text
                buried += event.dog in subjects(text, says)
        for quiet in ("drank", "barked", "marked"):
            just_moved = {turn.dog for turn in view.history[-1:]}
            dogs = set(subjects(text, words(f"life.brief.{quiet}"))) - just_moved
            assert not rivals & {view.dog_named(dog).seat for dog in dogs}, text
    assert buried > 30


@pytest.mark.parametrize("next_is_computer", [False, True])
def test_the_board_after_a_persons_turn_says_how_it_ended(words, next_is_computer):
    met = set()
    for view, _ in arrivals():
        if not view.history or is_idle(turn := view.history[-1]):
            continue
        computers = {view.seat_to_move} - {view.dog_named(turn.dog).seat}
        text = "\n".join(news(view, words, PEOPLE, computers=computers if next_is_computer else ()))
        for event in turn.events[last_deed(turn.events) :]:
            if event.kind == "drove":
                assert words.say(near_phrase(view.town, event.square)) in text
            elif event.reward is not None:
                assert words.say(reward_phrase(event.reward)) in text
            met.add(event.kind)
    assert met >= {"drove", "begged", "searched"}


def test_the_news_and_the_draft_say_whose_each_other_dog_is(words):
    drafts = 0
    for view in (life.view(moment.state) for moment in moments() if moment.arrives):
        lines = news(view, words, PEOPLE)
        if view.drafting:
            for pick, line in zip(view.picks, lines, strict=True):
                assert PEOPLE[pick.seat] in line and pick.dog.title() in line
                drafts += 1
        for dog in (dog for dog in view.dogs if dog is not view.dog):
            for line in (line.replace("*", "") for line in lines):
                _, named, rest = line.partition(dog.id.title())
                assert not named or rest.startswith(f" ({PEOPLE[dog.seat]})"), line
    assert drafts


def test_big_events_stand_out_and_quiet_turns_stay_small(words):
    met = set()
    for view in views(5):
        for turn in view.history:
            line, kinds = turn_line(view, turn, {}, words), {event.kind for event in turn.events}
            if big := kinds & {"buried", "starved", "caught"}:
                assert not line.startswith("-#") and "**" in line, line
                met |= big
            elif kinds <= {"walked", "rolled", "drove", "drank", "marked", "barked"}:
                assert line.startswith("-# ") and "**" not in line, line
                met.add("quiet")
    assert met == {"buried", "starved", "caught", "quiet"}


def test_a_drive_is_told_exactly_when_nobody_could_steer(words):
    says, met = {"en": "the only way", "de": "nirgends abbiegen"}[words.language], set()
    for (before, *_), (after, *_) in pairwise(moments()):
        if not before.drafting and after.turn == before.turn + 1:
            turn = after.history[-1]
            unasked = before.phase != "car" and any(each.kind == "drove" for each in turn.events)
            assert (says in words.say(summary(after.town, turn))) is unasked
            met.add(unasked)
    assert met == {True, False}


def test_every_hint_fits_one_button(words):
    unlisted = 0
    for index, (state, *_) in enumerate(moments()[:: 7 if words.language == "en" else 11]):
        view = life.view(state, state.seat_to_move)
        moves = (hints.quick_hint if index % 8 else hints.hint)(view, 0).moves
        code = code_for(view, moves)
        assert moves_for(view, code) == moves
        assert len(Action("life", "do", 10**9, 10**4, code).custom_id) <= 100
        unlisted += moves not in offers(view).values()
    assert unlisted


def test_every_entry_of_every_menu_can_be_told_apart_in_words(words):
    origins = {"actions": "from here|von hier aus", "car": "from the car|vom Wagen aus"}
    phases = set()
    for view in views():
        rows = turn_rows(view, words, lambda code: Action("life", "do", argument=code))
        menus = [item for row in rows for item in row if isinstance(item, Menu)]
        labels = [choice.label for menu in menus for choice in menu.choices]
        assert len({label.split(" · ")[-1] for label in labels}) == len(labels), labels
        assert all(len(label) <= 100 for label in labels)
        # After a place's name, a bare "1 up" would seem to count from that place.
        counted = [label for label in labels if re.search(r"\(\d+ (up|down|to the|nach)", label)]
        assert all(re.search(origins[view.phase], label) for label in counted), counted
        phases.add(view.phase)
    assert phases == {"dogs", "dens", "actions", "push", "car"}


def test_landings_of_the_same_name_are_counted_from_the_beaten_dog(words):
    view = next(view for view in views() if view.push)
    start = view.dog_named(view.push.dog).square
    square = next(filter(None, (view.town.beside(start, way) for way in ("down", "right"))))
    landing = controls.SquareChoice("A", square, controls.PushTo(square))
    title, _ = square_titles(view, [landing, landing])
    assert re.search(r"\(1 [a-z ]+ (from that dog|von diesem Hund aus)\)$", words.say(title))


def test_an_arrow_leads_into_a_house_only_with_a_paper(words):
    at_a_door = set()
    for view in (view for view in views() if view.phase == "actions" and view.points > 1):
        beside = view.town.neighbours[view.dog.square]
        if houses := {square for square in beside if view.town.kinds[square] == "address"}:
            has_paper = any(item.kind == "paper" for item in view.dog.mouth)
            offered = {walk.path[0] for walk in controls.arrows(view).values()}
            assert has_paper or not houses & offered
            at_a_door.add((has_paper, bool(houses & offered)))
    assert at_a_door >= {(True, True), (False, False)}


def test_describe_and_hints_use_the_arrows_directions_and_leave_the_town_out(words):
    compass = re.compile(r"\b(north|south|east|west|nord|süd|ost|östlich)", re.IGNORECASE)
    for state, *_ in moments()[::20]:
        view = life.view(state, state.seat_to_move)
        hint, told = hints.quick_hint(view, 0), describe(view, NAMES[: view.players], words)
        assert not compass.search(f"{told} {words.say(hint.advice)} {words.say(hint.reason)}")
        assert not re.search("^(Fountains|Brunnen):", told, re.MULTILINE)
        if not view.drafting:
            assert told.splitlines()[1].startswith(view.dog.id.title())
