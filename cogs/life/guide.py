"""`/life rules`."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache, partial

import msgspec

from cogs.chat.posts import Post
from cogs.chat.text import quoted
from cogs.tables.guide import Guide
from games.folding import fold
from games.life.breeds import DOG_IDS
from games.life.model import Setup
from games.own_files import follows_data
from language import Words, languages
from rendering import life as pictures
from sessions.store import Store

#: Each topic's page of the guide.
_RULES = {
    "move": 1,
    "hunger": 0,
    "search": 1,
    "beg": 1,
    "newspaper": 1,
    "drink": 1,
    "mark": 1,
    "fight": 2,
    "items": 1,
    "bury": 0,
    "car": 0,
    "shelter": 1,
    "undo": 0,
    "variants": 2,
}


def _fold(text: str) -> str:
    return "".join(fold(text))


@follows_data
@cache
def _index() -> dict[str, str]:
    """Every name of every topic, in every language."""
    index = {_fold(topic): topic for topic in (*DOG_IDS, *_RULES)}
    for words in map(Words, languages()):
        for dog in DOG_IDS:
            index[_fold(words(f"life.dog.{dog}.breed"))] = dog
        for topic in _RULES:
            names = [
                words(f"life.topic.{topic}.title"),
                *words(f"life.topic.{topic}.also").split(","),
            ]
            index |= dict.fromkeys(map(_fold, names), topic)
    return index


def _topics(typed: str) -> list[str]:
    index, folded = _index(), _fold(typed)
    found = [name for name in index if name == folded] + [name for name in index if folded in name]
    found = found or get_close_matches(folded, index, cutoff=0.75)
    found = found or [word for word in map(_fold, typed.split()) if word in index]
    return list(dict.fromkeys(index[name] for name in found))


def _title(topic: str, words: Words) -> str:
    if topic in DOG_IDS:
        return f"{words(f'life.dog.{topic}.name')} · {words(f'life.dog.{topic}.breed')}"
    return words(f"life.topic.{topic}.title")


class LifeGuide(Guide):
    kind = "life"
    pages = pictures.GUIDE_PAGES

    def __init__(self, store: Store, setup: Setup | None = None) -> None:
        self._store = store
        self._goal = (setup or Setup()).goal

    async def for_channel(self, channel_id: int) -> Guide:
        session = await self._store.open_in_channel(channel_id, self.kind)
        if session is None:
            return self
        return LifeGuide(self._store, msgspec.convert(session.table.options.extra, Setup))

    def page(self, number: int, words: Words) -> Post:
        text = words(f"life.guide.page_{number + 1}", goal=self._goal)
        return Post(text, partial(pictures.guide, words, number, self._goal))

    def look_up(self, topic: str, words: Words) -> Post:
        found = _topics(topic) if _fold(topic) else []
        if not found:
            known = words.either([_title(each, words) for each in ("bella", "beg", "fight", "car")])
            return Post(words("guide.unknown", topic=quoted(topic), known=known))
        heading = f"### {_title(found[0], words)}"
        for dog in DOG_IDS:
            if dog == found[0]:
                about = words(f"life.dog.{dog}.about")
                return Post(f"{heading}\n{about}", partial(pictures.dog_card, dog, words))
        rule = words(f"life.topic.{found[0]}.text")
        return Post(
            f"{heading}\n{rule}", partial(pictures.guide, words, _RULES[found[0]], self._goal)
        )

    def suggest(self, typed: str, words: Words) -> Sequence[tuple[str, str]]:
        return [(_title(topic, words), topic) for topic in _topics(typed)]
