from collections import Counter
from random import Random

import pytest

from games.meow.cards import deck, lay_out, solve
from games.meow.model import DIRECTIONS, OBJECTS, Cross, Layout, Solution, Task
from games.meow.phrases import solution_phrases, task_phrase
from language.words import Words

RED = Cross(up="dog", right="cat", down="drum", left="piano")
BLUE = Cross(up="rooster", right="duck", down="horn", left="alarm_clock")
BASIC, PROFESSIONAL = Layout(RED), Layout(RED, BLUE)


def test_rulebook_example_left_and_sound_is_dog():
    solution = solve(BASIC, Task("red", "left", "sound"))
    assert solution == Solution("red", "right", "cat", "dog", "name", "dog")


def test_rulebook_example_up_and_name_is_didelim():
    assert solve(BASIC, Task("red", "up", "name")).answer == "didelim"


def test_rulebook_example_red_right_and_name_is_honk():
    solution = solve(PROFESSIONAL, Task("red", "right", "name"))
    assert solution == Solution("blue", "left", "alarm_clock", "horn", "sound", "honk")


@pytest.mark.parametrize(
    ("task", "pictured", "for_name", "for_sound"),
    [
        (("blue", "down"), "dog", "meow", "cat"),
        (("blue", "left"), "cat", "woof", "dog"),
        (("blue", "up"), "drum", "didelim", "piano"),
        (("blue", "right"), "piano", "boom", "drum"),
        (("red", "down"), "rooster", "quack", "duck"),
        (("red", "left"), "duck", "kikeriki", "rooster"),
        (("red", "right"), "alarm_clock", "honk", "horn"),
        (("red", "up"), "horn", "ring", "alarm_clock"),
    ],
)
def test_every_object_takes_its_partners_name_and_sound(task, pictured, for_name, for_sound):
    assert solve(PROFESSIONAL, Task(*task, "name")).pictured == pictured
    assert solve(PROFESSIONAL, Task(*task, "name")).answer == for_name
    assert solve(PROFESSIONAL, Task(*task, "sound")).answer == for_sound


@pytest.mark.parametrize(
    ("variant", "colours"), [("basic", {"red"}), ("professional", {"red", "blue"})]
)
def test_each_colour_has_every_task_twice(variant, colours):
    copies = Counter(deck(variant))
    assert {task.colour for task in copies} == colours
    assert list(copies.values()) == [2] * 8 * len(colours)


def test_basic_layouts_are_all_those_without_dog_opposite_cat():
    layouts = {lay_out("basic", Random(seed)) for seed in range(300)}
    assert len(layouts) == 16
    for layout in layouts:
        assert sorted(layout.objects) == ["cat", "dog", "drum", "piano"]
        assert {"dog", "cat"} not in ({layout.red.up, layout.red.down}, {*layout.objects[1::2]})


def test_a_professional_layout_puts_any_object_anywhere():
    layouts = [lay_out("professional", Random(seed)) for seed in range(300)]
    assert all(sorted(layout.objects) == sorted(OBJECTS) for layout in layouts)
    places = {place for layout in layouts for place in enumerate(layout.objects)}
    assert len(places) == 2 * len(DIRECTIONS) * len(OBJECTS)
    assert any({layout.red.up, layout.red.down} == {"dog", "cat"} for layout in layouts)


def test_the_order_of_the_possible_answers_says_nothing_about_the_layout():
    assert len({lay_out("professional", Random(seed)).words for seed in range(20)}) == 1


def test_a_task_and_its_solution_in_words():
    task = Task("red", "left", "sound")
    assert Words("en").say(task_phrase(task)) == "red, left, sound"
    assert Words("de").say(task_phrase(task)) == "Rot, Links, Geräusch"
    steps = [Words("en").say(step) for step in solution_phrases(task, solve(BASIC, task))]
    assert steps == ["left → right", "cat → dog", "sound → name"]
    assert Words("en").say(solution_phrases(task, solve(PROFESSIONAL, task))[0]) == "red → blue"
