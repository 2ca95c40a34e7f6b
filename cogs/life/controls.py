"""The public controls of a turn. They are made from the public view, so they hold no secret.

They take three rows, none of which wraps on a phone: the best choices as buttons, a menu with
every choice, and the buttons that are always there.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from discord import ButtonStyle

from cogs.chat.posts import Action, Button, Choice, Control, in_menus
from cogs.life.actions import LifeAction, LifeSession
from cogs.tables.controls import control, describe_button
from cogs.turns.boards import hint_buttons
from games.life import View
from games.life.breeds import DogId
from games.life.interface import controls
from games.life.interface.control_codes import END, UNDO, action_code, go_code
from games.life.interface.destinations import Destination, destinations, is_exposed, offers_delivery
from games.life.interface.errands import errands, is_stepping
from games.life.interface.menus import (
    car_end_titles,
    destination_titles,
    errand_titles,
    journey_phrase,
    odds_phrase,
    square_titles,
    stop_phrase,
)
from games.life.interface.phrases import action_phrase, car_end_phrase, danger_phrase
from games.life.legal import free_dogs
from language import Words

Rows = list[Sequence[Control]]
Do = Callable[[str], Action]

#: The code of "Deliver a paper", which shows the way before it moves.
DELIVERIES = "deliveries"
#: In pixels on a phone that is 390 wide: a row, the gap between buttons, a button's padding, and
#: the narrowest button.
_ROW, _GAP, _PADDING, _LEAST = 320, 6, 22, 52
_ARROWS = {"left": "⬅️", "up": "⬆️", "down": "⬇️", "right": "➡️"}
_PLACES = {
    "den": "🏠",
    "restaurant": "🍽️",
    "can": "🗑️",
    "newsstand": "📰",
    "fountain": "⛲",
    "lamp": "💦",
    "bone": "🦴",
    "paper": "📰",
    "dog": "💥",
    "hide": "🚪",
}
ACTION_EMOJI = {
    "search": "🗑️",
    "beg": "🍽️",
    "bark": "📰",
    "deliver": "📬",
    "drink": "⛲",
    "mark": "💦",
    "bury": "🦴",
    "attack": "💥",
    "pick_up": "🦷",
    "drop": "⤵️",
}


def board_rows(
    session: LifeSession, words: Words, places: Sequence[Destination] | None, *more: Button
) -> Rows:
    """`places` are the view's destinations, or None if nobody is asked to move.

    The last row has room for one of `more`, with a short label.
    """
    view, do = session.view(), partial(control, LifeAction.DO, session)
    own = Button(control(LifeAction.MY_DOG, session), words("life.my_dog.button"))
    describe = replace(describe_button(session, words), emoji=None)
    last = [describe, *more] if view.drafting else [own, describe, *more]
    if places is None:
        return [last]
    rows = turn_rows(view, words, do, *hint_buttons(session, words), places=places)
    return [*rows, [*end_buttons(view, words, do), *last]]


def turn_rows(
    view: View, words: Words, do: Do, *extra: Button, places: Sequence[Destination] | None = None
) -> Rows:
    """At most two rows. Each of `extra` becomes a menu entry whose value is its action's name.

    `places` are the view's destinations, if the caller has worked them out.
    """
    undo = [Button(do(UNDO), words("life.action.undo"), "↩️")] if view.can_undo else []
    if view.phase != "actions":
        buttons, entries, title = _stops(view, words, do), _choices(view, words), str(view.phase)
    elif not view.points:
        return [[*undo, *extra]]
    else:
        places = destinations(view) if places is None else places
        buttons = _arrows(view, do) if is_stepping(view) else _errands(view, places, words, do)
        icons = [replace(button, label=None) for button in undo]
        buttons += icons if _fits([*buttons, *icons]) else []
        entries, title = _go_to(view, places, words), "go_to"
        entries += [Choice(UNDO, button.label or "", emoji=button.emoji) for button in undo]
    entries += [Choice(each.action.name, each.label or "", emoji=each.emoji) for each in extra]
    # A heap of things to pick up can take a second menu, which has the buttons' choices too.
    return [buttons, *in_menus(entries, words(f"life.menu.{title}"), do)][-2:]


def stop_lines(view: View, words: Words, places: Sequence[Destination], rows: Rows) -> list[str]:
    """Where the dog will stand, for each errand button in `rows` that ends on the way."""
    codes = {each.action.argument for row in rows for each in row if isinstance(each, Button)}
    short = (place for place in places if go_code(place) in codes and not place.arrives)
    return [f"-# {words.say(stop_phrase(view, place))}" for place in short]


def end_buttons(view: View, words: Words, do: Do) -> list[Button]:
    style = ButtonStyle.secondary if view.points else ButtonStyle.success
    button = Button(do(END), words("life.action.end_turn"), style=style)
    return [button] if controls.can_end_turn(view) else []


def close_up_button(session: LifeSession, words: Words) -> Button:
    return Button(control(LifeAction.CLOSE_UP, session), words("life.close_up"), "🔍")


def _fits(row: Sequence[Button]) -> bool:
    widths = (max(_LEAST, _PADDING + sum(map(_width, each.label or ""))) for each in row)
    return sum(widths) + _GAP * (len(row) - 1) <= _ROW


def _width(character: str) -> float:
    """In pixels, as near as a label needs."""
    if character >= "\u3000":
        return 19
    if character in " :·,iIlj":
        return 4
    if character in "rtf":
        return 5.5
    if character in "%mwMW":
        return 13.5
    return 10 if character.isupper() else 8.3


def _best_that_fit(options: Sequence[Sequence[Button]]) -> list[Button]:
    """Of buttons in ever shorter forms: three in full, or else two, cut as little as need be."""
    full = [forms[0] for forms in options]
    cuts = sorted(product(*(range(len(forms)) for forms in options[:2])), key=_loss)
    pairs = ([forms[at] for forms, at in zip(options, cut, strict=False)] for cut in cuts)
    return next((row for row in (full[:3], *pairs, full[:1]) if _fits(row)), [])


def _loss(cut: Sequence[int]) -> int:
    """Two short labels say more than a full one and a bare one."""
    return sum(form * form for form in cut)


def _errands(view: View, places: Sequence[Destination], words: Words, do: Do) -> list[Button]:
    options = []
    for errand in errands(view, places)[:3]:
        place = errand.place
        style = ButtonStyle.primary if errand.acts else ButtonStyle.secondary
        labels = [words.say(title) for title in errand_titles(view, errand)]
        if place:
            full, *shorter = labels
            letter, sign = place.label, "⚠️" if is_exposed(view, place) else "·"
            labels = [f"{letter} {sign} {full}", *(f"{letter}{sign}{each}" for each in shorter)]
        options.append([Button(do(errand.code), label, style=style) for label in labels])
    return _best_that_fit(options)


def _arrows(view: View, do: Do) -> list[Button]:
    arrows = controls.arrows(view)
    return [Button(do(f"step {way}"), None, sign) for way, sign in _ARROWS.items() if way in arrows]


def _stops(view: View, words: Words, do: Do) -> list[Button]:
    """The car's best stops that differ in whom they endanger."""
    found: dict[str, Button] = {}
    for end in controls.car_ends(view):
        danger = words.say(danger_phrase(end, _own_dogs(view)))
        found.setdefault(
            danger, Button(do(f"car {end.square} {end.heading}"), f"{end.label} · {danger}")
        )
    return _best_that_fit([[button] for button in found.values()])


def _own_dogs(view: View) -> list[DogId]:
    return [dog.id for dog in view.dogs if dog.seat == view.dog.seat]


def _go_to(view: View, places: Sequence[Destination], words: Words) -> list[Choice]:
    entries = [
        Choice(
            go_code(place),
            f"{place.label} · {words.say(title)}",
            words.say(journey_phrase(view, place)),
            "⚠️" if place.mark is not None or is_exposed(view, place) else _PLACES[place.kind],
        )
        for place, title in zip(places, destination_titles(view, places), strict=True)
    ]
    if offers_delivery(view):
        entries.append(Choice(DELIVERIES, words("life.deliver.button"), emoji="📬"))
    for action in controls.actions(view):
        odds, label = odds_phrase(view, action), words.say(action_phrase(view, action))
        emoji = ACTION_EMOJI[str(action.__struct_config__.tag)]
        entries.append(Choice(action_code(action), label, words.say(odds) if odds else None, emoji))
    arrows = controls.arrows(view)
    return entries + [
        Choice(f"step {way}", words(f"life.step.{way}"), emoji=sign)
        for way, sign in _ARROWS.items()
        if way in arrows
    ]


def _choices(view: View, words: Words) -> list[Choice]:
    if view.phase == "dogs":
        return [
            Choice(
                f"dog {name}",
                f"{words(f'life.dog.{name}.name')} · {words(f'life.dog.{name}.breed')}",
                words(f"life.dog.{name}.about"),
            )
            for name in free_dogs(view)
        ]
    if view.phase == "car":
        ends = controls.car_ends(view)
        return [
            Choice(
                f"car {end.square} {end.heading}",
                f"{end.label} · {words.say(title)}",
                words.say(car_end_phrase(view.town, end)),
                "🚨" if end.catches else "⚠️" if end.threatens else "🚐",
            )
            for end, title in zip(ends, car_end_titles(view, ends, _own_dogs(view)), strict=True)
        ]
    squares = controls.square_choices(view)
    return [
        Choice(f"square {at.square}", f"{at.label} · {words.say(title)}")
        for at, title in zip(squares, square_titles(view, squares), strict=True)
    ]
