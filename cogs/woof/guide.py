"""`/woof rules`."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import groupby

from cogs.chat.posts import Post
from cogs.tables.guide import Guide
from games.folding import fold
from games.own_files import data_file, follows_data, is_own
from games.woof.cards import DECK_FILE, deck_counts
from games.woof.targets import card_name
from games.woof.typed_names import UnclearName, find_card, suggest_cards
from language import Words, languages
from rendering import woof as pictures
from rendering.woof.description import card_in_words

#: Each topic's page of the guide.
_RULES = {"draw": 0, "stack": 0, "swap": 2, "tie": 0, "deck": 1}


@follows_data
@cache
def _index() -> dict[str, str]:
    """Every name of every topic, in every language."""
    index: dict[str, str] = {}
    for words in map(Words, languages()):
        for topic in _RULES:
            names = [topic, _title(topic, words), *words(f"woof.topic.{topic}.also").split(",")]
            index |= {"".join(fold(name)): topic for name in names}
    return index


def _title(topic: str, words: Words) -> str:
    return words(f"woof.topic.{topic}.title")


def _rule(topic: str, words: Words) -> Post:
    lines = [f"### {_title(topic, words)}", words(f"woof.topic.{topic}.text")]
    if topic == "deck":
        counts, whose = deck_counts(), "own" if is_own(data_file(DECK_FILE)) else "guessed"
        lines[-1] += " " + words(f"woof.topic.deck.{whose}", count=sum(counts.values()))
        most_first = sorted(filter(counts.get, counts), key=lambda card: -counts[card])
        for count, cards in groupby(most_first, counts.get):
            lines.append(f"**{count}×** {', '.join(words.say(card_name(card)) for card in cards)}")
    return Post("\n".join(lines), partial(pictures.guide, words, _RULES[topic], numbered=False))


class WoofGuide(Guide):
    kind = "woof"
    pages = pictures.GUIDE_PAGES

    def page(self, number: int, words: Words) -> Post:
        return Post(words(f"woof.guide.page_{number + 1}"), partial(pictures.guide, words, number))

    def look_up(self, topic: str, words: Words) -> Post:
        index, typed = _index(), fold(topic)
        if rule := index.get("".join(typed)):
            return _rule(rule, words)
        try:
            card = find_card(topic)
        except UnclearName as unclear:
            if rule := next((index[word] for word in typed if word in index), None):
                return _rule(rule, words)
            others = words.either([_title(each, words) for each in _RULES])
            return Post(
                f"{words.say(unclear.reason)}\n-# {words('woof.guide.also', topics=others)}"
            )
        lines = [card_in_words(card, words)]
        if card == "yorkshire_terrier":
            lines.append(words("woof.guide.yorkshire_terrier"))
        if not deck_counts().get(card):
            lines.append(words("woof.guide.not_in_deck"))
        return Post("\n".join(lines), partial(pictures.card, card, words))

    def suggest(self, typed: str, words: Words) -> Sequence[tuple[str, str]]:
        begun = "".join(fold(typed))
        topics = dict.fromkeys(topic for name, topic in _index().items() if name.startswith(begun))
        cards = [(words.say(card_name(card)), card) for card in suggest_cards(typed)]
        return [*((_title(topic, words), topic) for topic in topics), *cards]
