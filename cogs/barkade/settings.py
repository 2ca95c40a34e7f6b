"""`/barkade settings`: a server's choices."""

from collections.abc import Mapping

import discord
from msgspec.structs import replace

from cogs.barkade.actions import BarkadeAction
from cogs.chat.posts import Button, ChannelMenu, Choice, Control, Menu, Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.tables.extras import SETTINGS_PART, Extras, SettingsPart
from language import Words, languages
from sessions.community.preferences import Preferences, ServerSettings
from sessions.errors import Refused
from sessions.table import HOUR, MINUTE, PACES, PaceName

DEFAULT = "default"
_GENERAL, _RACES = "general", "races"
#: For each pace: seconds to a reminder, and then to the offer of a stand-in.
_WAITS: Mapping[PaceName, Mapping[int, int]] = {
    "live": {a * MINUTE: b * MINUTE for a, b in ((1, 3), (2, 5), (5, 15), (10, 30), (30, 90))},
    "days": {a * HOUR: b * HOUR for a, b in ((4, 12), (12, 36), (24, 72), (48, 144), (72, 240))},
}


class Settings:
    def __init__(self, bot: discord.Client, preferences: Preferences, extras: Extras) -> None:
        self._bot = bot
        self._preferences = preferences
        self._extras = extras
        extras.settings_parts[_GENERAL] = SettingsPart("⚙️", self._general_panel)
        extras.settings_parts[_RACES] = SettingsPart("🐱", self._race_panel)

    @action(BarkadeAction.SETTINGS)
    async def for_server(self, press: Press) -> None:
        if not press.permissions.manage_guild:
            raise Refused("settings.not_allowed")
        if press.argument:
            settings = await self._preferences.server(press.guild_id)
            settings = _changed(settings, press.argument, press.values)
            await self._preferences.set_server(press.guild_id, settings)
        await press.replace(await self._general_panel(press, saved=bool(press.argument)))

    @action(SETTINGS_PART)
    async def show_part(self, press: Press) -> None:
        if not press.permissions.manage_guild:
            raise Refused("settings.not_allowed")
        parts = self._extras.settings_parts
        await press.replace(await parts.get(press.argument, parts[_GENERAL]).panel(press))

    async def _general_panel(self, press: Press, *, saved: bool = False) -> Post:
        words, settings = press.words, await self._preferences.server(press.guild_id)
        paces = {str(name): words("settings.pace_is", pace=words(f"pace.{name}")) for name in PACES}
        channels = BarkadeAction.SETTINGS("channels")
        still_there = [id_ for id_ in settings.channels if self._bot.get_channel(id_)]
        rows: list[Control] = [
            language_menu(BarkadeAction.SETTINGS, settings.language, words),
            ChannelMenu(channels, words("settings.anywhere"), still_there),
            settings_menu(
                BarkadeAction.SETTINGS,
                "pace",
                {DEFAULT: words("settings.own_pace"), **paces},
                settings.pace,
            ),
            _waits_menu(settings, words),
        ]
        text = (
            f"{words('settings.title')}\n{words('settings.saved' if saved else 'settings.intro')}"
        )
        return Post(text, rows=[*([row] for row in rows), self._extras.parts_row(_GENERAL, words)])

    @action(BarkadeAction.RACES)
    async def for_races(self, press: Press) -> None:
        if not press.permissions.manage_guild:
            raise Refused("settings.not_allowed")
        settings = await self._preferences.server(press.guild_id)
        name, _, switch = press.argument.partition("_")
        if name == "tidy":
            settings = replace(settings, tidy=switch == "on")
        else:
            settings = replace(settings, races_in_threads=switch == "on")
        await self._preferences.set_server(press.guild_id, settings)
        await press.replace(await self._race_panel(press))

    async def _race_panel(self, press: Press) -> Post:
        words, settings = press.words, await self._preferences.server(press.guild_id)
        lines, row = [words("settings.races")], []
        for name, emoji, on in (
            ("tidy", "🧹", settings.tidy),
            ("threads", "🧵", settings.races_in_threads),
        ):
            now, switch = (f"{name}_on", f"{name}_off") if on else (f"{name}_off", f"{name}_on")
            lines.append(f"{emoji} {words(f'settings.is.{now}')}")
            label = words(f"settings.turn.{switch}")
            row.append(Button(BarkadeAction.RACES(switch), label, emoji))
        return Post("\n".join(lines), rows=[row, self._extras.parts_row(_RACES, words)])


def _changed(settings: ServerSettings, name: str, values: list[str]) -> ServerSettings:
    if name == "channels":
        return replace(settings, channels=tuple(map(int, values)))
    if name == "language":
        return replace(settings, language=known_language(values[0]))
    if name == "pace":
        return replace(settings, pace=values[0] if values[0] in PACES else None)
    remind = int(values[0])
    pace: PaceName = "live" if remind in _WAITS["live"] else "days"
    times = replace(PACES[pace], remind_after=remind, stand_in_after=_WAITS[pace][remind])
    return replace(settings, **{pace: times})


def known_language(chosen: str) -> str | None:
    return chosen if chosen in languages() else None


def settings_menu(
    panel: BarkadeAction, name: str, labels: Mapping[str, str], chosen: str | None
) -> Menu:
    now = chosen or DEFAULT
    entries = [Choice(value, label, chosen=value == now) for value, label in labels.items()]
    return Menu(panel(name), entries[0].label, entries)


def language_menu(panel: BarkadeAction, chosen: str | None, words: Words) -> Menu:
    named = {code: words("settings.language_is", name=Words(code).name) for code in languages()}
    return settings_menu(
        panel, "language", {DEFAULT: words(f"{panel}.own_language"), **named}, chosen
    )


def _waits_menu(settings: ServerSettings, words: Words) -> Menu:
    """One for both paces, since a message has only five rows."""
    entries = [
        Choice(
            str(remind),
            words(f"settings.remind_{pace}", wait=words.duration(remind)),
            words("settings.stand_in", wait=words.duration(then)),
            "✅" if remind == settings.times(pace).remind_after else None,
        )
        for pace, waits in _WAITS.items()
        for remind, then in waits.items()
    ]
    now = {str(pace): words.duration(settings.times(pace).remind_after) for pace in PACES}
    return Menu(BarkadeAction.SETTINGS("reminders"), words("settings.reminders", **now), entries)
