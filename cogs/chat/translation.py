"""Command descriptions from the locale files, and telling Discord about them."""

import hashlib
import json
import logging
from collections.abc import Iterable

import discord
from discord import app_commands

from games.datafiles import DataError
from games.locale_files import LOCALES
from language import DEFAULT_LANGUAGE, Words, language_for
from language.words import shipped_catalog
from sessions.commands import known_commands, note_commands
from sessions.database import Database

log = logging.getLogger(__name__)


def text(key: str) -> app_commands.locale_str:
    """A description that each person's Discord shows in their language."""
    # This runs on import, before a host's files are known. Their English is a translation too.
    english = shipped_catalog(DEFAULT_LANGUAGE)
    if key not in english:
        raise DataError(LOCALES / f"{DEFAULT_LANGUAGE}.toml", f"a command needs the message {key}")
    return app_commands.locale_str(str(english[key]), key=key)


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
        if "key" not in string.extras:
            return None
        language = language_for(locale.value)
        said = Words(language)(string.extras["key"])
        return None if language == DEFAULT_LANGUAGE and said == string.message else said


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
