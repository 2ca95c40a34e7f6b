"""A person's games in one server, lobbies they could join, and moves that wait in other servers."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import StrEnum

from discord import ButtonStyle

from cogs.chat.access import Sight
from cogs.chat.posts import Action, Button, Control, Post, in_rows
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.chat.text import message_link, plain, shorten, split_message
from cogs.tables import boards
from cogs.tables.declaration import Games
from cogs.tables.seats import label_names, message_names
from language import Words
from rendering.names import marked
from sessions import lobby, overdue
from sessions.clocks import FORFEIT, OVERDUE
from sessions.leagues.store import Leagues, Stored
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
    def __init__(self, sight: Sight, store: Store, leagues: Leagues, games: Games) -> None:
        self._sight = sight
        self._store = store
        self._leagues = leagues
        self._games = games

    @action(InboxAction.PAGE)
    async def show(self, press: Press) -> None:
        """Four queries, however many games there are."""
        words, user_id = press.words, press.person.id
        lobbies = await self._store.lobbies_in(press.guild_id)
        calls, own = await self._calls_and_own(press, lobbies)
        leagues = [
            each
            for each in await self._leagues.open_for_person(user_id, press.guild_id)
            if await self._sight.can_see(press, each.league.channel_id)
        ]
        free = [
            each
            for each in lobbies
            if not each.table.awaited
            and lobby.may_join(each.table, user_id)
            # Strangers' lobbies are too many to ask Discord about each.
            and await self._can_see(press, each, may_ask=False)
        ]
        lines = [words("my_games.title" if calls or own or leagues else "my_games.none")]
        lines += [self._lobby_line("my_games.call", each, words) for each in calls]
        lines += [self._line(each, press) for each in own]
        lines += [self._league_line(each, words) for each in leagues]
        elsewhere = await self._store.playing_elsewhere(user_id, press.guild_id)
        if waiting := [each for each in elsewhere if self._waits(each, press)]:
            lines.append(words("my_games.other_servers"))
            lines += [self._foreign_line(each, words) for each in waiting]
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
        hands = [
            _against(_opponents(each, press), button, words)
            for each in own
            if self._waits(each, press) and _link(each) in pages[page]
            for button in self._games[each.table.kind].inbox_buttons(each, words)[:1]
        ]
        await press.replace(Post(pages[page], rows=[*in_rows(hands[:_MOST_BUTTONS]), flips]))

    async def next_game_buttons(self, press: Press, played: int) -> list[Button]:
        """For after a move in the game `played`, if another waits."""
        own = await self._store.open_for_person(press.person.id, press.guild_id, besides=played)
        if not await self._visible(press, (each for each in own if self._waits(each, press))):
            return []
        label = press.words("my_games.next")
        return [Button(Action(COG, InboxAction.NEXT), label, "📥", ButtonStyle.primary)]

    @action(InboxAction.NEXT)
    async def show_next(self, press: Press) -> None:
        """In a new note, because the pressed one may be above another game's board by now."""
        words = press.words
        everything = Button(Action(COG, InboxAction.PAGE), words("my_games.all"), "🗂️")
        waiting = next((each for each in await self._own(press) if self._waits(each, press)), None)
        if waiting is None:
            await press.tell(Post(words("my_games.none_waiting"), rows=[[everything]]))
            return
        if await self._games[waiting.table.kind].open_from_inbox(press, waiting):
            return
        names = _opponents(waiting, press)
        heading = words("my_games.next_is", names=plain(names))
        buttons = self._games[waiting.table.kind].inbox_buttons(waiting, words)
        row = [*(_against(names, button, words) for button in buttons), everything]
        await press.tell(Post(f"{heading}\n{self._line(waiting, press)}", rows=[row]))

    async def offer_games(
        self, press: Press, kind: str, typed: Callable[[Session], Button | str] | None = None
    ) -> bool:
        """For a command outside any game of the person's. False if they have none of this kind.

        `typed` gives the button that carries the command out in a game, or why it cannot.
        """
        words, game = press.words, self._games[kind]
        calls, own = (
            [s for s in found if s.table.kind == kind and s.table.channel_id != press.channel_id]
            for found in await self._calls_and_own(
                press, await self._store.lobbies_in(press.guild_id)
            )
        )
        if not calls and not own:
            return False
        buttons, notes = [], {}
        for each in [each for each in own if each.state is not None][:_MOST_BUTTONS]:
            names, style = _opponents(each, press), self._style(each, press)
            offer = typed(each) if typed else ""
            if isinstance(offer, Button):
                buttons.append(replace(_against(names, offer, words), style=style))
                continue
            notes[each.id] = f"\n-# {offer}" if offer else ""
            opening = game.inbox_buttons(each, words)[:1]
            buttons += [Button(button.action, names, button.emoji, style) for button in opening]
        lines = [words("my_games.elsewhere" if buttons else "my_games.none_begun")]
        lines += [self._lobby_line("my_games.call", each, words) for each in calls]
        lines += [self._line(each, press) + notes.get(each.id, "") for each in own]
        page = split_message("\n".join(lines))[0]
        everything = Button(Action(COG, InboxAction.PAGE), words("my_games.all"), "🗂️")
        await press.tell(Post(page, rows=[*in_rows(buttons), [everything]]))
        return True

    async def _calls_and_own(
        self, press: Press, lobbies: list[Session]
    ) -> tuple[list[Session], list[Session]]:
        """The lobbies that wait for the person's answer, and their other games."""
        calls = [s for s in lobbies if any(each.id == press.person.id for each in s.table.awaited)]
        called = {each.id for each in calls}
        own = [each for each in await self._own(press) if each.id not in called]
        return await self._visible(press, calls), own

    async def _own(self, press: Press) -> list[Session]:
        """Moves to make come first, then overdue players to decide about; each by urgency."""

        def urgency(session: Session) -> tuple[bool, bool, bool, float]:
            deadlines = session.table.deadlines
            due = deadlines.get(FORFEIT) or deadlines.get(OVERDUE, session.updated_at)
            waits, decides = self._waits(session, press), _decides(session, press)
            return not waits, not decides, FORFEIT not in deadlines, due

        own = await self._store.open_for_person(press.person.id, press.guild_id)
        return sorted(await self._visible(press, own), key=urgency)

    def _waits(self, session: Session, press: Press) -> bool:
        table = session.table
        seat = table.seat_of(press.person.id)
        return table.status == "playing" and self._games[table.kind].waits_for(session, seat)

    def _style(self, session: Session, press: Press) -> ButtonStyle:
        return ButtonStyle.primary if self._waits(session, press) else ButtonStyle.secondary

    def _line(self, session: Session, press: Press) -> str:
        table, words, game = session.table, press.words, self._games[session.table.kind]
        if table.status == "lobby":
            return self._lobby_line("my_games.seated", session, words)
        names, own = message_names(table, words), table.seat_of(press.person.id)
        last = table.ranked_last
        scores = [marked(n, seat in last, words) for seat, n in enumerate(game.scores(session))]
        others = [seat for seat in table.contenders if seat != own][:_MOST_OPPONENTS]
        score = [words("my_games.you", score=scores[own])] if own is not None else []
        score += [f"{names[seat]} {scores[seat]}" for seat in others]
        waits = self._waits(session, press)
        status = words("my_games.your_move") if waits else boards.status(game, session, words)
        decides = _decides(session, press)
        if FORFEIT in table.deadlines:
            key = "my_games.you_forfeit" if waits else "my_games.they_forfeit"
            status += " " + words(key, when=f"<t:{int(table.deadlines[FORFEIT])}:R>")
        elif decides:
            claims = overdue.may_claim(session)
            status += " " + words("my_games.decide_duel" if claims else "my_games.decide")
        elif table.overdue:
            status += " " + words("my_games.overdue")
        elif OVERDUE in table.deadlines and len(table.present) > 1:
            status += " " + words("my_games.due", when=f"<t:{int(table.deadlines[OVERDUE])}:R>")
        for seat, player in enumerate(table.players):
            if player.present and (back := player.away_until(session.now)):
                key = "my_games.you_are_away" if seat == own else "my_games.away"
                status += " " + words(key, name=names[seat], when=f"<t:{int(back)}:f>")
        key = "my_games.waiting" if waits or decides else "my_games.other"
        return words(
            key, game=game.title(words), score=" · ".join(score), status=status, link=_link(session)
        )

    def _foreign_line(self, session: Session, words: Words) -> str:
        """Without names or scores, since we cannot tell from here who may see that channel."""
        table, status = session.table, words("my_games.your_move")
        if FORFEIT in table.deadlines:
            status = words("my_games.you_forfeit", when=f"<t:{int(table.deadlines[FORFEIT])}:R>")
        elif table.overdue:
            status = words("my_games.overdue")
        elif OVERDUE in table.deadlines and len(table.present) > 1:
            status = words("my_games.due", when=f"<t:{int(table.deadlines[OVERDUE])}:R>")
        title = self._games[table.kind].title(words)
        return words("my_games.foreign", game=title, status=status, link=_link(session))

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

    def _league_line(self, stored: Stored, words: Words) -> str:
        league = stored.league
        title = league.name or words(league.title_key)
        link = message_link(league.guild_id, league.channel_id, stored.shown.message_id)
        if league.night and league.night.starts_at:
            when = f"<t:{int(league.night.starts_at)}:R>"
            return words("my_games.night_starts", league=plain(title), when=when, link=link)
        if league.status == "signup":
            when = f"<t:{int(league.expires_at)}:R>"
            return words("my_games.signed_up", league=plain(title), when=when, link=link)
        played = sum(pairing.score is not None for pairing in league.pairings)
        progress = words("picture.league.progress", played=played, games=len(league.pairings))
        if league.night:
            rounds = len(league.night.plan)
            progress = words("night.round", number=max(1, league.round), rounds=rounds)
        return words("my_games.league", league=plain(title), progress=progress, link=link)

    async def _can_see(self, press: Press, session: Session, *, may_ask: bool = True) -> bool:
        table = session.table
        return await self._sight.can_see(press, table.channel_id, table.parent_id, may_ask=may_ask)

    async def _visible(self, press: Press, sessions: Iterable[Session]) -> list[Session]:
        return [each for each in sessions if await self._can_see(press, each)]


def naming_its_game(post: Post | str, session: Session, press: Press) -> Post:
    """Outside its game's channel, a private post says which game it is about.

    So do its menus and main buttons, since a phone shows them with the text scrolled away.
    """
    post, words = Post(post) if isinstance(post, str) else post, press.words
    if press.channel_id == session.table.channel_id:
        return post
    names = _opponents(session, press)

    def named(item: Control) -> Control:
        if not isinstance(item, Button):
            label = words("my_games.menu_against", label=item.placeholder, names=names)
            return replace(item, placeholder=label)
        is_main = item.emoji and item.style != ButtonStyle.secondary
        return _against(names, item, words) if is_main else item

    heading = words("my_games.game_against", names=plain(names), link=_link(session))
    rows = [[named(item) for item in row] for row in post.rows]
    return replace(post, text=f"{heading}\n{post.text}", rows=rows)


def _against(names: str, button: Button, words: Words) -> Button:
    return replace(button, label=words("my_games.against", label=button.label, names=names))


def _opponents(session: Session, press: Press) -> str:
    """Short enough for a button, and without markup."""
    names, own = label_names(session.table, press.words), session.table.seat_of(press.person.id)
    return shorten(press.words.join([name for seat, name in enumerate(names) if seat != own]), 40)


def _decides(session: Session, press: Press) -> bool:
    table = session.table
    return table.overdue and table.seat_of(press.person.id) in overdue.may_decide(session)


def _link(session: Session) -> str:
    return message_link(session.table.guild_id, session.table.channel_id, session.shown.message_id)
