"""The public controls of a turn. They are made from the public view, so they hold no secret."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from cogs.chat.posts import Action, Button, Choice, Control, Menu, in_menus
from cogs.life.actions import LifeAction, LifeSession
from cogs.tables.controls import control
from games.life import View
from games.life.interface import controls
from games.life.interface.control_codes import END, UNDO, action_code
from games.life.interface.destinations import Destination, destinations, offers_delivery
from games.life.interface.menus import car_end_titles, destination_titles, square_titles
from games.life.interface.phrases import action_phrase, car_end_phrase, journey_phrase
from games.life.legal import free_dogs
from language import Words

Rows = list[Sequence[Control]]

#: A message's fifth row is for the buttons about absent players.
_MOST_ROWS = 4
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


def turn_rows(
    view: View,
    words: Words,
    do: Callable[[str], Action],
    *extra: Button,
    places: Sequence[Destination] | None = None,
) -> Rows:
    """At most three rows. `extra` goes with the dog's actions.

    `places` are the view's destinations, if the caller has worked them out.
    """
    if view.phase == "actions":
        go_to = _go_to(view, destinations(view) if places is None else places, words, do)
        return [go_to, _steps(view, words, do), _actions(view, words, do, extra)]
    return in_menus(_choices(view, words), words(f"life.menu.{view.phase}"), do)


def end_buttons(view: View, words: Words, do: Callable[[str], Action]) -> list[Button]:
    style = ButtonStyle.secondary if view.points else ButtonStyle.success
    button = Button(do(END), words("life.action.end_turn"), "🏁", style)
    return [button] if controls.can_end_turn(view) else []


def delivery_buttons(view: View, words: Words, action: Action) -> list[Button]:
    button = Button(action, words("life.deliver.button"), "📬", ButtonStyle.primary)
    return [button] if offers_delivery(view) else []


def close_up_button(session: LifeSession, words: Words) -> Button:
    return Button(control(LifeAction.CLOSE_UP, session), words("life.close_up"), "🔍")


def with_spare_button(rows: Rows, button: Button) -> Rows:
    """Adds it to the last row, the first with room, or a new one. Failing those, it is left out."""
    for index in (len(rows) - 1, *range(len(rows))):
        row = rows[index]
        if 0 < len(row) < 5 and isinstance(row[0], Button):
            return [*rows[:index], [*row, button], *rows[index + 1 :]]
    return [*rows, [button]] if sum(map(bool, rows)) < _MOST_ROWS else rows


def _go_to(
    view: View, places: Sequence[Destination], words: Words, do: Callable[[str], Action]
) -> list[Control]:
    entries = [
        Choice(
            f"go {place.square}",
            f"{place.label} · {words.say(title)}",
            words.say(journey_phrase(place)),
            "⚠️" if place.mark is not None else _PLACES[place.kind],
        )
        for place, title in zip(places, destination_titles(view, places), strict=True)
    ]
    return [Menu(do("go"), words("life.menu.go_to"), entries)] if entries else []


def _steps(view: View, words: Words, do: Callable[[str], Action]) -> list[Control]:
    arrows = controls.arrows(view)
    row: list[Control] = [
        Button(do(f"step {way}"), None, emoji) for way, emoji in _ARROWS.items() if way in arrows
    ]
    if view.can_undo:
        row.append(Button(do(UNDO), words("life.action.undo"), "↩️"))
    return row


def _actions(
    view: View, words: Words, do: Callable[[str], Action], extra: Sequence[Button]
) -> Sequence[Control]:
    buttons = []
    for action in controls.actions(view):
        tag, label = str(action.__struct_config__.tag), words.say(action_phrase(view, action))
        style = ButtonStyle.secondary if tag == "drop" else ButtonStyle.primary
        buttons.append(Button(do(action_code(action)), label, ACTION_EMOJI[tag], style))
    if len(buttons) + len(extra) <= 5:
        return [*buttons, *extra]
    entries = [
        Choice(button.action.argument, button.label or "", emoji=button.emoji)
        for button in (*buttons, *extra)
    ]
    return [Menu(do("actions"), words("life.menu.actions"), entries)]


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
            for end, title in zip(ends, car_end_titles(view, ends), strict=True)
        ]
    squares = controls.square_choices(view)
    return [
        Choice(f"square {at.square}", f"{at.label} · {words.say(title)}")
        for at, title in zip(squares, square_titles(view, squares), strict=True)
    ]
