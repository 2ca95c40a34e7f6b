"""A digest of the commands that Discord was last given."""

from sessions.database import Database


async def known_commands(database: Database) -> str | None:
    digest: str | None = await database.value("SELECT value FROM facts WHERE name = 'commands'")
    return digest


async def note_commands(database: Database, digest: str) -> None:
    await database.write("INSERT OR REPLACE INTO facts VALUES ('commands', ?)", [digest])
