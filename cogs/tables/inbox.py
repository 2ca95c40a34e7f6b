"""A person's games in one server: what waits for them, the rest, and lobbies they could join."""

from enum import StrEnum

import discord
from discord import ButtonStyle

from cogs.chat.posts import Action, Button, Post, in_rows
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.chat.text import message_link, plain, shorten, split_message
from cogs.tables import boards
from cogs.tables.declaration import Games
from cogs.tables.seats import label_names, message_names
from language import Words
from sessions import lobby
from sessions.clocks import OVERDUE
from sessions.session import EXPIRE, Session
from sessions.store import Store

#: The cog under which the inbox's actions travel.
COG = "barkade"
_MOST_LOBBIES = 10
_MOST_OPPONENTS = 5
_MOST_BUTTONS = 20


class InboxAction(StrEnum):
    PAGE = "games"
    NEXT = "next_game"


class Inbox:
    def __init__(self, bot: discord.Client, store: Store, games: Games) -> None:
        self._bot = bot
        self._store = store
        self._games = games

    @action(InboxAction.PAGE)
    async def show(self, press: Press) -> None:
        """Two queries, however many games there are."""
        words, user_id = press.words, press.person.id
        lobbies = await self._store.find("guild_id = ? AND status = 'lobby'", [press.guild_id])
        calls = [
            each for each in lobbies if user_id in (person.id for person in each.table.awaited)
        ]
        called = {each.id for each in calls}
        own = [each for each in await self._own(press) if each.id not in called]
        free = [
            each
            for each in lobbies
            if not each.table.awaited
            and lobby.may_join(each.table, user_id)
            and self._can_see(press, each)
        ]
        lines = [words("my_games.title" if calls or own else "my_games.none")]
        lines += [self._lobby_line("my_games.call", each, words) for each in calls]
        lines += [self._line(each, press) for each in own]
        if free:
            lines.append(words("my_games.lobbies"))
            lines += [
                self._lobby_line("my_games.lobby", each, words) for each in free[-_MOST_LOBBIES:]
            ]
        pages = split_message("\n".join(lines))
        page = min(press.page, len(pages) - 1)
        flips = [
            Button(Action(COG, InboxAction.PAGE, page=to), words(key), emoji)
            for to, key, emoji in ((page - 1, "guide.back", "◀️"), (page + 1, "guide.next", "➡️"))
            if 0 <= to < len(pages)
        ]
        await press.replace(Post(pages[page], rows=[flips]))

    async def next_game_buttons(self, press: Press, played: int) -> list[Button]:
        """For after a move in the game `played`, if another waits."""
        theirs = "SELECT game_id FROM people WHERE user_id = ? AND active = 1 AND game_id != ?"
        values = [press.person.id, played, press.guild_id]
        others = await self._store.find(f"id IN ({theirs}) AND +guild_id = ?", values)
        if not any(self._waits(each, press) for each in others):
            return []
        label = press.words("my_games.next")
        return [Button(Action(COG, InboxAction.NEXT), label, "📥", ButtonStyle.primary)]

    @action(InboxAction.NEXT)
    async def show_next(self, press: Press) -> None:
        words, row = press.words, []
        line = words("my_games.none_waiting")
        if waiting := [each for each in await self._own(press) if self._waits(each, press)]:
            line = self._line(waiting[0], press)
            row = self._games[waiting[0].table.kind].inbox_buttons(waiting[0], words)
        everything = Button(Action(COG, InboxAction.PAGE), words("my_games.all"), "🗂️")
        await press.replace(Post(line, rows=[[*row, everything]]))

    async def offer_games(self, press: Press, kind: str) -> bool:
        """For a command outside any game of the person's. False if they have none of this kind."""
        own = [
            each
            for each in await self._own(press)
            if each.table.kind == kind and each.state is not None
        ]
        if not own:
            return False
        words = press.words
        lines = [words("my_games.elsewhere"), *(self._line(each, press) for each in own)]
        page = split_message("\n".join(lines))[0]
        buttons = [
            Button(
                button.action,
                shorten(words.join(self._opponents(each, press)), 40),
                button.emoji,
                self._style(each, press),
            )
            for each in own[:_MOST_BUTTONS]
            for button in self._games[kind].inbox_buttons(each, words)[:1]
        ]
        everything = Button(Action(COG, InboxAction.PAGE), words("my_games.all"), "🗂️")
        await press.tell(Post(page, rows=[*in_rows(buttons), [everything]]))
        return True

    async def _own(self, press: Press) -> list[Session]:
        """Those that wait come first, and among them the most urgent."""

        def urgency(session: Session) -> tuple[bool, float]:
            deadline = session.table.deadlines.get(OVERDUE, session.updated_at)
            return not self._waits(session, press), deadline

        return sorted(
            await self._store.open_for_person(press.person.id, press.guild_id), key=urgency
        )

    def _waits(self, session: Session, press: Press) -> bool:
        table = session.table
        seat = table.seat_of(press.person.id)
        return table.status == "playing" and self._games[table.kind].waits_for(session, seat)

    def _style(self, session: Session, press: Press) -> ButtonStyle:
        return ButtonStyle.primary if self._waits(session, press) else ButtonStyle.secondary

    def _opponents(self, session: Session, press: Press) -> list[str]:
        names, own = label_names(session.table, press.words), session.table.seat_of(press.person.id)
        return [name for seat, name in enumerate(names) if seat != own][:_MOST_OPPONENTS]

    def _line(self, session: Session, press: Press) -> str:
        table, words, game = session.table, press.words, self._games[session.table.kind]
        if table.status == "lobby":
            return self._lobby_line("my_games.seated", session, words)
        names, own = message_names(table, words), table.seat_of(press.person.id)
        scores = game.scores(session)
        others = [seat for seat in table.contenders if seat != own][:_MOST_OPPONENTS]
        score = [words("my_games.you", score=scores[own])] if own is not None else []
        score += [f"{names[seat]} {scores[seat]}" for seat in others]
        waits = self._waits(session, press)
        status = words("my_games.your_move") if waits else boards.status(game, session, words)
        if table.overdue:
            status += " " + words("my_games.overdue")
        elif OVERDUE in table.deadlines and len(table.present) > 1:
            status += " " + words("my_games.due", when=f"<t:{int(table.deadlines[OVERDUE])}:R>")
        key = "my_games.waiting" if waits else "my_games.other"
        return words(
            key, game=game.title(words), score=" · ".join(score), status=status, link=_link(session)
        )

    def _lobby_line(self, key: str, session: Session, words: Words) -> str:
        table = session.table
        names = [
            name
            for name, player in zip(message_names(table, words), table.players, strict=True)
            if not player.awaited
        ]
        if key == "my_games.seated" and table.awaited:
            key, names = "my_games.unanswered", [plain(person.name) for person in table.awaited]
        title, when = self._games[table.kind].title(words), f"<t:{int(table.deadlines[EXPIRE])}:R>"
        return words(key, game=title, names=words.join(names), when=when, link=_link(session))

    def _can_see(self, press: Press, session: Session) -> bool:
        """Without the members of a private thread, only the one that the person is in counts."""
        table, member = session.table, press.interaction and press.interaction.user
        channel = self._bot.get_channel(table.channel_id) or self._bot.get_channel(
            table.parent_id or 0
        )
        if table.channel_id == press.channel_id:
            return True
        if isinstance(channel, discord.Thread):
            channel = None if channel.is_private() else channel.parent
        if isinstance(channel, discord.abc.GuildChannel) and isinstance(member, discord.Member):
            return channel.permissions_for(member).view_channel
        return False


def _link(session: Session) -> str:
    return message_link(session.table.guild_id, session.table.channel_id, session.shown.message_id)
