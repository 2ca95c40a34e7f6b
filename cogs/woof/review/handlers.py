"""The review's buttons, and its work in the search pool.

A button carries its game and turn. The search always gives the same answer, so a review that is no
longer in memory is simply worked out again.
"""

import asyncio
from contextlib import AbstractContextManager
from math import ceil

from cachetools import LRUCache

from cogs.chat.posts import Button, Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.chat.shares import Admissions
from cogs.woof.actions import WoofAction, WoofSession, WoofTables
from cogs.woof.hand import draw_or_pass
from cogs.woof.picker import Question
from cogs.woof.review.analysis import Analysis
from cogs.woof.review.pages import ANSWER, DRAW, PAGE, Pages, progress, turn_control
from games.rules import Seat
from games.woof import Move, review
from games.woof.review import Judgement
from sessions.computers import Computers
from sessions.errors import Refused

#: People whom the pool works for at once. They take turns, so more would only be a long wait.
MOST_AT_ONCE = 6
_KEPT = 32
#: Progress is shown this often at most, and never after fewer moves than this.
_STAGES, _LEAST_STAGE = 8, 4


class Reviews:
    def __init__(self, tables: WoofTables, computers: Computers) -> None:
        self._tables = tables
        self._computers = computers
        self._kept: LRUCache[tuple[int, Seat], Analysis] = LRUCache(_KEPT)
        self._admissions = Admissions("woof.review.under_way", "woof.review.busy")

    @action(WoofAction.REVIEW)
    async def overview(self, press: Press) -> None:
        if pages := await self._pages(press, WoofAction.REVIEW):
            await press.update(pages.overview())

    @action(WoofAction.REVIEW_STEP)
    async def step(self, press: Press) -> None:
        press.page = int(press.values[0]) if press.values else press.page
        if pages := await self._pages(press, WoofAction.REVIEW_STEP):
            known = press.page in pages.analysis.after
            await press.update(pages.step(press.page) if known else pages.overview())

    @action(WoofAction.REVIEW_TRY)
    async def try_again(self, press: Press) -> None:
        if pages := await self._pages(press, WoofAction.REVIEW_TRY):
            turn = pages.analysis.turns.get(press.page)
            # A later release may judge the turn differently.
            if turn is None or not turn.is_mistake:
                await press.update(pages.overview())
            else:
                await press.update(await self._try(press, pages, turn))

    async def _try(self, press: Press, pages: Pages, turn: Judgement) -> Post:
        if not press.choice:
            return pages.task(turn)
        if press.choice.startswith(PAGE):
            return pages.task(turn, page=int(press.choice.removeprefix(PAGE)))
        if press.choice == ANSWER:
            return pages.answer(turn)
        chosen: Move | Question = (
            draw_or_pass(turn.view)
            if press.choice == DRAW
            else pages.picker(turn).resolve(press.choice)
        )
        if isinstance(chosen, Question):
            return pages.task(turn, chosen)
        if chosen in (turn.move, turn.best):
            chance = turn.chance if chosen == turn.move else turn.best_chance
            return pages.answer(turn, (chosen, chance))
        try:
            with self._place():
                tried = await self._computers.search_behind(review.judge_try, turn, chosen)
        except Refused as refusal:
            # On the task itself, which may just have taken the place of the progress bar.
            return pages.task(turn, note=press.words.say(refusal.reason))
        if tried is None:
            return pages.task(turn, note=press.words("woof.review.busy"))
        return pages.answer(turn, (chosen, tried.chance))

    async def _pages(self, press: Press, pressed: WoofAction) -> Pages | None:
        """None if the work was broken off, which the presser has then been told."""
        words = press.words
        session, seat = await self._own_game(press)
        analysis = self._kept.get((session.id, seat))
        if analysis and analysis.is_done:
            return Pages(session, analysis, words)
        with self._place():
            if analysis is None:
                history = await self._tables.store.history(session)
                analysis = await asyncio.to_thread(Analysis.begin, session, seat, *history)
                self._kept[session.id, seat] = analysis
            await self._judge(press, analysis)
        if not analysis.is_done:
            again = turn_control(pressed, session, press.page)
            row = [Button(again, words("woof.review.retry"), "🔄")]
            await press.update(Post(words("woof.review.busy"), rows=[row]))
            return None
        # Somebody may have asked to be forgotten meanwhile.
        session, _ = await self._own_game(press)
        return Pages(session, analysis, words)

    async def _own_game(self, press: Press) -> tuple[WoofSession, Seat]:
        session = await self._tables.find(press)
        seat = session.table.seat_of(press.person.id)
        if seat is None:
            raise Refused("woof.review.outsider")
        if session.table.status != "finished":
            raise Refused("woof.review.still_open")
        return session, seat

    def _place(self) -> AbstractContextManager[None]:
        return self._admissions.admit(0 if self._computers.is_full else MOST_AT_ONCE)

    async def _judge(self, press: Press, analysis: Analysis) -> None:
        """One job for each move, so that live games get in between. Stops if one is not served."""
        jobs, judged = analysis.plan.jobs, analysis.judged
        stage = max(_LEAST_STAGE, ceil(len(jobs) / _STAGES))
        for count, job in enumerate(jobs[len(judged) :]):
            if count % stage == 0:
                await press.update(progress(len(judged), len(jobs), press.words))
            judgement = await self._computers.search_behind(review.judge, job)
            if judgement is None:
                return
            judged.append(judgement)
