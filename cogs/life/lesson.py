"""Seven private scenes on the real rules and controls. Its buttons carry all of its state."""

from functools import partial

from cogs.chat.posts import Action, Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.life.actions import LifeAction
from cogs.life.controls import DELIVERIES, end_buttons, turn_rows
from cogs.life.turn_actions import chosen_moves, paper_lines
from cogs.tables.controls import (
    LESSON,
)
from cogs.tables.guide import step_button
from cogs.tables.next_steps import next_step_buttons
from cogs.tables.seats import practice_names
from games import life
from games.life.interface.control_codes import DELIVER_NEAREST
from games.life.interface.missed_turns import by_turn
from games.life.interface.narration import story
from games.life.interface.parking import parking
from games.life.lesson import scenes
from games.life.model import Event
from rendering import life as pictures
from sessions.store import Store

#: Each scene's number and name, in the order in which they are taught.
_COURSE = {0: "search", 5: "eat", 6: "end", 3: "bark", 4: "deliver", 1: "catch", 2: "bury"}

_go_to = partial(step_button, "life", LifeAction.LESSON_DO)


class Lesson:
    def __init__(self, store: Store) -> None:
        """With the `store`, the last page leads to whatever game is open."""
        self._store = store

    @action(LESSON)
    async def begin(self, press: Press) -> None:
        words = press.words
        button = _go_to(0, words("life.lesson.try"))
        await press.tell(
            Post(words("life.lesson.intro"), partial(pictures.guide, words), [[button]])
        )

    @action(LifeAction.LESSON_DO)
    async def do(self, press: Press) -> None:
        words, number = press.words, press.page
        (state, achieved), names = scenes()[number], practice_names(press.person, words)
        order, name = list(_COURSE), _COURSE[number]
        step = order.index(number) + 1
        if not press.choice:
            view = life.view(state, 0)
            do = partial(Action, "life", LifeAction.LESSON_DO, 0, 0, page=number)
            rows = [*turn_rows(view, words, do), end_buttons(view, words, do)]
            task = words(f"life.lesson.task_{name}")
            lines = [words("life.lesson.step", step=step, steps=len(order), task=task)]
            lines += paper_lines(view, view.dog.mouth, words)
            picture = partial(pictures.board, view, names, words, None)
            await press.replace(Post("\n".join(lines), picture, rows))
            return
        events: list[Event] = []
        code = DELIVER_NEAREST if press.choice == DELIVERIES else press.choice
        moves = list(chosen_moves(life.view(state, 0), code))
        while moves:
            state, happened = life.apply(state, 0, moves.pop(0))
            if state.seat_to_move == 0 and (stop := parking(state)):
                moves = [stop]
            events += [event for event in by_turn(happened)[0] if event.kind != "rolled"]
        lines = [" ".join(words.say(line) for line in story(state.town, events))]
        view = life.view(state, 0)
        lines += paper_lines(view, view.dogs[0].mouth, words)
        if not achieved(state):
            lines.append(words("life.lesson.not_yet"))
            row = [_go_to(number, words("guide.again"))]
        else:
            lines.append(words(f"life.lesson.done_{name}"))
            onward = [_go_to(scene, words("guide.next")) for scene in order[step : step + 1]]
            row = onward or await next_step_buttons("life", self._store, press)
        picture = partial(pictures.board, life.view(state), names, words, {})
        await press.replace(Post("\n".join(lines), picture, [row]))
