"""What a race posts: the countdown, a card, a verdict, a pause."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from cogs.chat.budget import Priority
from cogs.chat.posts import Action, Board, Button, Control, Post, in_rows
from cogs.meow import race_flow
from cogs.meow.actions import MeowAction, MeowSession
from cogs.meow.notes import RaceNotes, Remarks
from cogs.meow.options import RaceOptions
from cogs.meow.referee import Referee
from cogs.tables.controls import (
    TableAction,
    control,
    describe_button,
)
from cogs.tables.declaration import Declaration
from cogs.tables.seats import message_names, picture_names
from games.meow import Move, State
from games.meow.model import Miss, Verdict, View, Word
from games.meow.phrases import solution_phrases, task_phrase, word_phrase
from games.rules import Seat
from language import Words
from rendering import meow as pictures
from rendering.meow.scores import ranking
from rendering.meow.spoken import layout_in_words, seconds
from rendering.names import marked
from sessions.turns import LAST_PERSON

_DOTS = {"red": "🔴", "blue": "🔵"}
#: More are only counted.
_MOST_NAMED = 4


def card_line(view: View, words: Words) -> str:
    assert view.task is not None
    task = task_phrase(view.task, coloured=view.layout.blue is not None)
    dot = _DOTS[view.task.colour] if view.layout.blue else "🐾"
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
    def __init__(self, game: Declaration[State, Move, View], referee: Referee) -> None:
        self._game = game
        self._referee = referee

    def playing(self, session: MeowSession, words: Words) -> Board:
        if session.view().task:
            post, key = self._card(session, words), f"card/{session.turn}/"
        elif session.table.paused:
            return self._pause(session, words)
        elif race_flow.is_interrupted(session) and session.turn:
            post, key = self._back(session, words), f"back/{session.table.step}/"
        elif not session.turn:
            # After a pause it comes anew, below whatever was said meanwhile.
            key = "again/" if race_flow.is_interrupted(session) else "countdown/"
            return Board(self._countdown(session, words), key, priority=Priority.RACE)
        else:
            post, key = self.verdict(session, words), f"verdict/{session.turn}/"
        reply_to = RaceNotes.of(session.table).reply_to if key.startswith("verdict") else None
        board = Board(post, key, priority=Priority.RACE, reply_to=reply_to, keep_previous=True)
        if key.startswith("card") and session.shown.key in ("countdown/", "again/"):
            return replace(board, previous_becomes=self._countdown(session, words))
        return board

    def verdict(self, session: MeowSession, words: Words) -> Post:
        view = session.view()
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
        remarks, hidden = RaceNotes.of(session.table).remarks, _bystanders(session)
        if remarks.personal_best:
            lines[0] += " " + words("meow.verdict.personal_best")
        lines += _runners_up(remarks, names, words)
        lines += _misses([m for m in verdict.misses if m.seat in view.computers], names, words)
        unmarked = set(remarks.unmarked)
        lines += _misses([m for m in verdict.misses if m.seat in unmarked], names, words)
        if remarks.left:
            gone = words.join([names[seat] for seat in remarks.left[:_MOST_NAMED]])
            lines.append(words("meow.verdict.left", names=gone, count=len(remarks.left)))
        if remarks.teaches:
            lines.append(swaps_line(verdict, words))
        if seats := ranking(view, hidden)[:_MOST_NAMED]:
            scores = " · ".join(
                marked(f"{names[seat]} {view.scores[seat]}", seat in view.last, words)
                for seat in seats
            )
            lines.append(words("meow.verdict.score", scores=scores))
        draw = pictures.verdict if remarks.teaches else pictures.verdict_strip
        picture = partial(draw, view, picture_names(session.table, words), words, hidden)
        row = [describe_button(session, words), *self._offer_buttons(session, words)]
        return Post("\n".join(lines), picture, [row])

    def _card(self, session: MeowSession, words: Words) -> Post:
        view = session.view()
        rows: list[Sequence[Control]] = [[describe_button(session, words)]]
        lines = [card_line(view, words)]
        if self._referee.by_chat(session):
            # A second typed answer gets no reply, where a second press is told why.
            lines.append(words("meow.one_try"))
        else:
            rows[:0] = answer_rows(
                view,
                words,
                lambda word: control(MeowAction.ANSWER, session, f"{session.turn}:{word}"),
            )
        names, hidden = picture_names(session.table, words), _bystanders(session)
        picture = partial(pictures.card, view, names, words, hidden)
        return Post("\n".join(lines), picture, rows)

    def _countdown(self, session: MeowSession, words: Words) -> Post:
        table, view = session.table, session.view()
        options = RaceOptions.of(table.options)
        how = "chat" if self._referee.by_chat(session) else "buttons"
        when = "under_way" if view.task else "first_card"
        lines = [
            f"## {self._game.title(words)}",
            words(f"meow.countdown.{view.variant}"),
            f"{words(f'meow.countdown.{how}')} {words(f'meow.countdown.{options.table}')}",
            words(f"meow.countdown.{when}", count=race_flow.pause_before_card(session)),
            *([words("meow.countdown.lesson")] if len(table.present) < 2 else []),
            *self._notices(session, words),
            f"-# {layout_in_words(view.layout, words)}",
            "-# " + " · ".join(self._game.lobby_facts(table, words)),
        ]
        now = Button(control(MeowAction.NOW, session), words("meow.countdown.now"), "⏩")
        row = [*self._offer_buttons(session, words), *([] if view.task else [now])]
        row.append(self._game.lesson_button(words))
        return self._with_layout(session, words, lines, row)

    def _back(self, session: MeowSession, words: Words) -> Post:
        lines = [words("meow.back", count=race_flow.AFTER_INTERRUPTION)]
        return self._with_layout(session, words, [*lines, *self._notices(session, words)], [])

    def _pause(self, session: MeowSession, words: Words) -> Board:
        table = session.table
        go_on = Button(
            control(MeowAction.RESUME, session), words("meow.go_on"), "▶️", ButtonStyle.primary
        )
        line, calls = words("meow.paused"), tuple[int, ...]()
        other = Button(control(TableAction.STOP, session), words("turns.end_game"), "🛑")
        key = f"paused/{table.step}/"
        if table.paused == LAST_PERSON and (last := table.players[table.present[0]].person):
            calls, mention = (last.id,), f"<@{last.id}>"
            line = words("meow.last_person_no_card", mention=mention)
            other = Button(control(MeowAction.WIN, session), words("turns.end_game"), "🛑")
            if session.view().scores[table.present[0]]:
                line = words("meow.last_person", mention=mention)
                other = Button(control(MeowAction.WIN, session), words("turns.take_win"), "🏆")
        elif table.paused == race_flow.LESSON:
            # In the countdown's place, so that the lesson is not buried.
            line, key = words("meow.waits_for_lesson"), key if session.turn else "countdown/"
        post = self._with_layout(session, words, [line], [go_on, other])
        return Board(post, key, self._game.reactions, calls, keep_previous=True, silent=True)

    def _with_layout(
        self, session: MeowSession, words: Words, lines: list[str], row: list[Button]
    ) -> Post:
        names = picture_names(session.table, words)
        picture = partial(pictures.intro, session.view(), names, words)
        return Post("\n".join(lines), picture, [[*row, describe_button(session, words)]])

    def _notices(self, session: MeowSession, words: Words) -> list[str]:
        table, can_read = session.table, self._referee.can_read
        if not can_read and RaceOptions.of(table.options).answers == "chat":
            return [words("meow.no_message_content")]
        if self._offer_buttons(session, words):
            return [words("meow.slow_mode", wait=words.duration(RaceNotes.of(table).slow_mode))]
        return []

    def _offer_buttons(self, session: MeowSession, words: Words) -> list[Button]:
        if not RaceNotes.of(session.table).slow_mode or not self._referee.by_chat(session):
            return []
        label = words("meow.use_buttons")
        return [Button(control(MeowAction.BUTTONS, session), label, "🔘", ButtonStyle.primary)]


def _bystanders(session: MeowSession) -> set[Seat]:
    return {seat for seat, player in enumerate(session.table.players) if player.bystander}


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
