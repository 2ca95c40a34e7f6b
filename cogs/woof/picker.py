"""The private menus from a hand to a play, shared by games, the lesson and the puzzle."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from discord import ButtonStyle

from cogs.chat.posts import Action, Button, Choice, Control, Menu, in_menus
from cogs.chat.text import plain
from games.woof import choices
from games.woof.board import opponents, ranks, top_dog
from games.woof.cards import POINTS, SWAP_DAYS
from games.woof.model import Move, Play, Spot, View
from games.woof.narration import tell_move
from games.woof.targets import card_name, card_rule, day_name
from games.woof.typed_plays import code, play_code, plays_for
from language import Words
from rendering.names import marked

#: Follows the code of a play whose warning has been read.
CONFIRMED = "!"


class Question(NamedTuple):
    text: str
    rows: Sequence[Sequence[Control]]


@dataclass(frozen=True)
class Picker:
    view: View
    #: As typed, for menus, which have no markup.
    names: Sequence[str]
    words: Words
    #: The action that takes a code, or none to go back to the hand.
    action: Callable[[str], Action]
    #: A puzzle does not say what a play would come to.
    shows_effects: bool = True

    def card_menu(self) -> list[Control]:
        view, words = self.view, self.words
        cards = [
            card for card in dict.fromkeys(view.hand) if not choices.why_unplayable(view, card)
        ]
        entries = [
            Choice(code(card), self.card_label(card), words.say(card_rule(card))) for card in cards
        ]
        return [Menu(self.action("card"), words("woof.pick.card"), entries)] if cards else []

    def card_label(self, card: str) -> str:
        name = self.words.say(card_name(card))
        return f"{name} ({POINTS[card]})" if card in POINTS else name

    def resolve(self, chosen: str, *, guessed: bool = False) -> Play | Question:
        """The play, once the code names one and any warning is read; else what to ask next.

        A `guessed` code says more than the player did.
        """
        prefix = chosen.partition(CONFIRMED)[0]
        plays = plays_for(self.view, prefix)
        if prefix != play_code(plays[0]):
            return self._ask_target(prefix, plays)
        warned = chosen == prefix + self._confirmed
        if self.shows_effects and not warned and choices.effect(self.view, plays[0]).ends:
            return self._ask_if_sure(plays[0])
        if guessed and self._backfires(plays[0]):
            return self._ask_if_sure(plays[0])
        return plays[0]

    def first_targets(self, plays: Sequence[Play]) -> list[Choice]:
        by_spot: dict[Spot, list[Play]] = {}
        for play in self._best_first(plays):
            by_spot.setdefault(play.at, []).append(play)
        return [self._first_target(each) for each in by_spot.values()]

    def second_targets(self, plays: Sequence[Play]) -> list[Choice]:
        return [self._whole(play, self._move_label(play)) for play in self._best_first(plays)]

    def ending(self, move: Move, names: Sequence[str]) -> str:
        """Who would win; nothing if the game would go on."""
        effect = choices.effect(self.view, move)
        if not effect.ends:
            return ""
        view, winners = self.view, effect.winners
        if choices.nobody_can_win(view):
            return self.words("woof.pick.ends_nobody")
        points = ranks(effect.totals, view.playing, view.ties, view.last)[winners[0]].points
        if len(winners) > 1:
            tied = self.words.join([names[seat] for seat in winners])
            return self.words("woof.pick.ends_tied", names=tied, points=points)
        key = "ends_yours" if winners == (self.view.seat,) else "ends_theirs"
        return self.words(f"woof.pick.{key}", name=names[winners[0]], points=points)

    @property
    def _confirmed(self) -> str:
        """A warning holds only while the same seats rank last, which can change without a move."""
        return CONFIRMED + "".join(map(str, self.view.last))

    def _backfires(self, play: Play) -> bool:
        changes = enumerate(choices.effect(self.view, play).changes)
        return any(change < 0 if seat == self.view.seat else change > 0 for seat, change in changes)

    def _ask_target(self, prefix: str, plays: list[Play]) -> Question:
        words, card = self.words, plays[0].card
        if prefix == code(card):
            key, entries, back = "target", self.first_targets(plays), ""
        else:
            key, entries, back = "second", self.second_targets(plays), code(card)
        rows = in_menus(entries, words(f"woof.pick.{key}"), self.action)
        rows.append([Button(self.action(back), words("guide.back"), "◀️")])
        lines = [f"**{self.card_label(card)}**: {words.say(card_rule(card))}"]
        if key == "second":
            lines.append(f"📍 {plain(self._spot_label(plays[0].at))}")
        return Question("\n".join(lines), rows)

    def _ask_if_sure(self, play: Play) -> Question:
        words, names = self.words, [plain(name) for name in self.names]
        ending = self.ending(play, names)
        emoji, outcome = ("🏁", ending) if ending else ("⚠️", plain(self._changes(play)))
        seat = self.view.seat
        wins = seat in choices.effect(self.view, play).winners and seat not in self.view.last
        style = ButtonStyle.success if wins else ButtonStyle.danger
        row = [
            Button(
                self.action(play_code(play) + self._confirmed),
                words("woof.pick.sure"),
                emoji,
                style,
            ),
            Button(self.action(""), words("guide.back"), "◀️"),
        ]
        move = words.say(tell_move(self.view, play, names))
        return Question(f"{move}.\n{emoji} **{outcome}**", [row])

    def _first_target(self, plays: list[Play]) -> Choice:
        play, label = plays[0], self._spot_label(plays[0].at)
        if len(plays) == 1:
            return self._whole(play, f"{label} · {self._move_label(play)}" if play.to else label)
        then = self.words("woof.pick.then")
        if self.shows_effects:
            then = self.words("woof.pick.then_at_best", effect=self._changes(play))
        return Choice(code(play.card, play.at), label, then)

    def _whole(self, play: Play, label: str) -> Choice:
        if not self.shows_effects:
            return Choice(play_code(play), label)
        ending = self.ending(play, self.names)
        effect = " · ".join(filter(None, (ending, self._changes(play))))
        return Choice(play_code(play), label, effect, "🏁" if ending else None)

    def _best_first(self, plays: Sequence[Play]) -> list[Play]:
        seat = choices.seat_of(self.view)
        rivals = opponents(seat, self.view.playing, self.view.last)

        def order(play: Play) -> tuple[int, bool]:
            changes = choices.effect(self.view, play).changes
            gain = (
                changes[seat] - sum(changes[other] for other in rivals) if self.shows_effects else 0
            )
            return -gain, (play.to or play.at).seat != seat and play.card not in SWAP_DAYS

        return sorted(plays, key=order)

    def _changes(self, play: Play) -> str:
        effect, seat = choices.effect(self.view, play), self.view.seat
        parts = [
            self.words(
                "woof.pick.change_yours" if other == seat else "woof.pick.change_theirs",
                name=self.names[other],
                change=f"{effect.changes[other]:+}".replace("-", "−"),
                total=marked(effect.totals[other], other in self.view.last, self.words),
            )
            for other in sorted(self.view.playing, key=lambda other: other != seat)
            if effect.changes[other]
        ]
        return " · ".join(parts) or self.words("woof.pick.no_change")

    def _spot_label(self, spot: Spot) -> str:
        key = "woof.pick.spot_yours" if spot.seat == self.view.seat else "woof.pick.spot_theirs"
        label = self.words(key, name=self.names[spot.seat], day=day_name(spot.day))
        dog = top_dog(self.view.boards, spot)
        return f"{label}: {self.card_label(dog)}" if dog else label

    def _move_label(self, play: Play) -> str:
        dog = top_dog(self.view.boards, play.source)
        assert dog is not None and play.to is not None
        name = self.words.say(card_name(dog))
        if play.neighbour is not None:
            name += f" ({self.words.say(day_name(play.neighbour))})"
        return f"{name} → {self._spot_label(play.to)}"
