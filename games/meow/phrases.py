"""The game's pieces as phrases, ready to be put into any language."""

from games.meow.model import SOUND_OF, Solution, Task, Word
from games.rules import Phrase, phrase


def word_phrase(word: Word) -> Phrase:
    return phrase(f"meow.object.{word}" if word in SOUND_OF else f"meow.sound.{word}")


def task_phrase(task: Task, *, coloured: bool = True) -> Phrase:
    """`red, left, sound`; or without the colour, for a table with one cross."""
    return phrase(
        "meow.task.printed" if coloured else "meow.task.plain",
        colour=phrase(f"meow.colour.{task.colour}"),
        direction=phrase(f"meow.direction.{task.direction}"),
        question=phrase(f"meow.question.{task.question}"),
    )


def solution_phrases(task: Task, solution: Solution) -> tuple[Phrase, ...]:
    """One short step for each swap, such as `left → right`, in the order they are made."""
    swaps = [
        ("colour", task.colour, solution.colour),
        ("direction", task.direction, solution.direction),
        ("object", solution.pictured, solution.partner),
        ("question", task.question, solution.say),
    ]
    return tuple(
        phrase("meow.task.swap", old=phrase(f"meow.{kind}.{old}"), new=phrase(f"meow.{kind}.{new}"))
        for kind, old, new in swaps
        if old != new
    )
