"""The cog that a game played in turns builds on."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from cogs.chat.posts import Board, SidePost
from cogs.tables.game_cog import GameCog
from cogs.tables.guide import Guide
from cogs.tables.services import GameServices
from cogs.turns import boards
from cogs.turns.declaration import HINT, TurnAction, TurnDeclaration
from cogs.turns.moves import Moves
from cogs.turns.replays import Replays
from cogs.turns.waiting import Waiting
from games.rules import MoveT, Seat, StateT, ViewT
from language import Words
from sessions import overdue, turns
from sessions.community.preferences import ServerSettings
from sessions.errors import Stale
from sessions.session import Session
from sessions.table import Options, PaceName, Table


class TurnCog(GameCog[StateT, MoveT, ViewT], TurnDeclaration[StateT, MoveT, ViewT]):
    """A game fills in the hooks of `TurnDeclaration`, and `describe` and `score_texts`."""

    def __init__(self, services: GameServices, guide: Guide, lesson: object = None) -> None:
        super().__init__(services, guide, lesson)
        self.moves = Moves(
            self, self.tables, services.computers, services.router.limits, services.inbox
        )
        self.waiting = Waiting(
            self, self.tables, services.channels, services.preferences, services.downtime
        )
        services.router.add(self.kind, self.waiting, Replays(self, self.tables))

    def declared_actions(self) -> Iterator[str]:
        yield from (*super().declared_actions(), *TurnAction)
        if self.has_hints:
            yield HINT

    def pace_for(self, options: Options, settings: ServerSettings) -> PaceName:
        return "live" if options.computers else settings.pace or self.default_pace

    def lobby_facts(self, table: Table, words: Words) -> list[str]:
        wait = words.duration(table.pace.remind_after)
        return [words(f"turns.pace_{table.pace.name}", wait=wait)]

    def begin(self, session: Session[StateT, MoveT, ViewT]) -> None:
        session.begin(self.setup(session.table), self.services.tables.new_seed())
        turns.restart_clocks(session, self.pause_after_person)

    def leave_game(self, session: Session[StateT, MoveT, ViewT], user_id: int) -> None:
        turns.leave(session, user_id)

    def reopen(self, session: Session[StateT, MoveT, ViewT]) -> None:
        turns.reopen(session)

    def cost_of_leaving(
        self, session: Session[StateT, MoveT, ViewT], seat: Seat, words: Words
    ) -> list[str]:
        table, lines = session.table, super().cost_of_leaving(session, seat, words)
        # On their own turn the computer moves before they can have read of a way back.
        too_late = table.rated and not table.paused and seat in session.to_move
        if table.is_open and not (table.players[seat].forfeited or table.round or too_late):
            lines.append(words("turns.way_back_rated" if table.rated else "turns.way_back"))
        return lines

    async def serve_deadline(self, session: Session[StateT, MoveT, ViewT]) -> None:
        with suppress(Stale):
            if session.is_due(turns.AUTOPLAY):
                await self.moves.autoplay(session)
            elif any(map(session.is_due, overdue.DEADLINES)):
                await self.waiting.serve_clock(session)

    def go_on_after_outage(self, session: Session[StateT, MoveT, ViewT]) -> None:
        turns.wait_for_mover(session)

    async def is_hushed(self, session: Session[StateT, MoveT, ViewT], user_id: int) -> bool:
        return await self.waiting.holds_call(session, user_id)

    async def on_shown(self, session: Session[StateT, MoveT, ViewT], message_id: int) -> None:
        await self.waiting.on_shown(session)

    def side_posts(
        self, session: Session[StateT, MoveT, ViewT], words: Words
    ) -> Mapping[str, SidePost]:
        return boards.side_posts(session, words)

    def waits_for(self, session: Session[StateT, MoveT, ViewT], seat: Seat | None) -> bool:
        return boards.waits_for(session, seat)

    def playing_status(self, session: Session[StateT, MoveT, ViewT], words: Words) -> str:
        return boards.playing_status(session, words)

    def playing_board(self, session: Session[StateT, MoveT, ViewT], words: Words) -> Board:
        return boards.playing_board(self, session, words)

    def finished_board(self, session: Session[StateT, MoveT, ViewT], words: Words) -> Board:
        return boards.finished_board(self, session, words)
