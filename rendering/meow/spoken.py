"""The Dog's Meow in words: alt texts, and the whole table for somebody who cannot see it."""

from collections.abc import Sequence

from games.meow.cards import solve
from games.meow.model import DIRECTIONS, PAIRS, SOUND_OF, Layout, Solution, Task, Verdict, View
from games.meow.phrases import task_phrase, word_phrase
from games.rules import phrase
from language.words import Words
from rendering.meow.scores import ranking
from rendering.names import Name, marked, spoken_names

_MOST_NAMED = 10


def seconds(millis: float, words: Words) -> str:
    return words("picture.seconds", seconds=words.number(millis / 1000, 2))


def goal(view: View, words: Words) -> str:
    """What wins a professional game from here; nothing for a basic one."""
    if view.target_in_reach:
        return words("picture.meow.target", count=view.target_in_reach)
    return words("picture.meow.most_cards") if view.target else ""


def card_alt(layout: Layout, task: Task, words: Words) -> str:
    return (
        f"{layout_in_words(layout, words)} {words('picture.meow.alt.task', task=task_phrase(task))}"
    )


def intro_alt(layout: Layout, example: Task, words: Words) -> str:
    worked = solution_in_words(example, solve(layout, example), words)
    parts = (
        layout_in_words(layout, words),
        _rules(layout, words),
        words("picture.meow.alt.example"),
    )
    return " ".join((*parts, worked))


def verdict_alt(verdict: Verdict, names: Sequence[Name], words: Words) -> str:
    if verdict.winner is None:
        result = words(f"picture.meow.alt.{verdict.why}", number=verdict.number)
    else:
        winner = spoken_names(names, words)[verdict.winner]
        time = seconds(verdict.millis or 0, words)
        result = words("picture.meow.alt.won", number=verdict.number, name=winner, time=time)
    return f"{result} {solution_in_words(verdict.task, verdict.solution, words)}"


def party_verdict_alt(verdict: Verdict, names: Sequence[Name], words: Words) -> str:
    votes = ", ".join(f"{words.say(word_phrase(word))} {count}" for word, count in verdict.tally)
    parts = [words("picture.meow.alt.votes", number=verdict.number, votes=votes)]
    if verdict.winner is not None:
        first, time = (
            spoken_names(names, words)[verdict.winner],
            seconds(verdict.millis or 0, words),
        )
        parts.append(words("picture.meow.alt.first", name=first, time=time))
    return " ".join([*parts, solution_in_words(verdict.task, verdict.solution, words)])


def describe(view: View, names: Sequence[Name], words: Words) -> str:
    """Plain lines, the open card first. Names are as typed: escape the text for markdown."""
    spoken = spoken_names(names, words)
    if view.task:
        count = words("picture.meow.card", number=view.number, total=view.total)
        lines = [f"{count}. {card_alt(view.layout, view.task, words)}"]
        if view.out:
            out = [spoken[seat] for seat in view.out]
            lines.append(words("picture.meow.alt.out", names=_some(out, words)))
    else:
        lines = [layout_in_words(view.layout, words)]
        if view.verdict:
            tell = party_verdict_alt if view.party else verdict_alt
            lines.append(tell(view.verdict, names, words))
    if view.scores:
        scores = [
            f"{spoken[seat]} ({marked(view.scores[seat], seat in view.last, words)})"
            for seat in ranking(view)
        ]
        key = "picture.meow.alt.points" if view.party else "picture.meow.alt.scores"
        lines.append(words(key, scores=_some(scores, words)))
    if view.outcome:
        lines.append(words(f"meow.ending.{view.outcome.reason}"))
    elif view.target:
        lines.append(goal(view, words) + ".")
    return "\n".join([*lines, _rules(view.layout, words)])


def _some(items: list[str], words: Words) -> str:
    if len(items) > _MOST_NAMED:
        rest = words("picture.others", count=len(items) - _MOST_NAMED)
        items = [*items[:_MOST_NAMED], rest]
    return words.join(items)


def layout_in_words(layout: Layout, words: Words) -> str:
    return " ".join(
        words(
            f"picture.meow.alt.{colour}_cross",
            objects=", ".join(
                f"{words(f'meow.side.{side}')} {words(f'meow.object.{cross.at(side)}')}"
                for side in DIRECTIONS
            ),
        )
        for colour, cross in layout.crosses.items()
    )


def _rules(layout: Layout, words: Words) -> str:
    pairs = [
        words(
            "picture.meow.alt.pair",
            first=word_phrase(first),
            first_sound=word_phrase(SOUND_OF[first]),
            second=word_phrase(second),
            second_sound=word_phrase(SOUND_OF[second]),
        )
        for first, second in PAIRS
        if first in layout.objects
    ]
    look = words("picture.meow.alt.look_across" if layout.blue else "picture.meow.alt.look")
    return f"{look} {words('picture.meow.alt.swaps', pairs='; '.join(pairs))}"


def solution_in_words(task: Task, solution: Solution, words: Words) -> str:
    return words(
        "picture.meow.alt.solution",
        task=task_phrase(task),
        cross=phrase(f"picture.meow.alt.on_{solution.colour}"),
        side=phrase(f"meow.side.{solution.direction}"),
        pictured=word_phrase(solution.pictured),
        partner=word_phrase(solution.partner),
        swap=phrase(f"picture.meow.alt.say_{solution.say}"),
        answer=word_phrase(solution.answer),
    )
