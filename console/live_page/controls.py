"""Buttons, menus and forms: from Discord's payloads to the page, and the choices back."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import discord
from discord import ButtonStyle, ComponentType

from console.live_page.scene import Scene, name_of

Json: TypeAlias = dict[str, Any]

_PEOPLE_MENUS = (ComponentType.user_select, ComponentType.mentionable_select)


def rows_of(message: discord.Message) -> list[list[Mapping[str, Any]]]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [[control.to_dict() for control in row.children] for row in rows]


def describe_control(control: Mapping[str, Any], scene: Scene) -> Json:
    kind = ComponentType(control["type"])
    shared = {"id": control.get("custom_id"), "disabled": control.get("disabled", False)}
    if kind is ComponentType.button:
        return shared | {
            "kind": "button",
            "label": control.get("label") or "",
            "emoji": _emoji(control),
            "style": ButtonStyle(control["style"]).name,
            "url": control.get("url"),
        }
    shared["placeholder"] = control.get("placeholder") or ""
    if kind is ComponentType.text_input:
        return shared | {
            "kind": "text",
            "long": control.get("style") == discord.TextStyle.paragraph.value,
            "value": control.get("value") or "",
            "least": control.get("min_length") or 0,
            "most": control.get("max_length") or 4000,
        }
    if kind is ComponentType.checkbox:
        return shared | {"kind": "checkbox", "value": control.get("default", False)}
    options = _options(control, scene)
    most = len(options) if kind is ComponentType.checkbox_group else 1
    return shared | {
        "kind": "menu",
        "options": options,
        "least": control.get("min_values", 1),
        "most": control.get("max_values") or most,
    }


def describe_form(form: Mapping[str, Any], scene: Scene) -> Json:
    fields = [
        describe_control(control, scene)
        | {
            "label": label.get("label") or "",
            "description": label.get("description") or "",
            "required": control.get("required", control["type"] != ComponentType.checkbox.value),
        }
        for label, control in _fields(form)
    ]
    notes = [part["content"] for part in form["components"] if "content" in part]
    return {"title": form["title"], "notes": notes, "fields": fields}


def chosen_in(menu: Mapping[str, Any], values: Sequence[str], scene: Scene) -> list[Any]:
    """simcord wants people and channels as its handles."""
    if "options" in menu:
        return list(values)
    handles: dict[str, Any] = {str(each.id): each for each in scene.people}
    handles |= {str(each.id): each for each in scene.channels}
    return [handles.get(value, value) for value in values]


def filled_in(
    form: Mapping[str, Any], values: Mapping[str, str | bool | list[str]], scene: Scene
) -> Json:
    filled: Json = {}
    for _, control in _fields(form):
        key = control["custom_id"]
        value = values.get(key, [])
        if not isinstance(value, list):
            filled[key] = value
        elif value:
            is_radio = control["type"] == ComponentType.radio_group.value
            filled[key] = value[0] if is_radio else chosen_in(control, value, scene)
    return filled


def _fields(form: Mapping[str, Any]) -> Iterator[tuple[Json, Json]]:
    """Each control, after the part that carries its label."""
    for part in form["components"]:
        if "component" in part:
            yield part, part["component"]
        for control in part.get("components", ()):
            yield control, control


def _options(menu: Mapping[str, Any], scene: Scene) -> list[Json]:
    if "options" in menu:
        return [
            {
                "value": option["value"],
                "label": option["label"],
                "description": option.get("description") or "",
                "emoji": _emoji(option),
                "chosen": option.get("default", False),
            }
            for option in menu["options"]
        ]
    kind, labels = ComponentType(menu["type"]), {}
    if kind in _PEOPLE_MENUS:
        labels = {person.id: name_of(person) for person in scene.people}
    elif kind is ComponentType.channel_select:
        types = menu.get("channel_types")
        with_threads = not types or discord.ChannelType.public_thread.value in types
        channels = scene.channels if with_threads else [scene.home]
        labels = {channel.id: f"#{channel.name}" for channel in channels}
    chosen = {int(default["id"]) for default in menu.get("default_values", ())}
    return [
        {"value": str(key), "label": label, "chosen": key in chosen}
        for key, label in labels.items()
    ]


def _emoji(part: Mapping[str, Any]) -> str:
    return str((part.get("emoji") or {}).get("name") or "")
