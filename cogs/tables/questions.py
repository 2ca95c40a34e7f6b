"""Asking before something that costs a rated game or ends other people's."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from discord import ButtonStyle

from cogs.chat.posts import Action, Button, Post
from cogs.chat.press import Press
from cogs.tables.controls import YES, TableAction, control
from sessions.session import Session


class Question(Exception):
    """Raised inside a change, once its cost is known, so that nothing is committed."""

    def __init__(self, session: Session, action: str, text: str, yes_key: str) -> None:
        super().__init__(text)
        self.text = text
        self.yes = control(action, session, YES)
        self.yes_key = yes_key


@asynccontextmanager
async def asking(press: Press) -> AsyncIterator[None]:
    """Puts a `Question` to the presser in private. Its first button repeats the action."""
    try:
        yield
    except Question as question:
        row = [
            Button(question.yes, press.words(question.yes_key), style=ButtonStyle.danger),
            Button(Action(question.yes.cog, TableAction.CANCEL), press.words("table.cancel")),
        ]
        await press.tell(Post(question.text, rows=[row]))


def is_confirmed(press: Press) -> bool:
    return press.argument == YES


async def answer(press: Press, text: str) -> None:
    """In the question's place, if there was one, so that it cannot be answered twice."""
    await (press.replace(text) if is_confirmed(press) else press.tell(text))
