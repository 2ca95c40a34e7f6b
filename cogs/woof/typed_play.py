"""`/woof play`: a play by typing, and what to suggest on the way."""

import discord

from cogs.chat.languages import Languages
from cogs.chat.posts import Choice
from cogs.chat.press import Press
from cogs.tables.seats import label_names
from cogs.woof.actions import WoofMoves, WoofSession, WoofTables
from cogs.woof.hand import Hand
from cogs.woof.picker import Picker
from games.rules import IllegalMove, Seat
from games.woof import Play, choices
from games.woof.typed_names import UnclearName, find_card, suggest_cards
from games.woof.typed_plays import Place, code, narrow, plays_for, read_place
from language import Words
from sessions.errors import Refused


class TypedPlay:
    def __init__(
        self, tables: WoofTables, moves: WoofMoves, hand: Hand, languages: Languages
    ) -> None:
        self._tables = tables
        self._moves = moves
        self._hand = hand
        self._languages = languages

    async def play(self, press: Press, card: str, target: str, then: str) -> None:
        session, seat = await self._moves.at_turn(press)
        try:
            chosen = _code(session, seat, press.words, card, target, then)
        except UnclearName as unclear:
            raise Refused(unclear.reason.key, **unclear.reason.values) from None
        await self._hand.follow(press, session, seat, chosen)

    async def suggest(
        self, interaction: discord.Interaction, option: str, typed: str
    ) -> list[tuple[str, str]]:
        """Labels and values; none for someone with no hand in this channel."""
        session = await self._tables.open_in(interaction.channel_id or 0)
        seat = session.table.seat_of(interaction.user.id) if session else None
        if session is None or seat is None or session.table.status != "playing":
            return []
        words = await self._languages.personal_words(interaction)
        picker = self._hand.picker(session, seat, words)
        if option == "card":
            return _cards(picker, typed)
        card, target = interaction.namespace.card or "", interaction.namespace.target or ""
        try:
            prefix = code(find_card(card, picker.view.hand))
            if option == "then":
                prefix = _code(session, seat, words, card, target, "")
            plays = plays_for(picker.view, prefix)
        except (UnclearName, IllegalMove):
            return []
        if option == "then":
            plays = [play for play in plays if play.to]
        entries = picker.second_targets if option == "then" else picker.first_targets
        found = [entry for entry in entries(plays) if typed.casefold() in entry.label.casefold()]
        found = found or entries(_at_place(session, seat, words, plays, typed, option == "then"))
        return [(_line(entry), entry.value) for entry in found]


def _code(session: WoofSession, seat: Seat, words: Words, card: str, target: str, then: str) -> str:
    view = session.view(seat)
    meant = find_card(card, view.hand)
    # A suggestion that was picked arrives as its code.
    if then.startswith(code(meant)):
        return then.removesuffix("!")
    second = _place(session, seat, words, then)
    if target.startswith(code(meant)):
        plays = plays_for(view, target)
        return narrow(view, meant, Place(plays[0].at.seat, plays[0].at.day), second)
    return narrow(view, meant, _place(session, seat, words, target), second)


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
    cards = suggest_cards(typed, view.hand)
    return [(picker.card_label(c), c) for c in cards if not choices.why_unplayable(view, c)]


def _line(entry: Choice) -> str:
    return f"{entry.label} · {entry.description}" if entry.description else entry.label
