"""Three private cards with no clock, on the real rules. Its buttons carry all of its state."""

from functools import partial

from cachetools import LRUCache
from discord import ButtonStyle, Message

from cogs.chat.posts import Action, Button, Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.meow import race_flow
from cogs.meow.actions import MeowAction, MeowSession, MeowTables
from cogs.meow.card_text import answer_rows, card_line, swaps_line
from cogs.meow.referee import Referee
from cogs.tables.controls import (
    LAST_PAGE,
    LESSON,
)
from cogs.tables.guide import step_button
from cogs.tables.next_steps import next_step_buttons
from cogs.tables.seats import practice_names
from games import meow
from games.meow import DEALER
from games.meow.matching import read
from games.meow.model import Answer, Deal, Setup, State, TimeUp, Word
from games.meow.phrases import word_phrase
from rendering import meow as pictures

CARDS = 3
#: Gives three different tasks, none of which is the first page's example.
_SEED = 11


def _dealt(number: int, won: int = 0) -> State:
    """The lesson's game, with this card open and so many of the earlier ones won."""
    state = meow.start(Setup(cards=CARDS, seated=True), 1, _SEED)
    for earlier in range(number):
        if state.task and earlier <= won:
            right = meow.solve(state.layout, state.task).answer
            state, _events = meow.apply(state, 0, Answer((right,)))
        elif state.task:
            state, _events = meow.apply(state, DEALER, TimeUp())
        state, _events = meow.apply(state, DEALER, Deal())
    return state


def _progress(press: Press) -> tuple[int, int]:
    """The card's number and the score: the units and the tens of a button's page."""
    won, number = divmod(press.page, 10)
    return number or 1, won


_next = partial(step_button, "meow", MeowAction.LESSON_CARD)


class Lesson:
    def __init__(self, tables: MeowTables, referee: Referee) -> None:
        self._tables = tables
        self._referee = referee
        #: By channel and user: the press that showed their open card, whose token can judge it.
        self._open: LRUCache[tuple[int, int], Press] = LRUCache(256)

    @action(LESSON)
    async def begin(self, press: Press) -> None:
        words = press.words
        if race := await self._race(press):
            async with self._tables.change(race.id) as session:
                if not self._referee.newly_heard(session) - {press.person.id}:
                    race_flow.wait_for_lesson(session, press.person.id)
            await self._tables.publisher.publish(race.id, press)
        picture = partial(pictures.intro, meow.view(_dealt(0)), [], words)
        button = _next(1, words("meow.lesson.try"))
        await press.tell(Post(words("meow.lesson.intro"), picture, [[button]]))

    @action(MeowAction.LESSON_CARD)
    async def show_card(self, press: Press) -> None:
        words, (number, won) = press.words, _progress(press)
        view = meow.view(_dealt(number, won))
        assert view.task is not None
        solution = meow.solve(view.layout, view.task)
        tip = words(
            f"meow.lesson.tip_{number}",
            side=words(f"meow.side.{solution.direction}"),
            say=words(f"meow.question.{solution.say}"),
        )
        shown = partial(Action, "meow", MeowAction.LESSON_ANSWER, 0, 0, page=10 * won + number)
        picture = partial(pictures.card, view, practice_names(press.person, words)[:1], words)
        rows = answer_rows(view, words, shown)
        await press.replace(Post(f"{card_line(view, words)}\n{tip}", picture, rows))
        self._open[press.channel_id, press.person.id] = press

    @action(MeowAction.LESSON_ANSWER)
    async def judge(self, press: Press) -> None:
        known = _dealt(0).layout.words
        await self._judge(press, tuple(word for word in known if word == press.argument))

    async def hear(self, message: Message) -> None:
        """A typed answer does what its button does."""
        press = self._open.get((message.channel.id, message.author.id))
        if (
            press
            and press.can_rewrite
            and (said := read(message.content, _dealt(0).layout.objects))
        ):
            await self._judge(press, said)

    async def _judge(self, press: Press, said: tuple[Word, ...]) -> None:
        self._open.pop((press.channel_id, press.person.id), None)
        words, (number, won) = press.words, _progress(press)
        state, _ = meow.apply(_dealt(number), 0, Answer(said))
        verdict = state.verdict
        assert verdict is not None
        key = "meow.lesson.wrong" if verdict.winner is None else "meow.lesson.right"
        lines = [words(key, answer=word_phrase(verdict.answer)), swaps_line(verdict, words)]
        won += verdict.winner is not None
        row = [_next(10 * won + number + 1, words("meow.lesson.next"))]
        if state.ending:
            lines.append(words("meow.lesson.done"))
            row = await self._next_steps(press)
        picture = partial(pictures.worked_example, state.layout, verdict.task, words)
        await press.replace(Post("\n".join(lines), picture, [row]))

    async def _race(self, press: Press) -> MeowSession | None:
        """One's own race here or in a thread of this channel, or else whichever is here."""
        own = await self._tables.store.open_for_person(press.person.id, press.guild_id)
        races = {race.table.channel_id: race.table for race in own if race.table.kind == "meow"}
        threads = [place for place, table in races.items() if table.parent_id == press.channel_id]
        place = press.channel_id if press.channel_id in races or not threads else max(threads)
        return await self._tables.open_in(place)

    async def _next_steps(self, press: Press) -> list[Button]:
        race, words = await self._race(press), press.words
        row = await next_step_buttons("meow", self._tables.store, press)
        if race is None:
            quick = Action("meow", MeowAction.QUICK, page=LAST_PAGE)
            return [Button(quick, words("meow.quick"), "⚡", ButtonStyle.success), *row]
        table, person = race.table, press.person.id
        own = table.host_id == person or table.seat_of(person) in table.present
        if table.paused != race_flow.LESSON or not own:
            return row
        resume = Action("meow", MeowAction.RESUME, race.id, table.step)
        return [Button(resume, words("meow.lesson.to_the_race"), "▶️", ButtonStyle.success)]
