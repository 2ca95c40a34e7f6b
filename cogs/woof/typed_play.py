"""`/woof play` and `/woof draw`: a move or a plan by typing, and what to suggest on the way."""

import discord

from cogs.chat.languages import Languages
from cogs.chat.posts import Button, Choice
from cogs.chat.press import Press
from cogs.chat.text import shorten
from cogs.tables.controls import control
from cogs.tables.seats import label_names
from cogs.woof.actions import WoofAction, WoofSession, WoofTables
from cogs.woof.controls import draw_button
from cogs.woof.hand import Hand
from cogs.woof.picker import Picker
from cogs.woof.planner import DRAW, Planner, adding
from games.rules import IllegalMove, Seat
from games.woof import Play, choices
from games.woof.cards import Card
from games.woof.targets import card_name
from games.woof.typed_names import UnclearName, find_card, suggest_cards
from games.woof.typed_plays import Place, code, narrow, play_code, plays_for, read_place
from language import Words
from sessions import turns
from sessions.errors import Refused


class TypedPlay:
    def __init__(
        self, tables: WoofTables, hand: Hand, planner: Planner, languages: Languages
    ) -> None:
        self._tables = tables
        self._planner = planner
        self._hand = hand
        self._languages = languages

    async def play(self, press: Press, card: str, target: str, then: str) -> None:
        async with self._hand.explaining(press):
            session = await self._tables.find(press)
            seat = turns.own_seat(session, press.person.id)
            if seat in session.to_move:
                turns.own_turn(session, press.person.id)
            chosen, guessed = self._read(session, seat, press.words, card, target, then)
            follow = self._hand.follow if seat in session.to_move else self._planner.follow
            await follow(press, session, seat, chosen, guessed)

    async def draw(self, press: Press) -> None:
        async with self._hand.explaining(press):
            session = await self._tables.find(press)
            seat = turns.own_seat(session, press.person.id)
            if seat in session.to_move:
                await self._hand.draw(press)
            else:
                await self._planner.follow(press, session, seat, DRAW)

    def button_for(
        self, session: WoofSession, press: Press, typed: tuple[str, str, str] | None
    ) -> Button | str:
        """What was typed in another channel, as a button of this game; or why it does not fit.

        With nothing `typed`, it was a draw.
        """
        words, chosen, label = press.words, DRAW, press.words("woof.draw")
        try:
            seat = turns.own_seat(session, press.person.id)
            self._picker(session, seat, words)
            if typed:
                chosen, _ = self._read(session, seat, words, *typed)
                label = words.say(card_name(chosen.partition(":")[0]))
        except (Refused, IllegalMove) as refusal:
            return words.say(refusal.reason)
        if seat not in session.to_move:
            return Button(adding(session, seat, chosen), words("woof.plan.typed", move=label), "⏭️")
        if typed:
            return Button(control(WoofAction.PICK, session, chosen), label, "▶️")
        return draw_button(session, words)

    def _picker(self, session: WoofSession, seat: Seat, words: Words) -> Picker:
        owner = self._hand if seat in session.to_move else self._planner
        return owner.picker(session, seat, words)

    def _read(
        self, session: WoofSession, seat: Seat, words: Words, card: str, target: str, then: str
    ) -> tuple[str, bool]:
        try:
            return _code(self._picker(session, seat, words), session, card, target, then)
        except UnclearName as unclear:
            raise Refused(unclear.reason.key, **unclear.reason.values) from None

    async def suggest(
        self, interaction: discord.Interaction, option: str, typed: str
    ) -> list[tuple[str, str]]:
        """Labels and values; none for someone with no hand in this channel."""
        session = await self._tables.open_in(interaction.channel_id or 0)
        seat = session.table.seat_of(interaction.user.id) if session else None
        if session is None or seat is None or session.table.status != "playing":
            return []
        words = await self._languages.personal_words(interaction)
        try:
            picker = self._picker(session, seat, words)
        except IllegalMove:
            return []
        if option == "card":
            return _cards(picker, typed)
        card, target = interaction.namespace.card or "", interaction.namespace.target or ""
        try:
            prefix = code(_card(picker, card))
            if option == "then":
                prefix, _ = _code(picker, session, card, target, "")
            plays = plays_for(picker.view, prefix)
        except (UnclearName, IllegalMove):
            return []
        if option == "then":
            plays = [play for play in plays if play.to]
        entries = picker.second_targets if option == "then" else picker.first_targets
        found = _labelled(typed, entries(plays))
        found = found or [
            entry for entry in entries(plays) if typed.casefold() in entry.label.casefold()
        ]
        found = found or entries(_at_place(session, seat, words, plays, typed, option == "then"))
        return [(_line(entry), entry.value) for entry in found]


def _code(
    picker: Picker, session: WoofSession, card: str, target: str, then: str
) -> tuple[str, bool]:
    """The longest code that the options settle, and whether that is more than they name."""
    view, seat, meant = picker.view, choices.seat_of(picker.view), _card(picker, card)
    # A suggestion that was picked arrives as its code, or else as its label.
    if then.startswith(code(meant)):
        return then.removesuffix("!"), False
    plays = plays_for(view, code(meant))
    target = _value(target, picker.first_targets(plays)) if target else ""
    if target.startswith(code(meant)):
        at = plays_for(view, target)[0].at
        first: Place | None = Place(at.seat, at.day)
    else:
        first = _place(session, seat, picker.words, target)
    if then:
        left = plays_for(view, narrow(view, meant, first, None))
        then = _value(then, picker.second_targets([play for play in left if play.to]))
        if then.startswith(code(meant)):
            return then, False
    second = _place(session, seat, picker.words, then)
    chosen = narrow(view, meant, first, second)
    play = plays_for(view, chosen)[0]
    named = [first, second] if play.to else [first]
    return chosen, target != play_code(play) and any(not each or None in each for each in named)


def _card(picker: Picker, typed: str) -> Card:
    hand = picker.view.hand
    labelled = (card for card in hand if picker.card_label(card) == typed)
    return next(labelled, None) or find_card(typed, hand)


def _labelled(typed: str, entries: list[Choice]) -> list[Choice]:
    """The suggestions that a client shows as this text. The scores in it may be out of date."""
    exact = [entry for entry in entries if shorten(_line(entry), 100) == typed]
    return exact or [entry for entry in entries if f"{typed} · ".startswith(f"{entry.label} · ")]


def _value(typed: str, entries: list[Choice]) -> str:
    """A label that was cut too short to tell several apart names nothing, so the bot asks."""
    found = _labelled(typed, entries)
    return typed if not found else found[0].value if len(found) == 1 else ""


def _place(session: WoofSession, seat: Seat, words: Words, typed: str) -> Place | None:
    if not typed.strip():
        return None
    names = [
        [label, *((player.person.username, str(player.person.id)) if player.person else ())]
        for label, player in zip(
            label_names(session.table, words), session.table.players, strict=True
        )
    ]
    return read_place(typed, names, seat)


def _at_place(
    session: WoofSession, seat: Seat, words: Words, plays: list[Play], typed: str, second: bool
) -> list[Play]:
    try:
        place = _place(session, seat, words, typed) or Place(None, None)
    except UnclearName:
        return []
    return [play for play in plays if place.fits(play.to if second and play.to else play.at)]


def _cards(picker: Picker, typed: str) -> list[tuple[str, str]]:
    view = picker.view
    labelled = [card for card in dict.fromkeys(view.hand) if picker.card_label(card) == typed]
    cards = labelled or suggest_cards(typed, view.hand)
    return [(picker.card_label(c), c) for c in cards if not choices.why_unplayable(view, c)]


def _line(entry: Choice) -> str:
    return f"{entry.label} · {entry.description}" if entry.description else entry.label
