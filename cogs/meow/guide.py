"""`/meow rules`."""

from collections.abc import Sequence
from functools import partial

from cogs.chat.posts import Post
from cogs.chat.text import quoted
from cogs.tables.guide import Guide
from games import meow
from games.meow.cards import deck, solve
from games.meow.matching import read
from games.meow.model import (
    DECK_SIZE,
    OBJECTS,
    PARTNER,
    SOUND_OF,
    Layout,
    Object,
    Setup,
    Task,
    View,
)
from games.meow.phrases import word_phrase
from language import Words
from rendering import meow as pictures

_VARIANTS = tuple(DECK_SIZE)


def _example(page: int) -> View:
    return meow.view(meow.start(Setup(_VARIANTS[page]), 0, seed=1))


class MeowGuide(Guide):
    kind = "meow"
    pages = len(_VARIANTS)

    def page(self, number: int, words: Words) -> Post:
        picture = partial(pictures.intro, _example(number), [], words)
        return Post(words(f"meow.guide.{_VARIANTS[number]}"), picture)

    def look_up(self, topic: str, words: Words) -> Post:
        named = read(topic, OBJECTS)
        item = next((item for item in OBJECTS if {item, SOUND_OF[item]} & set(named)), None)
        if item is None:
            known = words.either([label for label, _ in self.suggest("", words)])
            return Post(words("guide.unknown", topic=quoted(topic), known=known))
        line = words(
            "meow.guide.object",
            item=word_phrase(item),
            partner=word_phrase(PARTNER[item]),
            sound=word_phrase(SOUND_OF[PARTNER[item]]),
        )
        return Post(line, partial(pictures.worked_example, *_finding(item), words))

    def suggest(self, typed: str, words: Words) -> Sequence[tuple[str, str]]:
        names = [words.say(word_phrase(item)) for item in OBJECTS]
        return [(name, name) for name in names if typed.strip().casefold() in name.casefold()]


def _finding(item: Object) -> tuple[Layout, Task]:
    """A layout, and a task that leads to this object."""
    view = _example(0) if item in _example(0).layout.objects else _example(1)
    tasks = (task for task in deck(view.variant) if solve(view.layout, task).pictured == item)
    return view.layout, next(tasks)
