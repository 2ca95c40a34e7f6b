"""The controls of the call list. They name no game, so that no call is taken for a board."""

from enum import StrEnum

from cogs.chat.posts import Action, Button
from cogs.chat.press import Press
from language import Words
from sessions.community.call_list import Venue
from sessions.leagues.league import NIGHT

COG = "calls"


class CallAction(StrEnum):
    """The values travel in posted buttons, so they never change."""

    SIGN_UP = "call_me"
    STOP = "stop_calls"
    CALL = "call_players"
    ANSWER = "answer_call"

    def about(self, topic: str) -> Action:
        return Action(COG, self, argument=topic)

    def at(self, venue: Venue, call_id: int = 0) -> Action:
        return Action(COG, self, argument=f"{venue.source}/{venue.id}", page=call_id)


def venue_of(press: Press) -> Venue:
    source, _, number = press.argument.partition("/")
    return Venue(source, int(number))


def topic_title(topic: str, words: Words) -> str:
    return words("night.title" if topic == NIGHT else f"games.{topic}.title")


def call_me_button(topic: str, words: Words) -> Button:
    return Button(CallAction.SIGN_UP.about(topic), words("calls.call_me"), "🔔")


def call_players_button(venue: Venue, words: Words) -> Button:
    return Button(CallAction.CALL.at(venue), words("calls.call_players"), "📣")


def stop_button(topic: str, words: Words) -> Button:
    return Button(CallAction.STOP.about(topic), words("calls.stop"), "🔕")
