"""The task cards, the layout, and the way from a task to its answer."""

from collections.abc import Mapping, Sequence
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
    Object,
    Question,
    Solution,
    SwapName,
    Task,
    Variant,
    Word,
)

COPIES = 2
#: The task of the worked example that is shown before a game.
EXAMPLE = Task("red", "left", "name")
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


def slips_by_swap(layout: Layout, task: Task) -> Mapping[SwapName, Word]:
    """The wrong answer that comes of forgetting each one swap."""
    right = solve(layout, task)
    found: dict[SwapName, Object] = {
        "side": layout.crosses[right.colour].at(task.direction),
        "partner": right.partner,
    }
    if layout.blue:
        found["colour"] = layout.crosses[task.colour].at(right.direction)
    names = {swap: PARTNER[item] for swap, item in found.items()}
    if right.say == "name":
        return {**names, "question": SOUND_OF[right.partner]}
    return {**{swap: SOUND_OF[name] for swap, name in names.items()}, "question": right.partner}


def forgotten_swap(layout: Layout, task: Task, said: Sequence[Word]) -> SwapName | None:
    """The swap that a wrong answer left out, if exactly one explains it."""
    causes = [swap for swap, word in slips_by_swap(layout, task).items() if (word,) == said]
    return causes[0] if len(causes) == 1 else None
