"""What a party asked for, and when its channel showed it.

In every benchmark, a move is a person's whole turn, or a race card that a person answers. It
counts once the channel has its picture.
"""

import asyncio
import re
import time
from dataclasses import dataclass

from benchmarks.rig.chat import Channel, moment
from benchmarks.rig.payloads import Json


def called(board: Json) -> int | None:
    """The person to move, who is mentioned last."""
    mentions = re.findall(r"<@(\d+)>", board["content"])
    return int(mentions[-1]) if mentions else None


@dataclass
class Request:
    """A press that changes the board, or a right answer."""

    game_id: int
    step: int
    person: int
    board_id: str
    sent_at: float
    shown_at: float | None = None
    #: False for a press in the middle of a turn.
    ends_move: bool = True
    picture_bytes: int = 0

    @property
    def wait(self) -> float:
        """So far, if it has not been shown."""
        return (self.shown_at or time.monotonic()) - self.sent_at


class MoveLog:
    def __init__(self, channel: Channel, kind: str) -> None:
        self.shown: list[Request] = []
        self.waiting: dict[tuple[int, int], Request] = {}
        #: Requests whose card was withdrawn, or whose game ended.
        self.passed_over: list[Request] = []
        self._channel, self._kind = channel, kind
        self._grown = asyncio.Event()
        channel.on_picture.append(self._see)

    @property
    def moves(self) -> list[Request]:
        return [request for request in self.shown if request.ends_move]

    def ask(self, game_id: int, step: int, person: int) -> None:
        """Asking again does not restart the clock."""
        board = self._channel.board
        if board and (moment(board) or (0, 0)) <= (game_id, step):
            request = Request(game_id, step, person, board["id"], time.monotonic())
            self.waiting.setdefault((game_id, step), request)

    def withdraw(self, game_id: int, step: int) -> None:
        """The press was answered with a question."""
        self.waiting.pop((game_id, step), None)

    async def next_shown(self) -> Request:
        self._grown.clear()
        await self._grown.wait()
        return self.shown[-1]

    def _see(self, message: Json) -> None:
        at = moment(message)
        is_verdict = any(each["filename"] == "meow-verdict.png" for each in message["attachments"])
        for key, request in list(self.waiting.items()):
            if not is_verdict and (at is None or at <= key):
                continue
            del self.waiting[key]
            if is_verdict or (self._kind != "meow" and at and at[0] == request.game_id):
                same_turn = message["id"] == request.board_id and called(message) == request.person
                request.ends_move = self._kind != "life" or not same_turn
                request.picture_bytes = sum(each["size"] for each in message["attachments"])
                request.shown_at = time.monotonic()
                self.shown.append(request)
                self._grown.set()
            else:
                self.passed_over.append(request)
