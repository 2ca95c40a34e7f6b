"""What a race posts: the countdown, a card, a verdict, a pause."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from discord import ButtonStyle

from cogs.common.budget import Priority
from cogs.common.posts import Action, Board, Button, Control, Post, in_rows
from cogs.common.seats import message_names, picture_names
from cogs.meow import course
from cogs.meow.options import RaceOptions
from games.meow.model import Verdict, View, Word
from games.meow.phrases import solution_phrases, task_phrase, word_phrase
from language import Words
from rendering import meow as pictures
from rendering.meow.spoken import layout_in_words, seconds
from sessions.session import Session
from sessions.turns import LAST_PERSON

if TYPE_CHECKING:
    from cogs.meow.cog import Meow

_DOTS = {"red": "🔴", "blue": "🔵"}
_MOST_MISSES_TOLD = 8


def card_line(view: View, words: Words) -> str:
    assert view.task is not None
    task = task_phrase(view.task)
    dot = _DOTS[view.task.colour]
    return words("meow.card", number=view.number, total=view.total, dot=dot, task=task)


def answer_rows(
    view: View, words: Words, action: Callable[[Word], Action]
) -> list[Sequence[Control]]:
    buttons = [Button(action(word), words.say(word_phrase(word))) for word in view.layout.words]
    return in_rows(buttons, 4)


def swaps_line(verdict: Verdict, words: Words) -> str:
    steps = solution_phrases(verdict.task, verdict.solution)
    return "-# " + " · ".join(words.say(step) for step in steps)


class Boards:
    def __init__(self, cog: "Meow") -> None:
        self._cog = cog

    def playing(self, session: Session, words: Words) -> Board:
        if session.view().task:
            post, key = self._card(session, words), f"card/{session.turn}/"
        elif session.table.paused:
            return self._pause(session, words)
        elif course.is_interrupted(session):
            post, key = self._back(session, words), f"back/{session.table.step}/"
        elif not session.turn:
            return Board(self._countdown(session, words), "countdown/", priority=Priority.RACE)
        else:
            post, key = self.verdict(session, words), f"verdict/{session.turn}/"
        reply_to = session.table.notes[course.REPLY_TO] if key.startswith("verdict") else None
        return Board(post, key, priority=Priority.RACE, reply_to=reply_to, keep_previous=True)

    def verdict(self, session: Session, words: Words) -> Post:
        view: View = session.view()
        verdict, names = view.verdict, message_names(session.table, words)
        assert verdict is not None
        answer, winner = word_phrase(verdict.answer), verdict.winner
        if winner is None:
            lines = [words(f"meow.verdict.{verdict.why}", number=verdict.number, answer=answer)]
        else:
            key = "meow.verdict.computer" if winner in view.computers else "meow.verdict.won"
            time = seconds(verdict.millis or 0, words)
            lines = [
                words(key, name=names[winner], number=verdict.number, time=time, answer=answer)
            ]
        # A typed miss has its ❌ already.
        by_chat = self._cog.referee.by_chat(session)
        misses = [miss for miss in verdict.misses if miss.seat in view.computers or not by_chat]
        for miss in misses[:_MOST_MISSES_TOLD]:
            said = word_phrase(miss.words[0])
            lines.append(words("meow.verdict.miss", name=names[miss.seat], answer=said))
        lines.append(swaps_line(verdict, words))
        picture = partial(pictures.verdict, view, picture_names(session.table, words), words)
        row = [self._cog.describe_button(session, words), *self._offer_buttons(session, words)]
        return Post("\n".join(lines), picture, [row])

    def _card(self, session: Session, words: Words) -> Post:
        cog, view = self._cog, session.view()
        rows: list[Sequence[Control]] = [[cog.describe_button(session, words)]]
        if not cog.referee.by_chat(session):
            rows[:0] = answer_rows(
                view, words, lambda word: cog.action("answer", session, f"{session.turn}:{word}")
            )
        picture = partial(pictures.card, view, picture_names(session.table, words), words)
        return Post(card_line(view, words), picture, rows)

    def _countdown(self, session: Session, words: Words) -> Post:
        cog, table, view = self._cog, session.table, session.view()
        options = RaceOptions.of(table.options)
        how = "chat" if cog.referee.by_chat(session) else "buttons"
        lines = [
            f"## {cog.title(words)}",
            words(f"meow.countdown.{view.variant}"),
            f"{words(f'meow.countdown.{how}')} {words(f'meow.countdown.{options.table}')}",
            words("meow.countdown.first_card", count=course.pause_before_card(session)),
            *self._notices(session, words),
            f"-# {layout_in_words(view.layout, words)}",
            "-# " + " · ".join(cog.lobby_facts(table, words)),
        ]
        now = Button(cog.action("now", session), words("meow.countdown.now"), "⏩")
        row = [*self._offer_buttons(session, words), now, cog.lesson_button(words)]
        return self._with_layout(session, words, lines, row)

    def _back(self, session: Session, words: Words) -> Post:
        lines = [words("meow.back", count=course.AFTER_INTERRUPTION)]
        return self._with_layout(session, words, [*lines, *self._notices(session, words)], [])

    def _pause(self, session: Session, words: Words) -> Board:
        cog, table = self._cog, session.table
        go_on = Button(cog.action("resume", session), words("meow.go_on"), "▶️", ButtonStyle.primary)
        line, calls = words("meow.paused"), None
        other = Button(cog.action("stop", session), words("turns.end_game"), "🛑")
        if table.paused == LAST_PERSON and (last := table.players[table.present[0]].person):
            line, calls = words("meow.last_person", mention=f"<@{last.id}>"), last.id
            other = Button(cog.action("win", session), words("turns.take_win"), "🏆")
        post = self._with_layout(session, words, [line], [go_on, other])
        return Board(post, f"paused/{table.step}/", {"▶️": "resume"}, calls, keep_previous=True)

    def _with_layout(
        self, session: Session, words: Words, lines: list[str], row: list[Button]
    ) -> Post:
        names = picture_names(session.table, words)
        picture = partial(pictures.intro, session.view(), names, words)
        return Post("\n".join(lines), picture, [[*row, self._cog.describe_button(session, words)]])

    def _notices(self, session: Session, words: Words) -> list[str]:
        table, can_read = session.table, self._cog.services.bot.intents.message_content
        if not can_read and RaceOptions.of(table.options).answers == "chat":
            return [words("meow.no_message_content")]
        if self._offer_buttons(session, words):
            return [words("meow.slow_mode", wait=words.duration(table.notes[course.SLOW_MODE]))]
        return []

    def _offer_buttons(self, session: Session, words: Words) -> list[Button]:
        if course.SLOW_MODE not in session.table.notes or not self._cog.referee.by_chat(session):
            return []
        label = words("meow.use_buttons")
        return [Button(self._cog.action("buttons", session), label, "🔘", ButtonStyle.primary)]
