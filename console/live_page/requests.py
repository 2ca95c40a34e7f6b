"""What the page may ask for, as the JSON that it posts."""

from datetime import timedelta
from typing import Annotated, ClassVar, TypeAlias

from msgspec import Meta, Struct


class Request(Struct, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    person: int
    channel: int


class Say(Request):
    text: str
    #: The page retries a request that got no answer; this lets the server drop the duplicate.
    nonce: Annotated[str, Meta(min_length=1, max_length=40)]
    reply_to: int | None = None


class Run(Request):
    text: str


class Suggest(Request):
    text: str


class Press(Request):
    message: int
    control: str
    #: What was chosen, if the control is a menu.
    values: list[str] = []


class React(Request):
    message: int
    emoji: str
    on: bool


class Submit(Request):
    form: int
    values: dict[str, str | bool | list[str]]


class Dismiss(Request):
    message: int


class SkipMinutes(Request, tag="skip_minutes"):
    span: ClassVar = timedelta(minutes=2)


class SkipDay(Request, tag="skip_day"):
    span: ClassVar = timedelta(days=1)


AnyRequest: TypeAlias = (
    Say | Run | Suggest | Press | React | Submit | Dismiss | SkipMinutes | SkipDay
)
