"""`python -m benchmarks.rig.bare_bot PORT`: the least that discord.py can do to show a picture.

It has no rules, database or drawing, and makes one request for each ready picture.
"""

import asyncio
import io
import sys

import discord

from benchmarks.rig.launch import aim_at
from benchmarks.rig.server import TOKEN
from games.meow.open_card import WINDOW

#: The rig counts a picture's bytes and never decodes them.
PICTURE = b"\x89PNG\r\n\x1a\n".ljust(50_000, b"\0")


def _picture() -> discord.File:
    return discord.File(io.BytesIO(PICTURE), "board.png")


class BareBot(discord.Client):
    async def on_message(self, message: discord.Message) -> None:
        await asyncio.sleep(WINDOW)
        await message.reply(file=_picture())

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await interaction.response.edit_message(attachments=[_picture()])


if __name__ == "__main__":
    aim_at(int(sys.argv[1]))
    BareBot(intents=discord.Intents.default()).run(TOKEN, log_handler=None)
