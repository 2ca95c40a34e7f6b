"""A channel must show its latest game as it is stored, and only once."""

from collections import Counter
from collections.abc import Container, Iterable
from pathlib import Path

import msgspec

from benchmarks.audit.tables import decode, rows
from benchmarks.rig.chat import controls, is_board, moment
from benchmarks.rig.payloads import Json
from games import meow
from games.meow.model import Leave

#: Of a race's cards and verdicts, this many may stand together.
_MOST_OF_A_RACE = 4


def is_behind(database: Path, channel_id: int, board: Json | None, undone: bool) -> bool:
    """`undone` if the board shows what a restore has taken back."""
    latest = "SELECT id, details, shown_version < version FROM games WHERE channel_id = ?"
    for game_id, details, unshown in rows(database, f"{latest} ORDER BY -id LIMIT 1", channel_id):
        table, at = decode(details), board and moment(board)
        if undone and not table.is_open:
            return False
        if unshown or not at or at[0] != game_id or at[1] > table.step:
            return True
        since = rows(database, "SELECT move FROM moves WHERE game_id = ? AND step > ?", *at)
        # Somebody who leaves a race changes no picture.
        return any(
            table.kind != "meow"
            or not isinstance(msgspec.json.decode(move, type=meow.GAME.move_type), Leave)
            for (move,) in since
        )
    return False


def doubled_boards(kind: str, messages: Iterable[Json], undone: Container[str] = ()) -> int:
    """A game has one board and one of each side post. A race has a few boards, all different.

    `undone` are the IDs of messages that show what a restore took back. They do not count, but
    they still separate two messages with the same text.
    """
    seen: Counter[object] = Counter()
    of_a_race: Counter[int] = Counter()
    twins, previous = 0, None
    for message in messages:
        at = moment(message)
        if message["id"] in undone:
            pass
        elif at is None:
            twins += message["content"] == previous
        elif not is_board(message):
            seen[at[0], *(action.name for action, _ in controls(message))] += 1
        elif kind == "meow":
            seen[at, message["content"]] += 1
            of_a_race[at[0]] += seen[at, message["content"]] == 1
        else:
            seen[at[0]] += 1
        previous = message["content"]
    surplus = sum(max(0, count - _MOST_OF_A_RACE) for count in of_a_race.values())
    return twins + surplus + seen.total() - len(seen)
