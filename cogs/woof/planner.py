"""Making, reading and clearing a plan. Nothing here changes what anybody else is shown."""

import zlib
from functools import partial

import msgspec
from discord import ButtonStyle

from cogs.chat.posts import Action, Button, Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.tables.controls import control
from cogs.tables.inbox import naming_its_game
from cogs.tables.seats import label_names, session_names
from cogs.woof.actions import WoofAction, WoofSession, WoofTables
from cogs.woof.controls import CLEAR, clear_button, hand_button, page_buttons
from cogs.woof.hand import Hand
from cogs.woof.picker import CONFIRMED, Picker, Question
from cogs.woof.plan_text import missed_lines, outcome_lines, plan_lines, plan_of, unread_lines
from games.rules import Seat, phrase
from games.woof import Draw, Play, choices, plans
from games.woof.plans import Plan
from games.woof.typed_plays import plays_for
from language import Words
from rendering import woof as pictures
from sessions import turns
from sessions.errors import Refused, Stale

#: What a plan's next move can be, besides the code of a play.
DRAW = "draw"


def _mark(plan: Plan) -> str:
    """Planning leaves the game's step alone, so its buttons also name the plan that they extend."""
    return f"{zlib.crc32(msgspec.json.encode(plan.steps)):x}"


def adding(session: WoofSession, seat: Seat, chosen: str) -> Action:
    return control(WoofAction.PLAN_PICK, session, f"{_mark(plan_of(session, seat))}/{chosen}")


class Planner:
    def __init__(self, tables: WoofTables, hand: Hand) -> None:
        self._tables = tables
        self._hand = hand

    def picker(self, session: WoofSession, seat: Seat, words: Words) -> Picker:
        """On the weeks as the plan leaves them. Raises `IllegalMove` if it takes no more."""
        view = plans.open_end(session.view(seat), plan_of(session, seat))
        names = label_names(session.table, words)
        return Picker(view, names, words, partial(adding, session, seat), sure="woof.plan.sure")

    @action(WoofAction.PLAN)
    async def open(self, press: Press) -> None:
        async with self._hand.explaining(press):
            if press.argument == CLEAR:
                await self._clear(press)
                return
            session = await self._tables.find(press)
            seat = turns.own_seat(session, press.person.id)
            await self._show(press, session, seat, page=int(press.argument or 0))

    @action(WoofAction.PLAN_PICK)
    async def pick(self, press: Press) -> None:
        async with self._hand.explaining(press):
            session = await self._tables.find(press)
            seat = turns.own_seat(session, press.person.id)
            mark, _, chosen = press.argument.partition("/")
            if (press.step, mark) != (session.table.step, _mark(plan_of(session, seat))):
                await self._show(press, session, seat, press.words("woof.plan.stale"))
            else:
                await self.follow(press, session, seat, next(iter(press.values), chosen))

    @action(WoofAction.QUEUE)
    async def queue_draw(self, press: Press) -> None:
        """The buttons "Draw on my next turn" and "Cancel the draw" that release 1.0.0 posted."""
        async with self._hand.explaining(press):
            if press.argument == "off":
                await self._clear(press)
                return
            session = await self._tables.find(press)
            seat = turns.own_seat(session, press.person.id)
            if press.step != session.table.step or plan_of(session, seat).steps:
                await self._show(press, session, seat, press.words("woof.plan.stale"))
            else:
                await self._add(press, session, seat, Draw())

    async def follow(
        self,
        press: Press,
        session: WoofSession,
        seat: Seat,
        chosen: str,
        guessed: bool | None = None,
    ) -> None:
        """Add the move that this code names, or ask for what is still missing."""
        if not chosen:
            await self._show(press, session, seat)
            return
        picker = self.picker(session, seat, press.words)
        if chosen != DRAW:
            plays = plays_for(picker.view, chosen.partition(CONFIRMED)[0])
            if all(choices.effect(picker.view, play).ends for play in plays):
                raise Refused("woof.plan.never_ends")
        next_up = Draw() if chosen == DRAW else picker.resolve(chosen, guessed=guessed)
        if isinstance(next_up, Question):
            number = len(plan_of(session, seat).steps) + 1
            text = f"{press.words('woof.plan.planning', number=number)}\n{next_up.text}"
            await self._show(press, session, seat, question=next_up._replace(text=text))
        else:
            await self._add(press, session, seat, next_up)

    def outdated_messages(self, session: WoofSession) -> list[tuple[Press, Post]]:
        """For each private message whose plan has moved on: what can rewrite it, and with what."""
        listed_plans, table, rewrites = self._hand.messages.plans, session.table, []
        for key in [key for key in listed_plans if key[0] == session.id]:
            listed = listed_plans[key]
            press, words, seat = listed.press, listed.press.words, table.seat_of(key[1])
            if seat is None or not table.is_open or table.players[seat].level is not None:
                post, listed.to_come = Post(words("woof.plan.over")), 0
            else:
                to_come = len(plan_of(session, seat).steps)
                if table.step <= listed.since or to_come >= listed.to_come:
                    continue
                listed.to_come = to_come
                row = [hand_button(session, words), *self._hand.plan_buttons(session, seat, words)]
                post = Post(
                    "\n".join(outcome_lines(session, seat, listed.steps, words)), rows=[row]
                )
            if not listed.to_come:
                del listed_plans[key]
            if press.has_token:
                rewrites.append((press, naming_its_game(post, session, press)))
        return rewrites

    async def _add(self, press: Press, seen: WoofSession, seat: Seat, move: Draw | Play) -> None:
        view, before = seen.view(seat), plan_of(seen, seat)
        async with self._tables.change(seen.id, seen.table.step) as session:
            # Both taps of a double tap may have got this far.
            if plan_of(session, seat) != before:
                raise Stale
            turns.require_waiting(session, press.person.id)
            session.table.players[seat].plan = plans.write(plans.extended(view, before, move))
        missed = unread_lines(seen, seat, press)
        added = press.words("woof.plan.added_instead" if press.is_command else "woof.plan.added")
        await self._show(press, session, seat, "\n".join([*missed, added]))

    async def _clear(self, press: Press) -> None:
        async with self._tables.change(press.game_id) as session:
            seat = turns.own_seat(session, press.person.id)
            plan = plan_of(session, seat)
            if not plan.steps:
                raise Refused("turns.nothing_planned")
            session.table.players[seat].plan = plans.write(Plan(deal=plan.deal, drawn=plan.drawn))
        # Not the picker, where the second half of a double tap would plan a move.
        await self._hand.show_with(press, session, seat, press.words("woof.plan.cleared"))

    async def _show(
        self,
        press: Press,
        session: WoofSession,
        seat: Seat,
        note: str = "",
        question: Question | None = None,
        page: int = 0,
    ) -> None:
        words, view, plan = press.words, session.view(seat), plan_of(session, seat)
        if seat in session.to_move or choices.why_no_part(view):
            note = note or words.say(choices.why_no_part(view) or phrase("turns.yours_already"))
            await self._hand.show_with(press, session, seat, note)
            return
        then = plans.forecast(view, plan).views[-1]
        page = min(page, pictures.hand_pages(then) - 1)
        question = question or self._next_move(session, seat, words, page)
        missed = missed_lines(session, seat, words)
        lines = [note, *missed, *plan_lines(session, seat, words), question.text]
        names, planned = session_names(session, words), then.hand != view.hand
        picture = partial(pictures.hand, then, words, page, names, planned=planned)
        post = Post("\n".join(filter(None, lines)), picture, question.rows)
        await self._hand.messages.show(press, session, post)

    def _next_move(self, session: WoofSession, seat: Seat, words: Words, page: int) -> Question:
        view, plan = session.view(seat), plan_of(session, seat)
        row = [*([clear_button(session, words)] if plan.steps else []), hand_button(session, words)]
        then = plans.forecast(view, plan).views[-1]
        if closed := plans.why_closed(view, plan):
            return Question(f"-# {words.say(closed)}", [row])
        if not then.hand or plans.is_nearly_over(then):
            key = "woof.plan.nearly_over" if then.hand else "woof.plan.empty_hand"
            return Question(words(key), [row])
        picker = self.picker(session, seat, words)
        if choices.can_draw(then):
            draw = Button(picker.action(DRAW), words("woof.plan.draw"), "🃏", ButtonStyle.success)
            row.insert(0, draw)
        pages = page_buttons(then, page, words, partial(control, WoofAction.PLAN, session))
        text = words("woof.plan.choose_next" if plan.steps else "woof.plan.choose")
        return Question(text, [*picker.card_rows(), row, pages])
