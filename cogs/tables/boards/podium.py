"""A finished game's result, as the text and the picture of its podium."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cogs.chat.text import MESSAGE_LIMIT
from cogs.tables.seats import owner_message_names, owner_names
from games.rules import Seat
from language import Words
from rendering.names import spoken_names
from rendering.palette import Colour
from rendering.picture import Picture
from rendering.podiums import podium, rating_change
from sessions.table import Result, Table
from sessions.turns import WALKOVERS

_ROOM_FOR_THE_REST = 100
_MOST_IN_BRIEF = 6


@dataclass(frozen=True)
class Standings:
    """`scores`, `score_texts`, `sprites` and `colours` go by seat."""

    table: Table
    words: Words
    scores: Sequence[int]
    score_texts: Sequence[str]
    sprites: Sequence[str] | None = None
    colours: Sequence[Colour] | None = None

    @property
    def result(self) -> Result:
        assert self.table.result is not None
        return self.table.result

    @property
    def ranked(self) -> list[Seat]:
        return sorted(self.table.contenders, key=self.result.places.__getitem__)

    def text(self, why: str, details: Mapping[Seat, str] | None = None) -> str:
        """As many places as fit in a message. A seat's `details` go under its line."""
        words, names = self.words, owner_message_names(self.table, self.words)
        winners = [f"**{names[seat]}**" for seat in self.result.winners]
        headline = words("table.nobody_won")
        if winners:
            headline = words("table.won", names=words.join(winners), count=len(winners))
        text, ranked = f"{headline}\n{why}", self.ranked
        if wins := self.result.head_to_head:
            one, other = ranked
            text += "\n" + words(
                "table.head_to_head",
                one=names[one],
                wins=wins[one],
                losses=wins[other],
                other=names[other],
            )
        if self.result.unrated:
            text += f"\n-# {self._why_unrated()}"
        elif self.result.provisional:
            text += f"\n-# {words('records.provisional')}"
        for index, seat in enumerate(ranked):
            line = f"\n**{self.result.places[seat] + 1}.** {names[seat]}: {self.summary(seat)}"
            line += f"\n-# {details[seat]}" if details and seat in details else ""
            if len(text) + len(line) > MESSAGE_LIMIT - _ROOM_FOR_THE_REST:
                return f"{text}\n{words('table.more_places', count=len(ranked) - index)}"
            text += line
        return text

    def brief(self) -> str:
        """One line, for elsewhere than the game's channel."""
        words, names = self.words, owner_message_names(self.table, self.words)
        winners = [f"**{names[seat]}**" for seat in self.result.winners[:_MOST_IN_BRIEF]]
        scores = [f"{names[seat]}: {self._score(seat)}" for seat in self.ranked[:_MOST_IN_BRIEF]]
        headline = words("picture.podium.nobody") if len(self.ranked) != 1 else ""
        if winners:
            headline = words("picture.podium.won", names=words.join(winners), count=len(winners))
        if self.result.reason in WALKOVERS:
            headline += " " + words(f"turns.{self.result.reason}")
        return f"{headline} {' · '.join(scores)}".strip()

    def spoken(self) -> str:
        """All of the result, without markup."""
        words, result = self.words, self.result
        names = spoken_names(owner_names(self.table, words), words)
        winners = [names[seat] for seat in result.winners]
        lines = [words("picture.podium.nobody")]
        if winners:
            lines = [words("picture.podium.won", names=words.join(winners), count=len(winners))]
        for seat in self.ranked:
            place, score = result.places[seat] + 1, self.summary(seat)
            lines.append(words("picture.podium.rank", place=place, name=names[seat], score=score))
        if result.unrated:
            lines.append(self._why_unrated())
        elif result.provisional:
            lines.append(words("records.provisional"))
        return "\n".join(lines)

    def summary(self, seat: Seat) -> str:
        """The score, why the seat ranks last if it does, and its rating change."""
        words, parts = self.words, [self._score(seat)]
        if change := self.result.ratings.get(seat):
            parts.append(rating_change(change, words, seat in self.result.provisional))
        return " · ".join(parts)

    def picture(self, title: str) -> Picture:
        result, players = self.result, self.table.players
        medals = [
            seat
            for seat in self.ranked
            if seat in result.winners or (self.scores[seat] > 0 and not players[seat].ranks_last)
        ]
        return podium(
            title,
            owner_names(self.table, self.words),
            result.places,
            [self._score(seat) for seat in range(len(players))],
            self.words,
            result.winners,
            self.sprites,
            seats=self.ranked,
            medals=medals,
            ratings=result.ratings,
            provisional=result.provisional,
            colours=self.colours,
        )

    def _why_unrated(self) -> str:
        return self.words(f"table.unrated.{self.result.unrated}")

    def _score(self, seat: Seat) -> str:
        player, score = self.table.players[seat], self.score_texts[seat]
        if not player.ranks_last:
            return score
        return self.words(
            "table.score_left" if player.left or player.forfeited else "table.score_replaced",
            score=score,
        )
