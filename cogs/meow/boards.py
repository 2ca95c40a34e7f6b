"""What a race posts: the countdown, a card, a verdict, a pause."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from cogs.chat.budget import Priority
from cogs.chat.posts import Board, Button, Control, Post
from cogs.meow import race_flow
from cogs.meow.actions import MeowAction, MeowSession
from cogs.meow.card_text import answer_rows, card_line, partner_lines
from cogs.meow.entrants import bystanders
from cogs.meow.notes import RaceNotes
from cogs.meow.options import RaceOptions, wording
from cogs.meow.referee import Referee
from cogs.meow.verdicts import verdict_post
from cogs.tables.controls import (
    TableAction,
    control,
    describe_button,
)
from cogs.tables.declaration import Declaration
from cogs.tables.seats import picture_names
from games.meow import Move, State
from games.meow.model import View
from language import Words
from rendering import meow as pictures
from rendering.meow.spoken import goal
from sessions.turns import LAST_PERSON

#: How the key of a pause's board begins.
PAUSED = "paused/"


def _counting_down(moment: float) -> str:
    return f"<t:{round(moment)}:R>"


def _next_card(session: MeowSession) -> str:
    pause = race_flow.pause_before_card(session)
    return _counting_down(session.table.deadlines.get(race_flow.DEAL) or session.now + pause)


class Boards:
    def __init__(self, game: Declaration[State, Move, View], referee: Referee) -> None:
        self._game = game
        self._referee = referee

    def playing(self, session: MeowSession, words: Words) -> Board:
        reply_to = None
        if session.view().task:
            again = "again/" if RaceNotes.of(session.table).shown_again == session.turn else ""
            post, key = self._card(session, words), f"card/{session.turn}/{again}"
        elif session.table.paused:
            return self._pause(session, words)
        elif race_flow.is_interrupted(session) and session.turn:
            post, key = self._back(session, words), f"back/{session.table.step}/"
        elif not session.turn:
            # After a pause it comes anew, below whatever was said meanwhile.
            key = "again/" if race_flow.is_interrupted(session) else "countdown/"
            return Board(self._countdown(session, words), key, priority=Priority.RACE)
        else:
            row = [describe_button(session, words), *self._offer_buttons(session, words)]
            post = replace(verdict_post(session, words), rows=[row])
            key, reply_to = f"verdict/{session.turn}/", RaceNotes.of(session.table).reply_to or None
        board = Board(post, key, priority=Priority.RACE, reply_to=reply_to, keep_previous=True)
        if key.startswith("card") and session.shown.key in ("countdown/", "again/"):
            return replace(board, previous_becomes=self._countdown(session, words))
        return board

    def _card(self, session: MeowSession, words: Words) -> Post:
        view = session.view()
        how = Button(control(MeowAction.HOW, session), words("meow.how.button"), "❔")
        rows: list[Sequence[Control]] = [[how, describe_button(session, words)]]
        facts = [words("meow.closes", when=_counting_down(self._referee.time_up_at(session)))]
        if self._referee.by_chat(session):
            # A second typed answer gets no reply, where a second press is told why.
            facts.append(words("meow.one_try"))
        else:
            rows[:0] = answer_rows(
                view,
                words,
                lambda word: control(MeowAction.ANSWER, session, f"{session.turn}:{word}"),
            )
        small_print = "-# " + " · ".join(filter(None, [*facts, goal(view, words)]))
        lines = [card_line(view, words), *partner_lines(view.layout, words), small_print]
        if view.party:
            lines.append(self._referee.answered_line(session) or words("meow.party.secret"))
        names, hidden = picture_names(session.table, words), bystanders(session.table)
        picture = partial(pictures.card, view, names, words, hidden)
        return Post("\n".join(lines), picture, rows)

    def _ready(self, session: MeowSession, words: Words) -> Post:
        """Short enough to be read in ten seconds."""
        view = session.view()
        how = "chat" if self._referee.by_chat(session) else "buttons"
        answering = words("meow.party.ready" if view.party else f"meow.ready.{how}")
        lines = [
            self._heading(view, words),
            words(f"meow.ready.{view.variant}"),
            f"{answering} {goal(view, words)}." if view.target else answering,
            words("meow.ready.waits"),
            *self._notices(session, words),
        ]
        go = control(MeowAction.NOW, session)
        ready = Button(go, words("meow.ready.button"), "✅", ButtonStyle.success)
        row = [ready, *self._offer_buttons(session, words), self._game.lesson_button(words)]
        return self._with_layout(session, words, lines, row)

    def _countdown(self, session: MeowSession, words: Words) -> Post:
        if race_flow.waits_for_ready(session):
            return self._ready(session, words)
        table, view = session.table, session.view()
        options = RaceOptions.of(table.options)
        how = "chat" if self._referee.by_chat(session) else "buttons"
        when = words("meow.countdown.first_card", when=_next_card(session))
        if view.task:
            # The first card's clock is running, so there is nothing new to read above it.
            told = [words(wording(table.options, "countdown.under_way"))]
        elif view.party:
            # The picture has the rules.
            told = [words("meow.party.ready"), when]
        else:
            told = [
                words(f"meow.ready.{view.variant}"),
                f"{words(f'meow.ready.{how}')} {words(f'meow.countdown.{options.table}')}",
                when,
                "-# " + " · ".join(self._game.lobby_facts(table, words)),
            ]
        lines = [self._heading(view, words), *told, *self._notices(session, words)]
        now = Button(control(MeowAction.NOW, session), words("meow.countdown.now"), "⏩")
        row = [*self._offer_buttons(session, words), *([] if view.task or table.round else [now])]
        row.append(self._game.lesson_button(words))
        return self._with_layout(session, words, lines, row)

    def _heading(self, view: View, words: Words) -> str:
        title = self._game.title(words)
        return f"## {words('meow.party.title', game=title) if view.party else title}"

    def _back(self, session: MeowSession, words: Words) -> Post:
        lines = [words(wording(session.table.options, "back"), when=_next_card(session))]
        return self._with_layout(session, words, [*lines, *self._notices(session, words)], [])

    def _pause(self, session: MeowSession, words: Words) -> Board:
        table = session.table
        go_on = Button(
            control(MeowAction.RESUME, session), words("meow.go_on"), "▶️", ButtonStyle.primary
        )
        line, calls = words("meow.paused"), tuple[int, ...]()
        other = Button(control(TableAction.STOP, session), words("turns.end_game"), "🛑")
        key = f"{PAUSED}{table.step}/"
        if table.paused == LAST_PERSON and (last := table.players[table.present[0]].person):
            calls, mention = (last.id,), f"<@{last.id}>"
            line = words("meow.last_person_no_card", mention=mention)
            other = Button(control(MeowAction.WIN, session), words("turns.end_game"), "🛑")
            if session.view().scores[table.present[0]]:
                line = words("meow.last_person", mention=mention)
                other = Button(control(MeowAction.WIN, session), words("turns.take_win"), "🏆")
        elif table.paused == race_flow.LESSON:
            # In the countdown's place, so that the lesson is not buried.
            line, key = (
                words(wording(table.options, "waits_for_lesson")),
                key if session.turn else "countdown/",
            )
        row, is_urgent = [go_on, other], table.round is not None
        if is_urgent:
            # The round's time is running, and its players cannot stop it.
            row, calls = [go_on], tuple(race_flow.racers(table))
            line += "\n" + " ".join(f"<@{each}>" for each in calls)
        post = self._with_layout(session, words, [line], row)
        reactions = self._game.reactions
        return Board(post, key, reactions, calls, keep_previous=True, silent=not is_urgent)

    def _with_layout(
        self, session: MeowSession, words: Words, lines: list[str], row: list[Button]
    ) -> Post:
        # Only the first card is sure not to be the example.
        draw = pictures.bare_table if session.turn else pictures.opening
        picture = partial(draw, session.view().layout, words)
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
