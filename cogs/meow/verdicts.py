"""The post that settles a card."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from cogs.chat.posts import Post
from cogs.meow.actions import MeowSession
from cogs.meow.card_text import swaps_line
from cogs.meow.entrants import bystanders
from cogs.meow.notes import RaceNotes, Remarks
from cogs.meow.symbols import EMOJI
from cogs.tables.seats import message_names, picture_names
from games.meow.model import Miss, Verdict, View
from games.meow.phrases import word_phrase
from language import Words
from rendering import meow as pictures
from rendering.meow.scores import ranking
from rendering.meow.spoken import seconds
from rendering.names import marked

#: More are only counted.
_MOST_NAMED = 4
#: The picture has the less popular answers.
_MOST_VOTES = 3


def verdict_post(session: MeowSession, words: Words) -> Post:
    view, table = session.view(), session.table
    verdict, names = view.verdict, message_names(table, words)
    assert verdict is not None
    remarks, hidden = RaceNotes.of(table).remarks, bystanders(table)
    if remarks.all_out and verdict.winner is None:
        verdict = replace(verdict, why="all_out")
        view = replace(view, verdict=verdict)
    drawn = picture_names(table, words)
    if view.party:
        lines = _party_lines(verdict, names, words)
        picture = partial(pictures.party_verdict, view, drawn, words)
    else:
        lines = _race_lines(view, verdict, remarks, names, words)
        picture = (
            partial(pictures.verdict, view, drawn, words)
            if remarks.teaches
            else partial(pictures.verdict_strip, view, drawn, words, hidden)
        )
    if remarks.left:
        gone = words.join([names[seat] for seat in remarks.left[:_MOST_NAMED]])
        lines.append(words("meow.verdict.left", names=gone, count=len(remarks.left)))
    # A race's picture has the swaps, where a party's has the votes.
    if view.party:
        lines.append(swaps_line(verdict, words))
    if seats := ranking(view, hidden)[:_MOST_NAMED]:
        scores = " · ".join(
            marked(f"{names[seat]} {view.scores[seat]}", seat in view.last, words) for seat in seats
        )
        lines.append(words("meow.verdict.score", scores=scores))
    return Post("\n".join(lines), picture)


def _party_lines(verdict: Verdict, names: Sequence[str], words: Words) -> list[str]:
    answer, right = word_phrase(verdict.answer), verdict.right
    if not verdict.tried:
        return [words("meow.verdict.time_up", number=verdict.number, answer=answer)]
    emoji, number = EMOJI[verdict.answer], verdict.number
    votes = [
        words("meow.party.votes", count=count, answer=word_phrase(word))
        + (" ✅" if word == verdict.answer else " ❌")
        for word, count in verdict.tally
        if count
    ]
    lines = [
        words("meow.party.answer", emoji=emoji, number=number, answer=answer),
        "🗳️ " + " · ".join(votes[:_MOST_VOTES]),
    ]
    if right:
        lines.append(words("meow.party.first", name=names[right[0]]))
    if others := [names[seat] for seat in verdict.also_right]:
        if more := others[_MOST_NAMED:]:
            others[_MOST_NAMED:] = [words("picture.others", count=len(more))]
        lines.append(words("meow.party.also_right", names=words.join(others)))
    return lines


def _race_lines(
    view: View, verdict: Verdict, remarks: Remarks, names: Sequence[str], words: Words
) -> list[str]:
    answer, winner = word_phrase(verdict.answer), verdict.winner
    if winner is None:
        line = words(f"meow.verdict.{verdict.why}", number=verdict.number, answer=answer)
    else:
        key = "meow.verdict.computer" if winner in view.computers else "meow.verdict.won"
        time = seconds(verdict.millis or 0, words)
        line = words(key, name=names[winner], number=verdict.number, time=time, answer=answer)
    if remarks.personal_best:
        line += " " + words("meow.verdict.personal_best")
    unmarked = set(remarks.unmarked)
    return [
        line,
        *_runners_up(remarks, names, words),
        *_misses([miss for miss in verdict.misses if miss.seat in view.computers], names, words),
        *_misses([miss for miss in verdict.misses if miss.seat in unmarked], names, words),
    ]


def _runners_up(remarks: Remarks, names: Sequence[str], words: Words) -> list[str]:
    lines = []
    for seat, millis in remarks.also_right[:_MOST_NAMED]:
        behind = words.number(max(millis, 10) / 1000, 1 if millis >= 95 else 2)
        lines.append(words("meow.verdict.also_right", name=names[seat], seconds=behind))
    if more := len(remarks.also_right) - len(lines):
        lines.append(words("meow.verdict.more_right", count=more))
    return lines


def _misses(misses: Sequence[Miss], names: Sequence[str], words: Words) -> list[str]:
    if len(misses) > _MOST_NAMED:
        return [words("meow.verdict.unmarked", count=len(misses))]
    return [
        words(
            "meow.verdict.miss",
            name=names[miss.seat],
            answer=words.join([words.say(word_phrase(word)) for word in miss.words[:3]]),
        )
        for miss in misses
    ]
