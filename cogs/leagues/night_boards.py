"""How a game night's posts differ from a league's."""

from collections.abc import Callable
from functools import partial

from cogs.chat.posts import Button
from cogs.chat.text import plain
from cogs.leagues.boards import Boards, LeagueBoards, as_list_item
from cogs.leagues.controls import LeagueAction
from cogs.tables.declaration import Games
from cogs.tables.finding.buttons import call_me_button, call_players_button
from cogs.tables.threads import thread_name
from language import Words
from rendering.layout import Look
from rendering.leagues.night import LOOK, Cell, NightRow, night_standings, spoken_row
from rendering.picture import Picture
from sessions.community.call_list import Venue
from sessions.leagues import points, rounds
from sessions.leagues.league import FEWEST, NIGHT, League, Night, Number, Pairing, RoundFormat


def boards_of(games: Games, league: League, words: Words) -> Boards:
    return (NightBoards if league.night else LeagueBoards)(games, league, words)


class NightBoards(Boards):
    emoji = "🌙"

    @property
    def night(self) -> Night:
        assert self.league.night is not None
        return self.league.night

    def described(self, user_id: int) -> str:
        league, words = self.league, self.words
        lines = [f"**{self.title}**: {self._stage()}", f"{self.small_print()}."]
        for line, row in zip(points.night_standings(league), self._rows(), strict=True):
            lines.append(as_list_item(spoken_row(row, plain(self.spoken[line.number]), words)))
        own = league.number_of(user_id)
        if own is not None and (tables := [p for p in league.pairings if own in p.players]):
            lines += [words("night.own.title"), *(self._own_table(each, own) for each in tables)]
        return "\n".join(lines)

    def thread_names(self, index: int) -> list[str]:
        pairing, words = self.league.pairings[index], self.words
        played, number = self.night.plan[pairing.round], pairing.round + 1
        title = words("night.thread", number=number, game=self._game(played))
        players = [self.spoken[each] for each in pairing.players]
        players += words.items("table.computer_names")[: pairing.computers]
        table = sum(each.round == pairing.round for each in self.league.pairings[: index + 1])
        return [
            title if played.is_for_everybody else thread_name(title, players, words),
            words("night.thread_name", number=number, table=table),
        ]

    def look(self) -> Look:
        return LOOK

    def picture(self) -> Callable[[], Picture]:
        return partial(night_standings, self._stage(), self._rows(), self.words)

    def pitch(self) -> list[str]:
        lines = [self.words("night.pitch")]
        for number, played in enumerate(self.night.plan, 1):
            fewest, most = played.seats
            size = "everybody" if played.is_for_everybody else "duels" if most == 2 else "some"
            tables = self.words(f"night.tables.{size}", fewest=fewest, most=most)
            facts = {"game": self._game(played), "limit": self.words.duration(played.limit)}
            lines.append(self.words("night.planned", number=number, tables=tables, **facts))
        return lines

    def how_it_starts(self) -> str:
        if self.night.starts_at is None:
            return super().how_it_starts()
        at, when = (f"<t:{int(self.night.starts_at)}:{style}>" for style in "FR")
        return self.words("night.starts", at=at, when=when, fewest=FEWEST)

    def progress(self) -> list[str]:
        league, words = self.league, self.words
        tables = [each for each in league.pairings if each.round == league.round - 1]
        seated = {number for each in tables for number in each.players}
        coming = [n for n, each in enumerate(league.entrants) if each.is_ready and n not in seated]
        resting = [n for n, each in enumerate(league.entrants) if each.resting and not each.out]
        if self.night.waits_until:
            enough = sum(each.is_ready for each in league.entrants) >= FEWEST
            when = f"<t:{int(self.night.waits_until)}:R>"
            lines = [words("night.last_call" if enough else "night.too_few", when=when)]
        elif rounds.is_between_rounds(league):
            return [words("night.seating")]
        else:
            played = self.night.plan[league.round - 1]
            facts = {"game": self._game(played), "limit": words.duration(played.limit)}
            lines = [words("night.now", round=self._stage(), **facts)]
            lines += [
                f"{'✅' if each.score else '▶️'} <#{each.thread_id}>"
                for each in tables
                if each.thread_id and not each.thread_lost
            ]
        if not league.is_in_last_round:
            lines += [words("night.coming", names=self.some_names(coming))] * bool(coming)
            lines += [words("night.resting", names=self.some_names(resting))] * bool(resting)
        return lines

    def small_print(self) -> str:
        return self.words("night.points")

    def key(self) -> str:
        """Each later round posts anew, at the foot of the channel."""
        return f"open/{max(1, self.league.round)}/"

    def call_buttons(self) -> list[Button]:
        league, words = self.league, self.words
        call = [call_players_button(Venue(NIGHT, league.id), words)]
        return [call_me_button(NIGHT, words), *call * (len(league.entrants) < league.most)]

    def playing_buttons(self) -> list[Button]:
        return [*self.buttons(LeagueAction.JOIN), *super().playing_buttons()]

    def last_lines(self) -> list[str]:
        return [] if self.league.is_in_last_round else [f"-# {self.words('night.cut_short')}"]

    def last_buttons(self) -> list[Button]:
        return [*self.buttons(LeagueAction.AGAIN), *super().last_buttons()]

    def _game(self, played: RoundFormat) -> str:
        return self.games[played.kind].title(self.words)

    def _stage(self) -> str:
        if self.league.status == "finished":
            return self.words("picture.night.after", count=self.league.round)
        return self._round(max(1, self.league.round))

    def _round(self, number: int) -> str:
        return self.words("night.round", number=number, rounds=len(self.night.plan))

    def _own_table(self, pairing: Pairing, own: Number) -> str:
        cell = self._cell(pairing, own)
        state = "scored" if isinstance(cell, int) else "stopped"
        if cell == "playing":
            state = "playing" if pairing.thread_id else "waiting"
        thread = f"<#{pairing.thread_id}>" if pairing.thread_id else ""
        round_ = self._round(pairing.round + 1)
        return self.words(f"night.own.{state}", round=round_, count=cell, thread=thread)

    def _cell(self, pairing: Pairing, number: Number) -> Cell:
        if pairing.score and pairing.score.placings:
            return pairing.score.placings[pairing.players.index(number)].points
        return "playing" if self.league.is_open and not pairing.score else "none"

    def _rows(self) -> list[NightRow]:
        league, rows = self.league, []
        for line in points.night_standings(league):
            entrant = league.entrants[line.number]
            cells: list[Cell] = ["none"] * league.round
            cells += ["to_come" if league.is_open else "none"] * (len(self.night.plan) - len(cells))
            for pairing in (each for each in league.pairings if line.number in each.players):
                cells[pairing.round] = self._cell(pairing, line.number)
            rows.append(
                NightRow(
                    line.rank,
                    self.names[line.number],
                    line.points,
                    cells,
                    line.wins,
                    float(line.opponents),
                    out=entrant.out,
                    resting=entrant.resting and league.is_open,
                    champion=line.number in self.champions,
                )
            )
        return rows
