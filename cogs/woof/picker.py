"""The private buttons from a hand to a play, shared by games, plans, the lesson and the puzzle."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from discord import ButtonStyle

from cogs.chat.posts import Action, Button, Choice, Control, Menu, in_menus, in_rows
from cogs.chat.text import plain, shorten
from games.woof import choices
from games.woof.board import opponents, ranks, top_dog
from games.woof.cards import DAYS, POINTS, SWAP_DAYS
from games.woof.model import Move, Play, Spot, View
from games.woof.narration import tell_move
from games.woof.targets import TAKES_A_DOG, card_name, card_rule, day_name
from games.woof.typed_plays import code, play_code, plays_for
from language import Words
from rendering.names import marked

#: Follows the code of a play whose warning has been read.
CONFIRMED = "!"
#: Five rows of five, less the way back.
_MOST_TARGETS = 24
#: On a button, so that the scores after it are never cut off.
_LONGEST_NAME = 12


class Question(NamedTuple):
    text: str
    rows: Sequence[Sequence[Control]]


@dataclass(frozen=True)
class Picker:
    view: View
    #: As typed, for controls, which have no markup.
    names: Sequence[str]
    words: Words
    #: The action that takes a code, or none to go back to the hand.
    action: Callable[[str], Action]
    #: A puzzle does not say what a play would come to.
    shows_effects: bool = True
    #: The wording of the button that answers a warning with yes.
    sure: str = "woof.pick.sure"

    def card_rows(self, room: int = 3) -> list[Sequence[Control]]:
        """The playable cards: as buttons if they fit in so many rows, or else in a menu."""
        view, words = self.view, self.words
        cards = [
            card for card in dict.fromkeys(view.hand) if not choices.why_unplayable(view, card)
        ]
        if len(rows := in_rows([self._card_button(card) for card in cards])) <= room:
            return rows
        entries = [
            Choice(code(card), self.card_label(card), words.say(card_rule(card))) for card in cards
        ]
        return [[Menu(self.action("card"), words("woof.pick.card"), entries)]]

    def card_label(self, card: str) -> str:
        name = self.words.say(card_name(card))
        return f"{name} ({POINTS[card]})" if card in POINTS else name

    def resolve(self, chosen: str, *, guessed: bool | None = None) -> Play | Question:
        """The play, once the code leaves only one and any warning is read; else what to ask next.

        `guessed` is for a typed play: whether its code says more than the player did. One that was
        spelled out is no slip of the finger, so it asks only if it ends the game.
        """
        prefix = chosen.partition(CONFIRMED)[0]
        play, *others = plays = plays_for(self.view, prefix)
        if others:
            return self._ask_target(plays)
        if not self.shows_effects or chosen == prefix + self._confirmed:
            return play
        doubtful = self._harms(play) if guessed is None else guessed and self._backfires(play)
        if doubtful or choices.effect(self.view, play).ends:
            return self._ask_if_sure(play)
        return play

    def first_targets(self, plays: Sequence[Play]) -> list[Choice]:
        return [self._first_target(each) for each in self._by_first_target(plays)]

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

    def _harms(self, play: Play) -> bool:
        own = choices.effect(self.view, play).changes[choices.seat_of(self.view)]
        return own < 0 or self._gain(play) < 0

    def _gain(self, play: Play) -> int:
        """Against all rivals together; nothing where effects are not shown."""
        if not self.shows_effects:
            return 0
        seat, changes = choices.seat_of(self.view), choices.effect(self.view, play).changes
        rivals = opponents(seat, self.view.playing, self.view.last)
        return changes[seat] - sum(changes[other] for other in rivals)

    def _by_first_target(self, plays: Sequence[Play]) -> list[list[Play]]:
        by_spot: dict[Spot, list[Play]] = {}
        for play in self._best_first(plays):
            by_spot.setdefault(play.at, []).append(play)
        return list(by_spot.values())

    def _ask_target(self, plays: list[Play]) -> Question:
        words, card, groups = self.words, plays[0].card, self._by_first_target(plays)
        lines = [f"**{self.card_label(card)}**: {words.say(card_rule(card))}"]
        first, back = len(groups) > 1, ""
        if not first:
            lines.append(f"📍 {plain(self._spot_label(plays[0].at))}")
            groups = [[play] for play in groups[0]]
            if any(play.at != plays[0].at for play in choices.plays(self.view, card)):
                back = code(card)
        target = "woof.pick.dog" if card in TAKES_A_DOG else "woof.pick.target"
        ask = words(target if first else "woof.pick.second")
        way_back = Button(self.action(back), words("guide.back"), "◀️")
        if len(groups) > _MOST_TARGETS:
            entries = self.first_targets(plays) if first else self.second_targets(plays)
            return Question("\n".join(lines), [*in_menus(entries, ask, self.action), [way_back]])
        buttons = [self._target_button(group, first) for group in groups]
        # A phone wraps a row of five.
        rows = in_rows([*buttons, way_back], 4 if len(buttons) < 20 else 5)
        return Question("\n".join([*lines, f"👉 {ask}"]), rows)

    def _card_button(self, card: str) -> Button:
        """With the best that it can score. One that is played at once also says where."""
        best, *others = self._best_first(choices.plays(self.view, card))
        label = self.words.say(card_name(card)) if self.shows_effects else self.card_label(card)
        if others:
            label += self._scores(best)
        else:
            label += f": {self._way(best)}{self._scores(best)}"
        emoji = None if others else self._warning(best)
        return Button(self.action(code(card)), label, emoji, self._style([best, *others]))

    def _target_button(self, plays: list[Play], first: bool) -> Button:
        """For the one play with this target, or for several, the best first."""
        play, words = plays[0], self.words
        dog = top_dog(self.view.boards, play.at)
        label = self._short_spot(play.at) + (f" ({words(f'woof.card.{dog}.short')})" if dog else "")
        if len(plays) > 1:
            label += " → …" + self._scores(play, name_all=True)
            return Button(self.action(code(play.card, play.at)), label, None, self._style(plays))
        if play.to:
            if play.neighbour is None:
                start = label if first else ""
            elif first:
                start = f"{label}, {self._short_day(play.neighbour)}"
            else:
                start = self._short_spot(Spot(play.at.seat, play.neighbour))
            label = f"{start} → {self._short_spot(play.to)}".strip()
        label += self._scores(play, name_all=play.to is not None)
        return Button(self.action(play_code(play)), label, self._warning(play), self._style(plays))

    def _warning(self, play: Play) -> str | None:
        ends = self.shows_effects and choices.effect(self.view, play).ends
        return "🏁" if ends else None

    def _style(self, plays: Sequence[Play]) -> ButtonStyle:
        """For a button that leads to these plays, the best first."""
        if self._wins(plays[0]):
            return ButtonStyle.success
        return ButtonStyle.primary if self._gain(plays[0]) > 0 else ButtonStyle.secondary

    def _wins(self, play: Play) -> bool:
        if not self.shows_effects:
            return False
        effect, seat = choices.effect(self.view, play), self.view.seat
        return effect.ends and effect.winners == (seat,) and seat not in self.view.last

    def _scores(self, play: Play, *, name_all: bool = False) -> str:
        """The end of a label. Points without a name are always the player's own."""
        if not self.shows_effects:
            return ""
        changes, own = choices.effect(self.view, play).changes, self.view.seat
        seats = sorted(
            (seat for seat in self.view.playing if changes[seat]), key=lambda s: s != own
        )
        if not seats:
            return " ±0"
        if seats == [own] and not name_all:
            return f" {self.words.signed(changes[seats[0]])}"
        you = self.words("woof.picture.you")
        named = ((you if seat == own else self._short_name(seat), changes[seat]) for seat in seats)
        return " · " + ", ".join(f"{name} {self.words.signed(change)}" for name, change in named)

    def _way(self, play: Play) -> str:
        return " → ".join(self._short_spot(spot) for spot in (play.at, play.to) if spot)

    def _short_spot(self, spot: Spot) -> str:
        day = self._short_day(spot.day)
        if spot.seat == self.view.seat:
            return day
        return self.words("woof.pick.spot_theirs", name=self._short_name(spot.seat), day=day)

    def _short_day(self, day: int) -> str:
        return self.words(f"woof.day_short.{DAYS[day]}")

    def _short_name(self, seat: int) -> str:
        """Whole, if a rival's begins alike."""
        short = [shorten(name, _LONGEST_NAME) for name in self.names]
        return short[seat] if short.count(short[seat]) == 1 else self.names[seat]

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
                words(self.sure),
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

        def order(play: Play) -> tuple[bool, int, bool]:
            elsewhere = (play.to or play.at).seat != seat and play.card not in SWAP_DAYS
            return not self._wins(play), -self._gain(play), elsewhere

        return sorted(plays, key=order)

    def _changes(self, play: Play) -> str:
        effect, seat = choices.effect(self.view, play), self.view.seat
        parts = [
            self.words(
                "woof.pick.change_yours" if other == seat else "woof.pick.change_theirs",
                name=self.names[other],
                change=self.words.signed(effect.changes[other]),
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
