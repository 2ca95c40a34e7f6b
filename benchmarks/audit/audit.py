"""The audit of a whole run: what it looks at along the way, and its figures at the end."""

import asyncio
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from benchmarks.audit.boards import doubled_boards, is_behind
from benchmarks.audit.presses import unexplained
from benchmarks.audit.results import contradictions
from benchmarks.audit.steps import Steps
from benchmarks.audit.tables import rows
from benchmarks.people.party import Party, playing
from benchmarks.rig.chat import Chat, controls, is_ending, moment
from benchmarks.rig.payloads import Json

#: Longer than the publisher's first few retries and a request that hangs.
SETTLE_SECONDS = 45
#: For what the bot does at once if it does it at all, but perhaps behind a route's limit.
PROMPT_SECONDS = 8


class Audit:
    def __init__(self, database: Path, chat: Chat, parties: Sequence[Party]) -> None:
        self.steps = Steps(database, chat.confirmed)
        self.contradictions: set[tuple[int, str]] = set()
        #: The games begun after a backup that was then restored.
        self.undone_games: set[int] = set()
        self._database, self._chat, self._parties = database, chat, parties
        self._stuck: set[int] = set()
        self._doubled_before_restore = 0
        self._podiums: set[str] = set()
        #: The messages that show what a restore took back, as they were then.
        self._undone: dict[str, Json] = {}

    def check(self) -> None:
        """Call at any time, and after each kill."""
        self.steps.check()
        endings = self._chat.endings
        self.contradictions.update(contradictions(self._database, endings))
        self._podiums.update(each["id"] for each in endings if each["attachments"])

    def doubled(self) -> int:
        return self._doubled_before_restore + self._unexplained(self._database)

    def go_back(self, backup: Path, shown_before_it: Mapping[int, int]) -> None:
        """Call with the bot stopped, just before the restore. What it undoes is audited first."""
        self.check()
        self._doubled_before_restore += self._unexplained(self._database)
        # What the backup holds will be counted again at the end.
        self._doubled_before_restore -= self._unexplained(backup)
        held = self.steps.go_back(backup, shown_before_it)
        self.undone_games |= _ids(self._database) - held.keys()
        over = _ids(backup, "status IN ('finished', 'closed')")

        def is_undone(message: Json) -> bool:
            game_id, step = moment(message) or (0, 0)
            ended_later = is_ending(message) and game_id not in over
            return bool(game_id) and (step > held.get(game_id, -1) or ended_later)

        self._chat.endings[:] = [each for each in self._chat.endings if not is_undone(each)]
        for party in self._parties:
            party.go_back(held)
            messages = party.channel.messages.values()
            self._undone |= {each["id"]: dict(each) for each in messages if is_undone(each)}

    async def await_restored_boards(self) -> None:
        """Call after the restart, with nobody playing: open games must come back unasked."""
        self._stuck |= await _wait_until_none(self._behind, PROMPT_SECONDS)
        for party in self._parties:
            board = party.channel.board
            if board and self._is_undone(board):
                party.dead_board = board

    async def conclude(self) -> dict[str, int]:
        """Call with the bot running and healthy, and nobody playing."""
        stuck = self._stuck | await _wait_until_none(self._behind)
        marks = {party: self._progress(party) for party in self._parties}
        async with playing(self._parties):
            stuck |= await _wait_until_none(
                lambda: {p.channel.id for p, mark in marks.items() if self._progress(p) == mark}
            )
        stuck |= await _wait_until_none(self._behind)
        # Earlier boards are deleted in the background.
        untidy = await _wait_until_none(
            lambda: {p.channel.id for p in self._parties if self._doubled_boards(p)}, PROMPT_SECONDS
        )
        self.check()
        for channel_id in sorted(stuck):
            board = self._chat.channels[channel_id].board
            print(
                f"Channel {channel_id} is stuck at {board and board['content']!r}", file=sys.stderr
            )
        for channel_id in sorted(untidy):
            print(f"Channel {channel_id} shows something twice:", file=sys.stderr)
            for each in self._chat.channels[channel_id].messages.values():
                names = [action.name for action, _ in controls(each)]
                print(f"  {moment(each)} {names} {each['content']!r}", file=sys.stderr)
        for game_id, part in sorted(self.contradictions):
            print(f"Game {game_id} is contradicted by its {part}", file=sys.stderr)
        return {
            "lost": len(self.steps.lost),
            "doubled": self.doubled(),
            "stuck": len(stuck),
            "contradictions": len(self.contradictions),
            "doubled_boards": sum(
                self._doubled_boards(party) for party in self._parties if party.channel.id in untidy
            ),
            "moves": sum(len(party.log.moves) for party in self._parties),
            "steps_checked": len(self.steps),
            "results_checked": len(self._podiums),
        }

    def reused_ids(self) -> int:
        return len(self.undone_games & _ids(self._database))

    def _unexplained(self, database: Path) -> int:
        return sum(unexplained(database, party) for party in self._parties)

    def _progress(self, party: Party) -> list[int]:
        games = sorted(_ids(self._database, f"channel_id = {party.channel.id}"))
        return [self._chat.confirmed.get(game_id, 0) for game_id in games]

    def _behind(self) -> set[int]:
        boards = ((party.channel.id, party.channel.board) for party in self._parties)
        return {
            channel_id
            for channel_id, board in boards
            if is_behind(self._database, channel_id, board, bool(board and self._is_undone(board)))
        }

    def _doubled_boards(self, party: Party) -> int:
        messages = party.channel.messages.values()
        undone = {each["id"] for each in messages if self._is_undone(each)}
        return doubled_boards(party.kind, messages, undone)

    def _is_undone(self, message: Json) -> bool:
        return self._undone.get(message["id"]) == message


def _ids(database: Path, where: str = "1") -> set[int]:
    return {game_id for (game_id,) in rows(database, f"SELECT id FROM games WHERE {where}")}


async def _wait_until_none(
    find: Callable[[], set[int]], seconds: float = SETTLE_SECONDS
) -> set[int]:
    """The channels that `find` names at every look."""
    deadline, left = time.monotonic() + seconds, find()
    while left and time.monotonic() < deadline:
        await asyncio.sleep(0.2)
        left &= find()
    return left
