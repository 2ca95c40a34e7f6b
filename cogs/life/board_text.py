"""The words above the town: the last round, this turn so far, and what to do now."""

from games.life import View
from games.life.interface.controls import will_starve
from games.life.interface.narration import story, summary
from games.life.interface.phrases import dog_phrase
from language import Words

_MOST_SENTENCES = 8


def news(view: View, words: Words) -> list[str]:
    lines = [f"-# {words.say(summary(view.town, turn))}" for turn in view.history]
    sentences = [words.say(line) for line in story(view.town, view.events)]
    return [*lines, " ".join(sentences[-_MOST_SENTENCES:])] if sentences else lines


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
