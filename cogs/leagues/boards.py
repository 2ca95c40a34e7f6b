"""How a league looks: its sign-up, its standings and its end."""

from functools import partial

from discord import ButtonStyle

from cogs.chat.posts import Board, Button, Post
from cogs.chat.text import plain
from cogs.leagues.controls import LeagueAction
from cogs.tables.declaration import SomeGame
from language import Words
from rendering.leagues.standings import Row, spoken_row
from rendering.leagues.standings import standings as standings_picture
from rendering.lobbies import lobby as lobby_picture
from rendering.names import Name, spoken_names
from rendering.picture import Picture
from sessions.clocks import LAST_CALL_FOR
from sessions.leagues.league import FEWEST, MOST, League
from sessions.leagues.schedule import AT_A_TIME
from sessions.leagues.standings import leaders, standings

#: One message serves from the sign-up on, until there is something to call the organiser for.
_OPEN, _STUCK = "open/", "open/stuck/"
#: Leaves room in the last post for the rest of it, whatever the names.
_MOST_NAMED = 8


def board(game: SomeGame, league: League, words: Words) -> Board:
    match league.status:
        case "signup":
            return _signup(game, league, words)
        case "playing":
            return _playing(game, league, words)
        case "finished":
            return _finished(game, league, words)
        case "closed":
            line = words(
                f"league.closed.{league.closed_because}{'_early' * bool(league.pairings)}",
                league=plain(title(game, league, words)),
                command=league.kind,
            )
            picture = _picture(game, league, words) if league.pairings else None
            rows = [[_button(league, LeagueAction.DESCRIBE, words)]] if picture else []
            return Board(Post(line, picture, rows), "closed/")


def title(game: SomeGame, league: League, words: Words) -> str:
    return league.name or words(f"league.title.{game.kind}")


def entrant_names(league: League, words: Words) -> tuple[str, ...]:
    """By number, without markup."""
    return spoken_names(_names(league, words), words)


def described(game: SomeGame, league: League, user_id: int, words: Words) -> str:
    """The whole table in words, and this person's own games."""
    names, own = [plain(name) for name in entrant_names(league, words)], league.number_of(user_id)
    order = words("league.first_order" if league.first_rules else "picture.league.order")
    lines = [f"**{plain(title(game, league, words))}**", order]
    for line, row in zip(standings(league), _rows(league, words), strict=True):
        # Escaped, or Discord would number a list of tied ranks its own way.
        lines.append(spoken_row(row, names[line.number], words).replace(". ", "\\. ", 1))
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


def _signup(game: SomeGame, league: League, words: Words) -> Board:
    names = [plain(name) for name in entrant_names(league, words)]
    missing = FEWEST - len(names)
    lines = [
        f"## 🏆 {plain(title(game, league, words))}",
        words("league.pitch", game=game.title(words), at_a_time=AT_A_TIME),
        words("league.waiting", count=missing, name=names[0])
        if missing > 0
        else words("league.ready", name=names[0]),
        words("league.signed_up", names=words.join(names), taken=len(names), most=MOST),
    ]
    if league.lacks_permission:
        lines.append(words("league.no_permission"))
    expires = words("lobby.expires", when=f"<t:{int(league.expires_at)}:R>")
    lines.append(f"-# {_clock(league, words)} · {expires}")
    row = [
        _button(league, LeagueAction.JOIN, words, ButtonStyle.primary),
        _button(league, LeagueAction.START, words, ButtonStyle.success),
        Button(LeagueAction.LEAVE(league.id), words("lobby.leave"), "🚪"),
        _button(league, LeagueAction.MANAGE, words),
    ]
    picture = partial(
        lobby_picture, game.kind, _names(league, words), MOST, words, game.look, folded=True
    )
    return Board(Post("\n".join(lines), picture, [row]), _OPEN)


def _playing(game: SomeGame, league: League, words: Words) -> Board:
    lines = [f"## 🏆 {plain(title(game, league, words))}"]
    on = [each.thread_id for each in league.pairings if each.under_way and not each.thread_lost]
    if on:
        lines += [words("league.now_playing"), *(f"- <#{each}>" for each in on)]
    # The organiser is called only for what a moderator can mend.
    stuck = league.organiser if league.obstacle not in (None, "discord") else None
    if league.obstacle:
        mention = f"<@{stuck.id}>" if stuck else ""
        lines.append(words(f"league.obstacle.{league.obstacle}", mention=mention))
    lines.append(f"-# {_clock(league, words)}.")
    actions = (LeagueAction.DESCRIBE, LeagueAction.LEAVE, LeagueAction.MANAGE)
    row = [_button(league, name, words) for name in actions]
    post = Post("\n".join(lines), _picture(game, league, words), [row])
    return Board(post, _STUCK, called=(stuck.id,)) if stuck else Board(post, _OPEN)


def _finished(game: SomeGame, league: League, words: Words) -> Board:
    name, names = plain(title(game, league, words)), entrant_names(league, words)
    champions = leaders(league)
    people = [person for number in champions if (person := league.entrants[number].person)]
    lines = [words("league.no_champion", league=name)]
    if champions:
        named = [plain(names[number]) for number in champions[:_MOST_NAMED]]
        named += ["…"] * (len(champions) > _MOST_NAMED)
        mentions = words.join([f"<@{person.id}>" for person in people])
        lines = [words("league.champion", names=words.join(named), league=name, count=len(named))]
        lines += [words("league.congratulations", mentions=mentions)] * bool(people)
    lines.append(words("league.again", command=league.kind))
    row = [_button(league, LeagueAction.DESCRIBE, words)]
    post = Post("\n".join(lines), _picture(game, league, words), [row])
    return Board(post, "finished/", called=tuple(person.id for person in people))


def _clock(league: League, words: Words) -> str:
    move, last_call = map(words.duration, (league.pace.stand_in_after, LAST_CALL_FOR))
    return words("league.clock", move=move, last_call=last_call)


def _picture(game: SomeGame, league: League, words: Words) -> partial[Picture]:
    rows, over = _rows(league, words), not league.is_open
    return partial(standings_picture, game.kind, league.name, rows, words, game.look, over)


def _rows(league: League, words: Words) -> list[Row]:
    names = _names(league, words)
    champions = leaders(league) if league.status == "finished" else []
    on = [pairing.players for pairing in league.pairings if pairing.under_way and league.is_open]
    return [
        Row(
            line.rank,
            names[line.number],
            line.wins,
            line.played - line.wins,
            sum(line.number in players for players in on),
            line.points,
            league.entrants[line.number].out,
            line.number in champions,
        )
        for line in standings(league)
    ]


def _names(league: League, words: Words) -> list[Name]:
    former = Name(words("table.forgotten"), words("table.forgotten"))
    people = (entrant.person for entrant in league.entrants)
    return [Name(person.name, person.username) if person else former for person in people]


def _button(
    league: League, name: LeagueAction, words: Words, style: ButtonStyle = ButtonStyle.secondary
) -> Button:
    key, emoji = _LABELS[name]
    return Button(name(league.id), words(key), emoji, style)


_LABELS = {
    LeagueAction.JOIN: ("lobby.join", "🐾"),
    LeagueAction.START: ("lobby.start", "▶️"),
    LeagueAction.LEAVE: ("league.withdraw", "🚪"),
    LeagueAction.DESCRIBE: ("table.describe", "💬"),
    LeagueAction.MANAGE: ("league.manage", "🛠️"),
}
