"""A player's private side of Woof Days: the hand, playing from it, and a hint."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from cogs.chat.posts import Button, Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.tables.controls import control
from cogs.tables.inbox import naming_its_game
from cogs.tables.seats import label_names, message_names, news_names, session_names
from cogs.turns.boards import hint_buttons, playing_status, waits_for
from cogs.turns.declaration import HINT
from cogs.woof.actions import WoofAction, WoofMoves, WoofSession, WoofTables
from cogs.woof.controls import (
    clear_button,
    draw_button,
    hand_button,
    last_turn_warning,
    page_buttons,
    plan_button,
)
from cogs.woof.picker import Picker, Question
from cogs.woof.plan_text import missed_lines, plan_lines, plan_of, unread_lines
from cogs.woof.private_message import PrivateMessages
from games.rules import IllegalMove, Phrase, Seat
from games.woof import Draw, Move, Pass, Play, View, choices, hints, plans
from games.woof.narration import since_last_move, tell, tell_move
from games.woof.players import normal
from games.woof.targets import card_name, card_rule
from games.woof.typed_plays import play_code
from language import Words
from rendering import woof as pictures
from sessions import turns
from sessions.errors import NoSuchGame, NotSaved, Refused, Stale


def draw_or_pass(view: View) -> Move:
    return Draw() if choices.can_draw(view) else Pass()


def _quick_hint(view: View, seed: int) -> tuple[Move, Phrase]:
    (move,) = normal(view, seed)
    return move, hints.reason(view, move)


def _may_plan(session: WoofSession, seat: Seat) -> bool:
    waits = session.to_move and seat not in session.to_move
    own = session.table.players[seat].level is None
    return bool(waits and own and seat in session.view().playing)


class Hand:
    def __init__(self, tables: WoofTables, moves: WoofMoves) -> None:
        self._tables = tables
        self._moves = moves
        self.messages = PrivateMessages()

    def picker(self, session: WoofSession, seat: Seat, words: Words) -> Picker:
        names = label_names(session.table, words)
        return Picker(session.view(seat), names, words, partial(control, WoofAction.PICK, session))

    @action(WoofAction.HAND)
    async def show(self, press: Press) -> None:
        session = await self._tables.find(press)
        session.require_playing()
        seat = session.seat_of(press.person.id)
        post = self._post(session, seat, press.words, int(press.argument or 0))
        await self.messages.show(press, session, post)

    async def show_with(
        self, press: Press, session: WoofSession, seat: Seat, note: str = "", *, anew: bool = False
    ) -> None:
        post = self._post(session, seat, press.words)
        post = replace(post, text=f"{note}\n{post.text}".strip())
        await self.messages.show(press, session, post, anew=anew)

    @asynccontextmanager
    async def explaining(self, press: Press) -> AsyncIterator[None]:
        """A player reads a refusal in their one private message, with the way on."""
        try:
            yield
        except (NoSuchGame, NotSaved):
            raise
        except (Refused, IllegalMove) as refusal:
            if not press.game_id or press.interaction is None:
                raise
            session, words = await self._tables.load(press.game_id), press.words
            seat, reason = session.table.seat_of(press.person.id), words.say(refusal.reason)
            if seat is None or session.table.status != "playing":
                raise
            if isinstance(refusal, Stale):
                await self.show_with(press, session, seat, reason)
                # They may have pressed it because the board fell behind.
                await self._tables.publisher.publish(session.id)
                return
            row = [hand_button(session, words), *self.plan_buttons(session, seat, words)]
            await self.messages.show(press, session, Post(reason, rows=[row]))

    @action(WoofAction.PICK)
    async def pick(self, press: Press) -> None:
        async with self.explaining(press):
            session, seat = await self._moves.at_turn(press)
            await self.follow(press, session, seat, press.choice)

    async def follow(
        self,
        press: Press,
        session: WoofSession,
        seat: Seat,
        chosen: str,
        guessed: bool | None = None,
    ) -> None:
        """Make the play that this code names, or ask for what is still missing."""
        words = press.words
        if not chosen:
            await self.show_with(press, session, seat)
            return
        next_up = self.picker(session, seat, words).resolve(chosen, guessed=guessed)
        if isinstance(next_up, Question):
            picture = partial(pictures.board, session.view(), session_names(session, words), words)
            await self.messages.show(press, session, Post(next_up.text, picture, next_up.rows))
            return
        press.step = session.table.step

        def report(session: WoofSession, seat: Seat) -> Post:
            lines = [words("woof.hand.played", card=card_name(next_up.card))]
            # If that was the last card, a plan may have answered it and the draw be made already.
            if drawn := session.view(seat).drawn:
                lines.append(words("woof.hand.drew", card=card_name(drawn)))
            return Post("\n".join(lines))

        await self._move(press, lambda _: next_up, report)

    @action(WoofAction.DRAW)
    async def draw(self, press: Press) -> None:
        def report(session: WoofSession, seat: Seat) -> Post:
            view, words = session.view(seat), press.words
            if view.drawn is None:
                return Post(words("table.done"))
            if session.table.is_open and turns.moves_itself(session):
                # The next board follows at once. A picture would be out of date, and bury it.
                label = self.picker(session, seat, words).card_label(view.drawn)
                rule = words.say(card_rule(view.drawn))
                return Post(f"{words('woof.hand.drew', card=label)} {rule}.")
            names = session_names(session, words)
            picture = partial(pictures.drawn_card, view, view.drawn, names, words)
            return Post(words("woof.hand.drew", card=card_name(view.drawn)), picture)

        async with self.explaining(press):
            await self._move(press, draw_or_pass, report)

    @action(HINT)
    async def hint(self, press: Press) -> None:
        words = press.words
        await self._tables.publisher.keep_handle(press)
        session, view, (move, reason) = await self._moves.think_of_hint(
            press, hints.hint, _quick_hint
        )
        advice = tell_move(view, move, message_names(session.table, words))
        follow = control(WoofAction.DRAW, session)
        if isinstance(move, Play):
            follow = control(WoofAction.PICK, session, play_code(move))
        row = [
            Button(follow, words("turns.follow_hint"), "✅", ButtonStyle.success),
            hand_button(session, words),
        ]
        line = words("turns.advice", advice=advice, reason=reason)
        await self.messages.show(press, session, Post(line, rows=[row]))

    async def _move(
        self,
        press: Press,
        choose: Callable[[View], Move],
        report: Callable[[WoofSession, Seat], Post],
    ) -> None:
        words, missed = press.words, list[str]()

        def note_what_was_missed(session: WoofSession, seat: Seat) -> None:
            if session.table.players[seat].plan:
                missed.extend(unread_lines(session, seat, press))

        def answer(session: WoofSession, seat: Seat) -> Post:
            post, table = report(session, seat), session.table
            slow = table.pace.name == "days" and len(table.present) > 1
            has_cards = session.view().hand_sizes[seat]
            row = self.plan_buttons(session, seat, words) if slow and has_cards else []
            lines = [*missed, post.text]
            if waits_for(session, seat):
                # A plan has answered at once, and the board may be in another channel.
                row, lines = [hand_button(session, words)], [*lines, words("woof.hand.yours_again")]
            post = replace(post, text="\n".join(lines), rows=[row])
            return naming_its_game(post, session, press)

        session = await self._moves.move(
            press, lambda view: [choose(view)], answer, note_what_was_missed
        )
        await self.messages.adopt(press, session)

    def _post(self, session: WoofSession, seat: Seat, words: Words, page: int = 0) -> Post:
        view, plan = session.view(seat), plan_of(session, seat)
        names, movers = message_names(session.table, words), news_names(session.table, words)
        news: list[Phrase] = [tell(event, names, movers) for event in since_last_move(view)]
        lines = [f"-# {words.say(line)}" for line in news]
        if view.drawn and not plan.drawn:
            lines.append(words("woof.hand.drew", card=card_name(view.drawn)))
        lines += missed_lines(session, seat, words)
        page = min(page, pictures.hand_pages(view) - 1)
        pages = page_buttons(view, page, words, partial(control, WoofAction.HAND, session))
        if waits_for(session, seat) and not session.table.paused:
            cards = self.picker(session, seat, words).card_rows(4)
            lines.append(words("woof.hand.choose" if cards else "woof.hand.nothing_fits"))
            lines += last_turn_warning(session, words)
            row = [draw_button(session, words), *hint_buttons(session, words)]
        else:
            cards, row = [], self.plan_buttons(session, seat, words)
            lines += [playing_status(session, words), *plan_lines(session, seat, words)]
        picture = partial(pictures.hand, view, words, page, session_names(session, words))
        return Post("\n".join(lines), picture, [*cards, [*row, *pages]])

    def plan_buttons(self, session: WoofSession, seat: Seat, words: Words) -> list[Button]:
        if not _may_plan(session, seat):
            return []
        if plan_of(session, seat).steps:
            return [plan_button(session, words, "woof.plan.mine"), clear_button(session, words)]
        return [] if plans.is_nearly_over(session.view()) else [plan_button(session, words)]
