"""The pictures that messages have shown, by the ID of their attachment."""

from io import BytesIO
from typing import NamedTuple

import discord
from PIL import Image


class Picture(NamedTuple):
    data: bytes
    content_type: str
    width: int
    height: int


class Pictures:
    def __init__(self) -> None:
        self._known: dict[int, Picture] = {}

    def get(self, attachment_id: int) -> Picture | None:
        return self._known.get(attachment_id)

    async def load(self, attachment: discord.Attachment) -> Picture | None:
        """None for a file that Discord would not show inline. Reads only the header's sizes."""
        if attachment.id not in self._known:
            data = await attachment.read()
            try:
                image = Image.open(BytesIO(data), formats=("PNG", "GIF", "WEBP", "JPEG"))
            except OSError:
                return None
            self._known[attachment.id] = Picture(data, f"image/{image.format}".lower(), *image.size)
        return self._known[attachment.id]
