"""How a league looks: its sign-up, its standings and its end."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import partial

from discord import ButtonStyle

from cogs.chat.posts import Board, Button, Post
from cogs.chat.text import plain, shorten
from cogs.leagues.controls import LeagueAction
from cogs.tables.declaration import Games
from cogs.tables.threads import thread_name
from language import Words
from rendering.layout import Look
from rendering.leagues.standings import Row, spoken_row
from rendering.leagues.standings import standings as standings_picture
from rendering.lobbies import lobby as lobby_picture
from rendering.names import Name, spoken_names
from rendering.picture import Picture
from sessions.clocks import LAST_CALL_FOR
from sessions.leagues.league import FEWEST, League, Number
from sessions.leagues.schedule import AT_A_TIME
from sessions.leagues.standings import leaders, standings

#: Leaves room in a post for the rest of it, whatever the names.
_MOST_NAMED, _ROOM_FOR_NAMES = 8, 540


class Boards(ABC):
    """What a league's posts and a night's have in common."""

    emoji: str

    def __init__(self, games: Games, league: League, words: Words) -> None:
        self.games, self.league, self.words = games, league, words
        self.title = league.name or words(league.title_key)
        former = Name(words("table.forgotten"), words("table.forgotten"))
        people = (entrant.person for entrant in league.entrants)
        #: By number: for pictures, and in words without markup.
        self.names = [Name(each.name, each.username) if each else former for each in people]
        self.spoken = spoken_names(self.names, words)
        self.champions = leaders(league) if league.status == "finished" else []

    def board(self) -> Board:
        match self.league.status:
            case "signup":
                return self._signup()
            case "playing":
                return self._playing()
            case "finished":
                return self._finished()
            case "closed":
                return self._closed()

    @abstractmethod
    def described(self, user_id: int) -> str:
        """The whole table in words, and this person's own games."""

    @abstractmethod
    def thread_names(self, index: int) -> list[str]:
        """For a pairing: a name, and a neutral one in case Discord refuses that."""

    @abstractmethod
    def look(self) -> Look: ...

    @abstractmethod
    def picture(self) -> Callable[[], Picture]: ...

    @abstractmethod
    def pitch(self) -> list[str]: ...

    @abstractmethod
    def progress(self) -> list[str]:
        """What is being played now."""

    @abstractmethod
    def small_print(self) -> str: ...

    def how_it_starts(self) -> str:
        league, missing = self.league, FEWEST - len(self.names)
        key = league.wording("waiting" if missing > 0 else "ready")
        return self.words(key, count=missing, name=plain(self.spoken[0]))

    def key(self) -> str:
        """One message serves for as long as this stays the same."""
        return "open/"

    def playing_buttons(self) -> list[Button]:
        return self.buttons(LeagueAction.DESCRIBE, LeagueAction.LEAVE, LeagueAction.MANAGE)

    def last_lines(self) -> list[str]:
        return []

    def last_buttons(self) -> list[Button]:
        return self.buttons(LeagueAction.DESCRIBE) if self.league.pairings else []

    def buttons(self, *names: LeagueAction) -> list[Button]:
        league, plain_style = self.league, ButtonStyle.secondary
        leave = league.wording("withdraw") if league.status == "playing" else "lobby.leave"
        looks = {
            LeagueAction.JOIN: ("lobby.join", "🐾", ButtonStyle.primary),
            LeagueAction.START: ("lobby.start", "▶️", ButtonStyle.success),
            LeagueAction.LEAVE: (leave, "🚪", plain_style),
            LeagueAction.DESCRIBE: ("table.describe", "💬", plain_style),
            LeagueAction.MANAGE: ("league.manage", "🛠️", plain_style),
            LeagueAction.AGAIN: ("table.rematch", "🔁", ButtonStyle.primary),
        }
        return [
            Button(name(league.id), self.words(looks[name][0]), *looks[name][1:]) for name in names
        ]

    def some_names(self, numbers: Iterable[Number]) -> str:
        names = [plain(shorten(self.spoken[number], 32)) for number in numbers]
        return self.words.join(names[:_MOST_NAMED] + ["…"] * (len(names) > _MOST_NAMED))

    def _heading(self) -> str:
        return f"## {self.emoji} {plain(self.title)}"

    def _signup(self) -> Board:
        league, words = self.league, self.words
        longest = _ROOM_FOR_NAMES // len(self.names)
        names = words.join([plain(shorten(name, longest)) for name in self.spoken])
        lines = [
            self._heading(),
            *self.pitch(),
            self.how_it_starts(),
            words("league.signed_up", names=names, taken=len(self.names), most=league.most),
        ]
        if league.lacks_permission:
            lines.append(words(league.wording("no_permission")))
        expires = words("lobby.expires", when=f"<t:{int(league.expires_at)}:R>")
        is_timed = league.night and league.night.starts_at
        lines.append(f"-# {self.small_print()}" + ("." if is_timed else f" · {expires}"))
        row = self.buttons(
            LeagueAction.JOIN, LeagueAction.START, LeagueAction.LEAVE, LeagueAction.MANAGE
        )
        rows = [row, self.call_buttons()]
        return Board(Post("\n".join(lines), self._lobby_picture(), rows), self.key())

    def call_buttons(self) -> list[Button]:
        return []

    def _lobby_picture(self) -> Callable[[], Picture]:
        kind, most = self.league.kind, self.league.most
        return partial(lobby_picture, kind, self.names, most, self.words, self.look(), folded=True)

    def _playing(self) -> Board:
        league, lines = self.league, [self._heading(), *self.progress()]
        # The organiser is called only for what a moderator can mend.
        stuck = league.organiser if league.obstacle not in (None, "discord") else None
        if league.obstacle:
            mention = f"<@{stuck.id}>" if stuck else ""
            lines.append(self.words(f"league.obstacle.{league.obstacle}", mention=mention))
        lines.append(f"-# {self.small_print()}.")
        post = Post("\n".join(lines), self.picture(), [self.playing_buttons()])
        if stuck:
            return Board(post, f"{self.key()}stuck/", called=(stuck.id,))
        return Board(post, self.key())

    def _finished(self) -> Board:
        league, words, name = self.league, self.words, plain(self.title)
        people = [person for each in self.champions if (person := league.entrants[each].person)]
        lines = [words(league.wording("no_champion"), league=name)]
        if self.champions:
            names, count = self.some_names(self.champions), len(self.champions)
            mentions = words.join([f"<@{person.id}>" for person in people])
            lines = [words(league.wording("champion"), names=names, league=name, count=count)]
            lines += [words("league.congratulations", mentions=mentions)] * bool(people)
        post = Post("\n".join([*lines, *self.last_lines()]), self.picture(), [self.last_buttons()])
        return Board(post, "finished/", called=tuple(person.id for person in people))

    def _closed(self) -> Board:
        league = self.league
        key = league.wording(f"closed.{league.closed_because}{'_early' * bool(league.pairings)}")
        line = self.words(key, league=plain(self.title), command=league.kind)
        picture = self.picture() if league.pairings else None
        return Board(Post(line, picture, [self.last_buttons()]), "closed/")


def as_list_item(line: str) -> str:
    """Escaped, or Discord would number a list of tied ranks its own way."""
    return line.replace(". ", "\\. ", 1)


class LeagueBoards(Boards):
    emoji = "🏆"

    def described(self, user_id: int) -> str:
        league, words = self.league, self.words
        names, own = [plain(name) for name in self.spoken], league.number_of(user_id)
        order = words("league.first_order" if league.first_rules else "picture.league.order")
        lines = [f"**{plain(self.title)}**", order]
        for line, row in zip(standings(league), self._rows(), strict=True):
            lines.append(as_list_item(spoken_row(row, names[line.number], words)))
        lines += [words("league.own.title")] * (own is not None)
        for pairing in league.pairings:
            if own in pairing.players:
                state = "playing" if pairing.under_way and league.is_open else "waiting"
                if score := pairing.score:
                    state = {own: "won", None: "no_winner"}.get(score.winner, "lost")
                    state += "_forfeit" * (score.forfeit and score.winner is not None)
                (other,) = set(pairing.players) - {own}
                thread = f"<#{pairing.thread_id}>" if pairing.thread_id else ""
                lines.append(words(f"league.own.{state}", name=names[other], thread=thread))
        return "\n".join(lines)

    def thread_names(self, index: int) -> list[str]:
        players = [self.spoken[number] for number in self.league.pairings[index].players]
        game = self.games[self.league.kind].title(self.words)
        return [
            thread_name(self.title, players, self.words),
            self.words("league.thread_name", game=game, number=index + 1),
        ]

    def look(self) -> Look:
        return self.games[self.league.kind].look

    def picture(self) -> Callable[[], Picture]:
        league, rows = self.league, self._rows()
        over = not league.is_open
        return partial(
            standings_picture, league.kind, league.name, rows, self.words, self.look(), over
        )

    def pitch(self) -> list[str]:
        game = self.games[self.league.kind].title(self.words)
        return [self.words("league.pitch", game=game, at_a_time=AT_A_TIME)]

    def progress(self) -> list[str]:
        pairings = self.league.pairings
        on = [each.thread_id for each in pairings if each.under_way and not each.thread_lost]
        return [self.words("league.now_playing"), *(f"- <#{each}>" for each in on)] if on else []

    def small_print(self) -> str:
        move, last_call = map(self.words.duration, (self.league.pace.stand_in_after, LAST_CALL_FOR))
        return self.words("league.clock", move=move, last_call=last_call)

    def last_lines(self) -> list[str]:
        return [self.words("league.again", command=self.league.kind)]

    def _rows(self) -> list[Row]:
        league = self.league
        on = [each.players for each in league.pairings if each.under_way and league.is_open]
        return [
            Row(
                line.rank,
                self.names[line.number],
                line.wins,
                line.played - line.wins,
                sum(line.number in players for players in on),
                line.points,
                league.entrants[line.number].out,
                line.number in self.champions,
            )
            for line in standings(league)
        ]
