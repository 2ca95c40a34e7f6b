"""Holding the database to what people asked for and what they were shown."""

import asyncio
import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec

from benchmarks.rig.chat import Chat, controls
from benchmarks.rig.players import Party, playing
from cogs.life.turn_actions import chosen_moves
from cogs.woof.hand import draw_or_pass
from games import woof
from games.catalog import GAMES
from games.meow.model import Answer, Deal
from games.woof.typed_plays import play_code
from sessions.errors import Stale
from sessions.table import Table

#: Longer than the publisher's first few retries and a request that hangs.
SETTLE_SECONDS = 45


class Audit:
    def __init__(self, database: Path, chat: Chat, parties: Sequence[Party]) -> None:
        self._database, self._chat, self._parties = database, chat, parties
        self._confirmed: dict[tuple[int, int], bytes] = {}
        self.lost: set[tuple[int, int]] = set()

    def check_confirmed(self) -> None:
        """Every step that anybody was shown must be in the log, and stay as it first was."""
        shown = dict(self._chat.confirmed)
        log = {
            (game, step): move for game, step, move in self._rows("game_id, step, move", "moves")
        }
        # Step 0 may be a lobby, which has a row but no log yet.
        log |= {(game, 0): b"" for (game,) in self._rows("id", "games")}
        for key in ((game, step) for game, last in shown.items() for step in range(last + 1)):
            if key not in log or self._confirmed.setdefault(key, log[key]) != log[key]:
                self.lost.add(key)

    def doubled(self) -> int:
        return sum(self._unexplained(party) for party in self._parties)

    async def conclude(self) -> dict[str, int]:
        """Call with the bot running and healthy, and nobody playing."""
        stuck = await _wait_until_none(self._behind)
        marks = {party: self._progress(party) for party in self._parties}
        async with playing(self._parties):
            stuck |= await _wait_until_none(
                lambda: {p.channel.id for p, mark in marks.items() if self._progress(p) == mark}
            )
        stuck |= await _wait_until_none(self._behind)
        self.check_confirmed()
        return {
            "lost": len(self.lost),
            "doubled": self.doubled(),
            "stuck": len(stuck),
            "doubled_boards": sum(self._doubled_boards(party) for party in self._parties),
            "moves": len(self._confirmed),
        }

    def _progress(self, party: Party) -> list[int]:
        games = self._rows("id", f"games WHERE channel_id = {party.channel.id}")
        return [self._chat.confirmed.get(game_id, 0) for (game_id,) in games]

    def _behind(self) -> set[int]:
        """The channels whose board does not show their latest game as it is stored."""
        behind = set()
        for party in self._parties:
            where = f"games WHERE channel_id = {party.channel.id} ORDER BY id DESC LIMIT 1"
            for game_id, details, unshown in self._rows(
                "id, details, shown_version < version", where
            ):
                board, step = party.channel.board, msgspec.json.decode(details, type=Table).step
                shown = {(a.game_id, a.step) for a, _ in controls(board)} if board else set()
                if unshown or (game_id, step) not in shown:
                    behind.add(party.channel.id)
        return behind

    def _doubled_boards(self, party: Party) -> int:
        """A race keeps one message for each step, and any other game one in all."""
        boards: Counter[object] = Counter()
        previous = None
        for message in party.channel.messages.values():
            actions = [action for action, _ in controls(message) if action.game_id]
            if actions:
                step = actions[0].step if party.kind == "meow" else 0
                boards[actions[0].game_id, step, party.kind == "meow" and message["content"]] += 1
            elif message["content"] == previous:
                boards[message["id"]] += 2
            previous = message["content"]
        return boards.total() - len(boards)

    def _unexplained(self, party: Party) -> int:
        """People's logged moves that no press accounts for, and snapshots that the log does not."""
        game, count = GAMES[party.kind], 0
        where = f"games WHERE channel_id = {party.channel.id} AND state IS NOT NULL"
        for game_id, details, snapshot in self._rows("id, details, state", where):
            table = msgspec.json.decode(details, type=Table)
            where = f"moves WHERE game_id = {game_id} AND step <= {table.step} ORDER BY step"
            (_, opening), *log = self._rows("seat, move", where)
            moves = [msgspec.json.decode(move, type=game.move_type) for _, move in log]
            state = msgspec.json.decode(opening, type=game.state_type)
            explained = dealt_at = 0
            for step, ((seat, _), move) in enumerate(zip(log, moves, strict=True)):
                person = table.players[seat].person if seat >= 0 else None
                dealt_at = step + 1 if isinstance(move, Deal) else dealt_at
                if person and isinstance(move, Answer):
                    count += (person.id, *move.words) not in party.asked[game_id, dealt_at]
                elif person and party.kind != "meow" and step >= explained:
                    codes = [code for who, code in party.asked[game_id, step] if who == person.id]
                    made = _lengths(party.kind, game.view(state, seat), codes, moves[step:])
                    explained = step + max(made, default=0)
                    count += explained == step
                state, _ = game.apply(state, seat, move)
            count += state != msgspec.json.decode(snapshot, type=game.state_type)
        return count

    def _rows(self, columns: str, source: str) -> list[Any]:
        # Read-only, so that recovering from the kill is left to the bot.
        with closing(sqlite3.connect(f"{self._database.as_uri()}?mode=ro", uri=True)) as connection:
            return connection.execute(f"SELECT {columns} FROM {source}").fetchall()


def _lengths(kind: str, view: Any, codes: Sequence[str], log: Sequence[Any]) -> Iterator[int]:
    """For each code that the log goes on with, how many moves it accounts for."""
    for code in codes:
        if kind == "woof":
            played = isinstance(log[0], woof.Play) and play_code(log[0]) == code.removesuffix("!")
            if played or (code == "draw" and log[0] == draw_or_pass(view)):
                yield 1
            continue
        try:
            asked = list(chosen_moves(view, code))
        except Stale:
            continue
        if log[: len(asked)] == asked:
            yield len(asked)


async def _wait_until_none(find: Callable[[], set[int]]) -> set[int]:
    """The channels that `find` names at every look."""
    deadline, left = time.monotonic() + SETTLE_SECONDS, find()
    while left and time.monotonic() < deadline:
        await asyncio.sleep(0.2)
        left &= find()
    return left
