"""The words above the town: the last round, the dogs, this turn so far, and what to do now."""

from collections.abc import Sequence

from games.life import View
from games.life.interface.controls import will_starve
from games.life.interface.narration import story, summary
from games.life.interface.phrases import dog_phrase
from games.life.model import Dog
from language import Words

_MOST_SENTENCES = 8
#: Leaves room in a message for the title, the prompt and the call.
_MOST_CHARACTERS = 1250
_CARRIED = {"bone": "🦴", "paper": "📰"}


def news(view: View, words: Words, players: Sequence[str] = ()) -> list[str]:
    """The newest comes last. With the `players`' names, each dog has a line for its state."""
    earlier = [f"-# {words.say(summary(view.town, turn))}" for turn in view.history]
    lines = [_dog_line(view, dog, players[dog.seat], words) for dog in view.dogs if players]
    if sentences := [words.say(line) for line in story(view.town, view.events)]:
        lines.append(" ".join(sentences[-_MOST_SENTENCES:]))
    while earlier and len("\n".join([*earlier, *lines])) > _MOST_CHARACTERS:
        del earlier[0]
    return [*earlier, *lines]


def _dog_line(view: View, dog: Dog, player: str, words: Words) -> str:
    parts = [
        words(
            "life.dog_line.state",
            dog=dog_phrase(dog.id),
            player=player,
            buried=len(dog.buried),
            goal=view.setup.goal,
            food=dog.hunger,
            piddles=dog.bladder,
        )
    ]
    if dog.mouth:
        items = "".join(_CARRIED[item.kind] for item in dog.mouth)
        parts.append(words("life.dog_line.carries", items=items))
    if dog.shelter:
        parts.append(words("life.dog_line.sheltered", space=dog.shelter))
    return "-# " + " · ".join(parts)


def prompt(view: View, words: Words) -> list[str]:
    if view.drafting:
        return [words(f"life.prompt.{view.phase}")]
    dog = dog_phrase(view.dog.id)
    if view.phase == "push":
        return [words("life.prompt.push")]
    if view.phase == "car":
        return [words("life.prompt.car", roll=view.roll)]
    key = "life.prompt.actions" if view.points else "life.prompt.spent"
    warning = [words("life.prompt.starving", dog=dog)] if will_starve(view) else []
    return [words(key, dog=dog, count=view.points), *warning]
