"""The task cards, the layout, and the way from a task to its answer."""

from collections.abc import Mapping
from random import Random

from games.chance import shuffled
from games.meow.model import (
    COLOURS,
    DIRECTIONS,
    OBJECTS,
    PARTNER,
    QUESTIONS,
    SOUND_OF,
    Colour,
    Cross,
    Direction,
    Layout,
    Question,
    Solution,
    Task,
    Variant,
    Word,
)

COPIES = 2
OPPOSITE: Mapping[Direction, Direction] = {
    "up": "down",
    "down": "up",
    "left": "right",
    "right": "left",
}
OTHER_COLOUR: Mapping[Colour, Colour] = {"red": "blue", "blue": "red"}
OTHER_QUESTION: Mapping[Question, Question] = {"name": "sound", "sound": "name"}


def deck(variant: Variant) -> tuple[Task, ...]:
    colours = COLOURS if variant == "professional" else COLOURS[:1]
    return COPIES * tuple(
        Task(colour, direction, question)
        for colour in colours
        for direction in DIRECTIONS
        for question in QUESTIONS
    )


def lay_out(variant: Variant, stream: Random) -> Layout:
    """A random layout. In the basic game, the dog and the cat never lie opposite."""
    if variant == "professional":
        objects = shuffled(OBJECTS, stream)
        return Layout(Cross(*objects[:4]), Cross(*objects[4:]))
    while True:
        objects = shuffled(OBJECTS[:4], stream)
        if abs(objects.index("dog") - objects.index("cat")) != 2:
            return Layout(Cross(*objects))


def solve(layout: Layout, task: Task) -> Solution:
    """Other cross (if there are two), other side, other object, other question."""
    colour = OTHER_COLOUR[task.colour] if layout.blue else task.colour
    direction = OPPOSITE[task.direction]
    pictured = layout.crosses[colour].at(direction)
    partner = PARTNER[pictured]
    say = OTHER_QUESTION[task.question]
    answer: Word = partner if say == "name" else SOUND_OF[partner]
    return Solution(colour, direction, pictured, partner, say, answer)
