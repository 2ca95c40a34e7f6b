"""Command descriptions from the locale files, and telling Discord about them."""

import hashlib
import json
import logging
from collections.abc import Iterable

import discord
from discord import app_commands

from games.datafiles import DataError
from language import DEFAULT_LANGUAGE, Words, catalog, language_for
from language.words import LOCALES
from sessions.commands import known_commands, note_commands
from sessions.database import Database

log = logging.getLogger(__name__)


def text(key: str) -> app_commands.locale_str:
    """A description that each person's Discord shows in their language."""
    if key not in catalog(DEFAULT_LANGUAGE):
        raise DataError(LOCALES / f"{DEFAULT_LANGUAGE}.toml", f"a command needs the message {key}")
    return app_commands.locale_str(Words()(key), key=key)


def choices(prefix: str, values: Iterable[str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=text(f"{prefix}.{value}"), value=value) for value in values]


class Translator(app_commands.Translator):
    """Names of commands and options stay in English, so that people can tell one another."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_for(locale.value)
        if language == DEFAULT_LANGUAGE or "key" not in string.extras:
            return None
        return Words(language)(string.extras["key"])


async def sync_if_changed(tree: app_commands.CommandTree, database: Database) -> None:
    translator = Translator()
    await tree.set_translator(translator)
    commands = tree.get_commands()
    payload = [await command.get_translated_payload(tree, translator) for command in commands]
    whole = json.dumps([tree.client.application_id, payload], sort_keys=True)
    digest = hashlib.sha256(whole.encode()).hexdigest()
    if digest == await known_commands(database):
        registered = {command.name for command in await tree.fetch_commands()}
        if registered == {command.name for command in commands}:
            return
    await tree.sync()
    await note_commands(database, digest)
    log.info("Told Discord about the commands")
