"""The emoji for answers and tasks, so that a card can be played with little reading."""

from collections.abc import Mapping

from games.meow.model import SOUND_OF, Colour, Direction, Object, Word

DOTS: Mapping[Colour, str] = {"red": "🔴", "blue": "🔵"}
ARROWS: Mapping[Direction, str] = {"up": "⬆️", "right": "➡️", "down": "⬇️", "left": "⬅️"}
_OBJECTS: Mapping[Object, str] = {
    "dog": "🐶",
    "cat": "🐱",
    "drum": "🥁",
    "piano": "🎹",
    "rooster": "🐓",
    "duck": "🦆",
    "alarm_clock": "⏰",
    "horn": "📯",
}
#: A sound has the picture of what makes it.
EMOJI: Mapping[Word, str] = {
    word: emoji for item, emoji in _OBJECTS.items() for word in (item, SOUND_OF[item])
}
