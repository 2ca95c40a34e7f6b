"""The lines and buttons that a card has, in a game and in the lesson."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from cogs.chat.posts import Action, Button, Control, in_rows
from cogs.meow.symbols import ARROWS, DOTS, EMOJI
from games.meow.model import OBJECTS, PAIRS, SOUND_OF, Layout, Object, Verdict, View, Word
from games.meow.phrases import solution_phrases, task_phrase, word_phrase
from language import Words


def card_line(view: View, words: Words) -> str:
    assert view.task is not None
    task = task_phrase(view.task, coloured=view.layout.blue is not None)
    dot = DOTS[view.task.colour] if view.layout.blue else "🐾"
    if view.party:
        arrow = ARROWS[view.task.direction]
        dot = f"{dot} {arrow}" if view.layout.blue else arrow
    return words("meow.card", number=view.number, total=view.total, dot=dot, task=task)


def partner_lines(layout: Layout, words: Words) -> list[str]:
    """Each pair of partners on the table, with their sounds."""

    def one(item: Object) -> str:
        name, sound = word_phrase(item), word_phrase(SOUND_OF[item])
        return words("meow.with_sound", emoji=EMOJI[item], name=name, sound=sound)

    return [f"{one(first)} ⇄ {one(second)}" for first, second in PAIRS if first in layout.objects]


def answer_rows(
    view: View, words: Words, action: Callable[[Word], Action]
) -> list[Sequence[Control]]:
    """The names, and below them the sounds in another colour."""
    buttons = [
        Button(
            action(word),
            words.say(word_phrase(word)),
            EMOJI[word],
            ButtonStyle.secondary if word in OBJECTS else ButtonStyle.primary,
        )
        for word in view.layout.words
    ]
    return in_rows(buttons, 4)


def swaps_line(verdict: Verdict, words: Words) -> str:
    steps = solution_phrases(verdict.task, verdict.solution)
    return "-# " + " · ".join(words.say(step) for step in steps)


def how_to_play(view: View, words: Words, by_chat: bool) -> str:
    """Has no worked example, which could give the open card away."""
    steps = [*(["cross"] if view.layout.blue else []), "side", "partner", "question"]
    lines = [f"{number}. {words(f'meow.how.{step}')}" for number, step in enumerate(steps, 1)]
    answering = words("meow.how.chat" if by_chat else "meow.how.buttons")
    scoring = [words("meow.party.scoring")] if view.party else []
    return "\n".join([*lines, "", *partner_lines(view.layout, words), answering, *scoring])
