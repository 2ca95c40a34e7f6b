"""Five set positions, in private, on the real rules. Its buttons carry all of its state."""

from functools import partial
from typing import NamedTuple

from discord import ButtonStyle

from cogs.chat.posts import Action, Button, Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.chat.text import plain
from cogs.tables.controls import (
    LESSON,
)
from cogs.tables.guide import step_button
from cogs.tables.next_steps import next_step_buttons
from cogs.tables.seats import practice_names
from cogs.woof.actions import WoofAction
from cogs.woof.picker import Picker, Question
from games import woof
from games.rules import IllegalMove
from games.woof import Draw, Move, Play, State
from games.woof.cards import Card
from games.woof.narration import tell
from games.woof.players.rated_moves import options
from games.woof.targets import card_name
from rendering import woof as pictures
from rendering.names import spoken_names
from sessions.store import Store

_DRAW = "draw"
#: The third scene draws the card that the fourth plays.
_DECK = ("walkies", *["labrador"] * 19)


class Scene(NamedTuple):
    """Each week is its top dogs from Monday on, with `-` for an empty day."""

    own: str
    rival: str
    hand: tuple[Card, ...]

    @property
    def state(self) -> State:
        weeks = [[[] if dog == "-" else [dog] for dog in week.split()] for week in self[:2]]
        return woof.position(weeks, [self.hand, ["labrador", "collie"]], deck=_DECK)


SCENES = (
    Scene("poodle - - - - - -", "- - chihuahua - - - -", ("great_dane", "labrador")),
    Scene(
        "poodle - great_dane - collie - -",
        "great_dane - chihuahua dachshund - - labrador",
        ("german_shepherd",),
    ),
    Scene(
        "poodle - great_dane - collie - staffie",
        "german_shepherd - chihuahua dachshund - collie labrador",
        ("westie", "staffie"),
    ),
    Scene(
        "poodle - great_dane - collie - staffie",
        "german_shepherd poodle chihuahua dachshund - collie labrador",
        ("westie", "staffie", "walkies"),
    ),
    Scene(
        "poodle chihuahua great_dane - collie - staffie",
        "german_shepherd poodle mixed_breed dachshund - collie labrador",
        ("westie", "staffie", "labrador"),
    ),
)


_go_to = partial(step_button, "woof", WoofAction.LESSON_PICK)


class Lesson:
    def __init__(self, store: Store) -> None:
        """With the `store`, the last page leads to whatever game is open."""
        self._store = store

    @action(LESSON)
    async def begin(self, press: Press) -> None:
        words = press.words
        button = _go_to(0, words("woof.lesson.try"))
        picture = partial(pictures.guide, words, numbered=False)
        await press.tell(Post(words("woof.lesson.intro"), picture, [[button]]))

    @action(WoofAction.LESSON_PICK)
    async def pick(self, press: Press) -> None:
        words, number = press.words, press.page
        state, names = SCENES[number].state, practice_names(press.person, words)
        here = partial(Action, "woof", WoofAction.LESSON_PICK, 0, 0, page=number)
        picker = Picker(woof.view(state, 0), spoken_names(names, words), words, here)
        task = words(f"woof.lesson.task_{number + 1}")
        next_up = _chosen(picker, press.choice)
        if next_up is None:
            draw = Button(here(_DRAW), words("woof.draw"), "🃏", ButtonStyle.success)
            picture = partial(pictures.hand, picker.view, words, 0, names)
            await press.replace(Post(task, picture, picker.card_rows() or [[draw]]))
            return
        if isinstance(next_up, Question):
            picture = partial(pictures.board, woof.view(state), names, words)
            await press.replace(Post(f"{task}\n{next_up.text}", picture, next_up.rows))
            return
        after, events = woof.apply(state, 0, next_up)
        lines = [words.say(tell(event, list(map(plain, picker.names)))) for event in events]
        picture = partial(pictures.board, woof.view(after), names, words)
        if drawn := (own := woof.view(after, 0)).drawn:
            lines = [words("woof.hand.drew", card=card_name(drawn))]
            picture = partial(pictures.drawn_card, own, drawn, names, words)
        if not _is_best(state, next_up):
            lines.append(words("woof.lesson.not_best"))
            row = [_go_to(number, words("guide.again"))]
        else:
            lines.append(words(f"woof.lesson.done_{number + 1}"))
            row = [_go_to(number + 1, words("guide.next"))]
            if number + 1 == len(SCENES):
                row = await next_step_buttons("woof", self._store, press)
        await press.replace(Post("\n".join(lines), picture, [row]))


def _chosen(picker: Picker, choice: str) -> Draw | Play | Question | None:
    """None leads to the hand. So does a control from a release whose scenes were different."""
    if choice == _DRAW:
        return Draw()
    try:
        return picker.resolve(choice) if choice else None
    except IllegalMove:
        return None


def _is_best(state: State, move: Move) -> bool:
    worth = {each.move: (each.wins, each.gain) for each in options(woof.view(state, 0))}
    return worth[move] == max(worth.values())
