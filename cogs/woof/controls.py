"""The buttons and the warning that the board and the hand have in common."""

from collections.abc import Callable

from discord import ButtonStyle

from cogs.chat.posts import Action, Button
from cogs.tables.controls import (
    control,
)
from cogs.tables.seats import message_names
from cogs.woof.actions import WoofAction, WoofSession
from games.woof import View, choices
from games.woof.board import leaders
from language import Words
from rendering.woof import hand_pages


def hand_button(session: WoofSession, words: Words) -> Button:
    return Button(
        control(WoofAction.HAND, session), words("woof.my_hand"), "✋", ButtonStyle.primary
    )


def draw_button(session: WoofSession, words: Words) -> Button:
    label = words("woof.draw" if choices.can_draw(session.view()) else "woof.pass")
    return Button(control(WoofAction.DRAW, session), label, "🃏", ButtonStyle.success)


def queue_button(session: WoofSession, words: Words) -> Button:
    return Button(control(WoofAction.QUEUE, session), words("woof.hand.queue"), "⏭️")


def cannot_win(session: WoofSession) -> list[int]:
    return [seat for seat, player in enumerate(session.table.players) if player.ranks_last]


def last_turn_warning(session: WoofSession, words: Words) -> list[str]:
    """A draw takes one press, so the board itself says when that would end the game."""
    view = session.view()
    last_pass = not choices.can_draw(view) and view.passes + 1 == len(view.playing)
    if view.outcome or (view.turns_left > 1 and not last_pass):
        return []
    names = message_names(session.table, words)
    running = [seat for seat in view.playing if seat not in cannot_win(session)] or view.playing
    ahead = [names[seat] for seat in leaders(view.totals, running)]
    return [words("woof.last_turn", names=words.join(ahead), count=len(ahead))]


def page_buttons(view: View, page: int, words: Words, to: Callable[[int], Action]) -> list[Button]:
    """To the other pages of a hand's picture."""
    others = (other for other in range(hand_pages(view)) if other != page)
    return [Button(to(other), words("woof.hand.page", page=other + 1)) for other in others]
