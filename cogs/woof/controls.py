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
from language import Words
from rendering.woof import hand_pages

#: The argument of the button that clears a plan.
CLEAR = "clear"


def hand_button(session: WoofSession, words: Words) -> Button:
    return Button(
        control(WoofAction.HAND, session), words("woof.my_hand"), "✋", ButtonStyle.primary
    )


def draw_button(session: WoofSession, words: Words) -> Button:
    label = words("woof.draw" if choices.can_draw(session.view()) else "woof.pass")
    return Button(control(WoofAction.DRAW, session), label, "🃏", ButtonStyle.success)


def plan_button(session: WoofSession, words: Words, key: str = "woof.plan.button") -> Button:
    return Button(control(WoofAction.PLAN, session), words(key), "⏭️")


def clear_button(session: WoofSession, words: Words) -> Button:
    return Button(control(WoofAction.PLAN, session, CLEAR), words("woof.plan.clear"), "✖️")


def last_turn_warning(session: WoofSession, words: Words) -> list[str]:
    """A draw takes one press, so the board itself says when that would end the game."""
    view = session.view()
    last_pass = not choices.can_draw(view) and view.passes + 1 == len(view.playing)
    if view.outcome or (view.turns_left > 1 and not last_pass):
        return []
    if choices.nobody_can_win(view):
        return [words("woof.last_turn_nobody")]
    names = message_names(session.table, words)
    ahead = [names[seat] for seat in choices.winners(view, view.totals)]
    return [words("woof.last_turn", names=words.join(ahead), count=len(ahead))]


def page_buttons(view: View, page: int, words: Words, to: Callable[[int], Action]) -> list[Button]:
    """To the other pages of a hand's picture."""
    others = (other for other in range(hand_pages(view)) if other != page)
    return [Button(to(other), words("woof.hand.page", page=other + 1)) for other in others]
