"""`/woof rules`."""

from collections.abc import Sequence
from functools import partial

from cogs.chat.posts import Post
from cogs.tables.guide import Guide
from games.woof.targets import card_name
from games.woof.typed_names import UnclearName, find_card, suggest_cards
from language import Words
from rendering import woof as pictures
from rendering.woof.description import card_in_words


class WoofGuide(Guide):
    kind = "woof"
    pages = pictures.GUIDE_PAGES

    def page(self, number: int, words: Words) -> Post:
        return Post(words(f"woof.guide.page_{number + 1}"), partial(pictures.guide, words, number))

    def look_up(self, topic: str, words: Words) -> Post:
        try:
            card = find_card(topic)
        except UnclearName as unclear:
            return Post(words.say(unclear.reason))
        return Post(card_in_words(card, words), partial(pictures.card, card, words))

    def suggest(self, typed: str, words: Words) -> Sequence[tuple[str, str]]:
        return [(words.say(card_name(card)), card) for card in suggest_cards(typed)]
