"""Three private scenes on the real rules and controls. Its buttons carry all of its state."""

from functools import partial

from cogs.chat.posts import Action, Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.life.actions import LifeAction
from cogs.life.controls import turn_rows
from cogs.life.turn_actions import chosen_moves
from cogs.tables.controls import (
    LESSON,
)
from cogs.tables.guide import play_buttons, step_button
from cogs.tables.seats import practice_names
from games import life
from games.life.interface.narration import story
from games.life.lesson import scenes
from rendering import life as pictures

_go_to = partial(step_button, "life", LifeAction.LESSON_DO)


class Lesson:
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
        if not press.choice:
            view = life.view(state, 0)
            menu, *_ = turn_rows(
                view, words, partial(Action, "life", LifeAction.LESSON_DO, 0, 0, page=number)
            )
            task = words(f"life.lesson.task_{number + 1}")
            await press.replace(Post(task, partial(pictures.board, view, names, words), [menu]))
            return
        events = []
        for move in chosen_moves(life.view(state, 0), press.choice):
            state, happened = life.apply(state, 0, move)
            events += [
                event for event in happened if event.kind not in ("escaped", "stayed", "rolled")
            ]
        lines = [" ".join(words.say(line) for line in story(state.town, events))]
        if achieved(state):
            lines.append(words(f"life.lesson.done_{number + 1}"))
            onward = [_go_to(number + 1, words("guide.next"))]
            row = onward if number + 1 < len(scenes()) else play_buttons("life", words)
        else:
            lines.append(words("life.lesson.not_yet"))
            row = [_go_to(number, words("guide.again"))]
        picture = partial(pictures.board, life.view(state), names, words, {})
        await press.replace(Post("\n".join(lines), picture, [row]))
