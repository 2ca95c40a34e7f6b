"""How a lobby looks."""

from functools import partial

from discord import ButtonStyle

from cogs.chat.posts import Board, Button, Post
from cogs.chat.text import plain
from cogs.tables.controls import LOBBY_REACTIONS, PAT_REACTION, TableAction, control
from cogs.tables.declaration import SomeGame
from cogs.tables.seats import message_names, picture_names
from language import Words
from rendering.lobbies import lobby as lobby_picture
from rendering.names import Name
from sessions.session import EXPIRE, Session


def lobby_board(game: SomeGame, session: Session, words: Words) -> Board:
    table = session.table
    reactions = {"🐾": TableAction.JOIN} if table.invited else {**LOBBY_REACTIONS}
    if game.patting_starts:
        reactions |= PAT_REACTION
    names = picture_names(table, words)
    guest = table.invited
    invited = (
        Name(guest.name, guest.username) if guest and table.seat_of(guest.id) is None else None
    )
    picture = partial(lobby_picture, game.kind, names, table.most, words, game.look, invited)
    post = Post(_text(game, session, words), picture, _rows(game, session, words))
    return Board(post, "lobby/", reactions, calls=table.invited.id if table.invited else None)


def _text(game: SomeGame, session: Session, words: Words) -> str:
    table = session.table
    names = message_names(table, words)
    lines = [f"## {game.title(words)}", words(f"games.{game.kind}.pitch")]
    if table.invited:
        lines.append(words("lobby.challenge", name=names[0], mention=f"<@{table.invited.id}>"))
    elif len(names) < table.fewest:
        lines.append(words("lobby.waiting", count=table.fewest - len(names)))
    else:
        lines.append(words("lobby.ready"))
    lines.append(words("lobby.seated", names=words.join(names), taken=len(names), most=table.most))
    if game.patting_starts and table.starter_id is None:
        lines.append(words("lobby.pat_to_start"))
    elif game.patting_starts:
        seat = table.seat_of(table.starter_id or 0)
        guest = plain(table.invited.name) if table.invited else ""
        lines.append(words("lobby.patted", name=guest if seat is None else names[seat]))
    rated = game.can_be_rated(table.options) and all(player.person for player in table.players)
    facts = [
        *game.lobby_facts(table, words),
        words("lobby.rated" if rated else "lobby.unrated"),
        words("lobby.expires", when=f"<t:{int(table.deadlines[EXPIRE])}:R>"),
    ]
    return "\n".join([*lines, "-# " + " · ".join(facts)])


def _rows(game: SomeGame, session: Session, words: Words) -> list[list[Button]]:
    table = session.table

    def button(
        name: str, key: str, emoji: str, style: ButtonStyle = ButtonStyle.secondary
    ) -> Button:
        return Button(control(name, session), words(f"lobby.{key}"), emoji, style)

    if table.invited:
        first = [
            button(TableAction.JOIN, "accept", "🐾", ButtonStyle.success),
            button(TableAction.UNJOIN, "decline", "🚪"),
        ]
    else:
        first = [
            button(TableAction.JOIN, "join", "🐾", ButtonStyle.primary),
            button(TableAction.ADD, "add_computer", "🤖"),
            button(TableAction.BEGIN, "start", "▶️", ButtonStyle.success),
            button(TableAction.UNJOIN, "leave", "🚪"),
        ]
    second = [button(TableAction.PAT, "pat", "🐕")] if game.patting_starts else []
    if any(player.person is None for player in table.players):
        second.append(button(TableAction.REMOVE, "remove_computer", "➖"))
    elif game.has_hints:
        switch = "off" if table.options.hints else "on"
        label = words(f"lobby.hints_{switch}")
        second.append(Button(control(TableAction.HINTS, session, switch), label, "💡"))
    return [first, [*second, *game.lesson_buttons(words)]]
