"""A player's private side of Woof Days: the hand, playing from it, a queued draw, a hint."""

from functools import partial

from discord import ButtonStyle

from cogs.chat.posts import Button, Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.tables.controls import (
    control,
)
from cogs.tables.inbox import naming_its_game
from cogs.tables.seats import label_names, message_names, news_names, session_names
from cogs.turns.boards import hint_buttons, playing_status, waits_for
from cogs.turns.declaration import HINT
from cogs.woof.actions import WoofAction, WoofMoves, WoofSession, WoofTables
from cogs.woof.controls import (
    draw_button,
    hand_button,
    last_turn_warning,
    page_buttons,
    queue_button,
)
from cogs.woof.picker import Picker, Question
from games.rules import Phrase, Seat
from games.woof import Draw, Move, Pass, Play, View, choices, hints
from games.woof.narration import since_last_move, tell, tell_move
from games.woof.players import normal
from games.woof.targets import card_name, card_rule
from games.woof.typed_plays import play_code
from language import Words
from rendering import woof as pictures
from sessions import turns


def draw_or_pass(view: View) -> Move:
    return Draw() if choices.can_draw(view) else Pass()


def _quick_hint(view: View, seed: int) -> tuple[Move, Phrase]:
    (move,) = normal(view, seed)
    return move, hints.reason(view, move)


async def _show(press: Press, session: WoofSession, post: Post) -> None:
    await press.replace(naming_its_game(post, session, press))


class Hand:
    def __init__(self, tables: WoofTables, moves: WoofMoves) -> None:
        self._tables = tables
        self._moves = moves

    def picker(self, session: WoofSession, seat: Seat, words: Words) -> Picker:
        names = label_names(session.table, words)
        return Picker(session.view(seat), names, words, partial(control, WoofAction.PICK, session))

    @action(WoofAction.HAND)
    async def show(self, press: Press) -> None:
        session = await self._tables.find(press)
        session.require_playing()
        seat = session.seat_of(press.person.id)
        post = self._post(session, seat, press.words, int(press.argument or 0))
        await _show(press, session, post)

    @action(WoofAction.PICK)
    async def pick(self, press: Press) -> None:
        session, seat = await self._moves.at_turn(press)
        await self.follow(press, session, seat, press.choice)

    async def follow(
        self, press: Press, session: WoofSession, seat: Seat, chosen: str, *, guessed: bool = False
    ) -> None:
        """Make the play that this code names, or ask for what is still missing."""
        words = press.words
        if not chosen:
            await _show(press, session, self._post(session, seat, words))
            return
        picker = self.picker(session, seat, words)
        next_up = picker.resolve(chosen, guessed=guessed)
        if isinstance(next_up, Question):
            picture = partial(pictures.board, session.view(), session_names(session, words), words)
            await _show(press, session, Post(next_up.text, picture, next_up.rows))
            return
        press.step = session.table.step
        played = words("woof.hand.played", card=card_name(next_up.card))
        done = naming_its_game(played, session, press)
        await self._moves.move(press, lambda _: [next_up], lambda *_: done)

    @action(WoofAction.DRAW)
    async def draw(self, press: Press) -> None:
        def report(session: WoofSession, seat: Seat) -> Post | str:
            view, words = session.view(seat), press.words
            if view.drawn is None:
                return words("table.done")
            if session.table.is_open and turns.moves_itself(session):
                # The next board follows at once. A picture would be out of date, and bury it.
                label = self.picker(session, seat, words).card_label(view.drawn)
                return f"{words('woof.hand.drew', card=label)} {words.say(card_rule(view.drawn))}."
            names = session_names(session, words)
            picture = partial(pictures.drawn_card, view, view.drawn, names, words)
            return Post(words("woof.hand.drew", card=card_name(view.drawn)), picture)

        await self._moves.move(
            press,
            lambda view: [draw_or_pass(view)],
            lambda session, seat: naming_its_game(report(session, seat), session, press),
        )

    @action(WoofAction.QUEUE)
    async def queue_draw(self, press: Press) -> None:
        wanted = press.argument != "off"
        async with self._tables.change(press.game_id) as session:
            turns.queue(session, press.person.id, Draw() if wanted else None)
        seat = session.seat_of(press.person.id)
        line = press.words("woof.hand.queued" if wanted else "woof.hand.unqueued")
        row = self._waiting_buttons(session, seat, press.words)
        await _show(press, session, Post(line, rows=[row]))
        await self._tables.publisher.publish(session.id)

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
        await _show(press, session, Post(line, rows=[row]))

    def _post(self, session: WoofSession, seat: Seat, words: Words, page: int = 0) -> Post:
        view = session.view(seat)
        names, movers = message_names(session.table, words), news_names(session.table, words)
        news: list[Phrase] = [tell(event, names, movers) for event in since_last_move(view)]
        lines = [f"-# {words.say(line)}" for line in news]
        if view.drawn:
            lines.append(words("woof.hand.drew", card=card_name(view.drawn)))
        page = min(page, pictures.hand_pages(view) - 1)
        pages = page_buttons(view, page, words, partial(control, WoofAction.HAND, session))
        if waits_for(session, seat) and not session.table.paused:
            menu = self.picker(session, seat, words).card_menu()
            lines.append(words("woof.hand.choose" if menu else "woof.hand.nothing_fits"))
            lines += last_turn_warning(session, words)
            row = [draw_button(session, words), *hint_buttons(session, words)]
        else:
            menu, row = [], self._waiting_buttons(session, seat, words)
            lines.append(playing_status(session, words))
            if session.table.players[seat].queued:
                lines.append(words("woof.hand.queued"))
        picture = partial(pictures.hand, view, words, page, session_names(session, words))
        return Post("\n".join(lines), picture, [menu, row, pages])

    def _waiting_buttons(self, session: WoofSession, seat: Seat, words: Words) -> list[Button]:
        queue = queue_button(session, words)
        if session.table.players[seat].queued:
            queue = Button(
                control(WoofAction.QUEUE, session, "off"), words("woof.hand.unqueue"), "✖️"
            )
        return [hand_button(session, words), queue]
