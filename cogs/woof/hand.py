"""A player's private side of Woof Days: the hand, playing from it, a queued draw, a hint."""

from functools import partial
from typing import TYPE_CHECKING

from discord import ButtonStyle

from cogs.common.posts import Button, Post
from cogs.common.press import Press
from cogs.common.router import action
from cogs.common.seats import label_names, message_names
from cogs.woof.picker import Picker, Question
from games.rules import Phrase, Seat
from games.woof import Draw, Move, Pass, Play, View, choices, hints
from games.woof.narration import since_last_move, tell, tell_move
from games.woof.players import normal
from games.woof.targets import card_name
from games.woof.typed_plays import play_code
from language import Words
from rendering import woof as pictures
from sessions import turns
from sessions.session import Session

if TYPE_CHECKING:
    from cogs.woof.cog import Woof


def draw_or_pass(view: View) -> Move:
    return Draw() if choices.can_draw(view) else Pass()


def _quick_hint(view: View, seed: int) -> tuple[Move, Phrase]:
    (move,) = normal(view, seed)
    return move, hints.reason(view, move)


class Hand:
    def __init__(self, cog: "Woof") -> None:
        self._cog = cog

    def picker(self, session: Session, seat: Seat, words: Words) -> Picker:
        names = label_names(session.table, words)
        return Picker(session.view(seat), names, words, partial(self._cog.action, "pick", session))

    @action("hand")
    async def show(self, press: Press) -> None:
        session = await self._cog.find(press)
        session.require_playing()
        seat = session.seat_of(press.person.id)
        await press.replace(self._post(session, seat, press.words, int(press.argument or 0)))

    @action("pick")
    async def pick(self, press: Press) -> None:
        session, seat = await self._cog.at_turn(press)
        await self.follow(press, session, seat, press.choice)

    async def follow(self, press: Press, session: Session, seat: Seat, chosen: str) -> None:
        """Make the play that this code names, or ask for what is still missing."""
        words = press.words
        if not chosen:
            await press.replace(self._post(session, seat, words))
            return
        picker = self.picker(session, seat, words)
        next_up = picker.resolve(chosen)
        if isinstance(next_up, Question):
            picture = partial(
                pictures.board, session.view(), self._cog.names(session, words), words
            )
            await press.replace(Post(next_up.text, picture, next_up.rows))
            return
        press.step = session.table.step
        done = words("woof.hand.played", card=card_name(next_up.card))
        await self._cog.move(press, lambda _: [next_up], lambda *_: done)

    @action("draw")
    async def draw(self, press: Press) -> None:
        before: list[View] = []

        def choose(view: View) -> list[Move]:
            before.append(view)
            return [draw_or_pass(view)]

        def report(session: Session, seat: Seat) -> Post | str:
            old, new = before[0], session.view(seat)
            drawn = [card for card in new.hand if new.hand.count(card) > old.hand.count(card)]
            if new.ties != old.ties or not drawn:
                return press.words("table.done")
            picture = partial(pictures.card, drawn[0], press.words)
            return Post(press.words("woof.hand.drew", card=card_name(drawn[0])), picture)

        await self._cog.move(press, choose, report)

    @action("queue")
    async def queue_draw(self, press: Press) -> None:
        cog, wanted = self._cog, press.argument != "off"
        async with cog.services.tables.change(press.game_id) as session:
            turns.queue(session, press.person.id, Draw() if wanted else None)
        seat = session.seat_of(press.person.id)
        line = press.words("woof.hand.queued" if wanted else "woof.hand.unqueued")
        await press.replace(Post(line, rows=[self._waiting_buttons(session, seat, press.words)]))
        await cog.services.publisher.publish(session.id)

    @action("hint")
    async def hint(self, press: Press) -> None:
        cog, words = self._cog, press.words
        session, view, (move, reason) = await cog.think_of_hint(press, hints.hint, _quick_hint)
        advice = tell_move(view, move, message_names(session.table, words))
        follow = cog.action("draw", session)
        if isinstance(move, Play):
            follow = cog.action("pick", session, play_code(move))
        row = [
            Button(follow, words("turns.follow_hint"), "✅", ButtonStyle.success),
            cog.hand_button(session, words),
        ]
        await press.replace(Post(words("turns.advice", advice=advice, reason=reason), rows=[row]))

    def _post(self, session: Session, seat: Seat, words: Words, page: int = 0) -> Post:
        cog, view = self._cog, session.view(seat)
        names = message_names(session.table, words)
        news: list[Phrase] = [tell(event, names) for event in since_last_move(view)]
        lines = [f"-# {words.say(line)}" for line in news]
        page = min(page, pictures.hand_pages(view) - 1)
        pages = [
            Button(cog.action("hand", session, other), words("woof.hand.page", page=other + 1))
            for other in range(pictures.hand_pages(view))
            if other != page
        ]
        if cog.waits_for(session, seat) and not session.table.paused:
            menu = self.picker(session, seat, words).card_menu()
            lines.append(words("woof.hand.choose" if menu else "woof.hand.nothing_fits"))
            lines += cog.last_turn_warning(session, words)
            row = [cog.draw_button(session, words), *cog.hint_buttons(session, words)]
        else:
            menu, row = [], self._waiting_buttons(session, seat, words)
            lines.append(cog.playing_status(session, words))
            if session.table.players[seat].queued:
                lines.append(words("woof.hand.queued"))
        picture = partial(pictures.hand, view, words, page)
        return Post("\n".join(lines), picture, [menu, row, pages])

    def _waiting_buttons(self, session: Session, seat: Seat, words: Words) -> list[Button]:
        cog = self._cog
        queue = cog.queue_button(session, words)
        if session.table.players[seat].queued:
            queue = Button(cog.action("queue", session, "off"), words("woof.hand.unqueue"), "✖️")
        return [cog.hand_button(session, words), queue]
