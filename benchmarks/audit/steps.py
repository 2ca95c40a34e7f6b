"""Every step that anybody was shown must be in the log, and stay as it first was."""

from collections.abc import Mapping
from pathlib import Path

from benchmarks.audit.tables import rows


class Steps:
    def __init__(self, database: Path, confirmed: dict[int, int]) -> None:
        """`confirmed` is the chat's own record of the latest step shown of each game."""
        self.lost: set[tuple[int, int]] = set()
        #: Steps that a restore took back, as it was meant to.
        self.undone = 0
        self._database, self._confirmed = database, confirmed
        self._first_seen: dict[tuple[int, int], bytes] = {}

    def __len__(self) -> int:
        return len(self._first_seen)

    def check(self) -> None:
        shown, log = dict(self._confirmed), _log(self._database)
        for key in ((game, step) for game, last in shown.items() for step in range(last + 1)):
            if key not in log or self._first_seen.setdefault(key, log[key]) != log[key]:
                self.lost.add(key)

    def go_back(self, backup: Path, shown_before_it: Mapping[int, int]) -> dict[int, int]:
        """Expect only what the backup holds, and all that had been shown before it was begun.

        Gives each game's last step in the backup.
        """
        held = dict(sorted(_log(backup)))
        for game, shown in list(self._confirmed.items()):
            kept = min(shown, max(held.get(game, -1), shown_before_it.get(game, -1)))
            self.undone += shown - max(kept, 0)
            for step in range(kept + 1, shown + 1):
                self._first_seen.pop((game, step), None)
            if kept < 0:
                del self._confirmed[game]
            else:
                self._confirmed[game] = kept
        return held


def _log(database: Path) -> dict[tuple[int, int], bytes]:
    moves = rows(database, "SELECT game_id, step, move FROM moves")
    # Step 0 may be a lobby, which has a row but no log yet.
    lobbies = {(game, 0): b"" for (game,) in rows(database, "SELECT id FROM games")}
    return {(game, step): move for game, step, move in moves} | lobbies
