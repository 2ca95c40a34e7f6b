"""What a party tells a person about their press: one private note, reworded for each card."""

from cogs.chat.press import Press


class Receipts:
    def __init__(self) -> None:
        #: By user: the press that brought their note, whose token can change it.
        self._notes: dict[int, Press] = {}

    async def note(self, press: Press, text: str) -> None:
        earlier = self._notes.get(press.person.id)
        if earlier and earlier.has_token:
            await press.acknowledge()
            await earlier.update(text)
        else:
            await self.note_anew(press, text)

    async def note_anew(self, press: Press, text: str) -> None:
        """For what must be seen: it comes below the card, and the earlier note goes."""
        if await press.tell(text):
            earlier = self._notes.get(press.person.id)
            self._notes[press.person.id] = press
            if earlier:
                await earlier.delete_private()
