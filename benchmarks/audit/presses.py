"""Every logged move of a person's must come from something that they pressed or typed."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec

from benchmarks.audit.tables import decode, rows
from benchmarks.people.party import Party
from cogs.life.turn_actions import chosen_moves
from cogs.woof.hand import draw_or_pass
from games import woof
from games.catalog import GAMES
from games.meow.model import Answer, Deal
from games.woof import choices
from games.woof.typed_plays import play_code
from sessions.errors import Refused
from sessions.table import Player


def unexplained(database: Path, party: Party) -> int:
    """People's log entries that no press accounts for, and snapshots that the log does not."""
    game, count = GAMES[party.kind], 0
    begun = "SELECT id, details, state FROM games WHERE channel_id = ? AND state IS NOT NULL"
    for game_id, details, snapshot in rows(database, begun, party.channel.id):
        table = decode(details)
        query = "SELECT seat, move FROM moves WHERE game_id = ? AND step <= ? ORDER BY step"
        (_, opening), *log = rows(database, query, game_id, table.step)
        moves = [msgspec.json.decode(move, type=game.move_type) for _, move in log]
        state = msgspec.json.decode(opening, type=game.state_type)
        explained = dealt_at = 0
        for step, ((seat, _), move) in enumerate(zip(log, moves, strict=True)):
            dealt_at = step + 1 if isinstance(move, Deal) else dealt_at
            is_routine = game.routine_move and game.routine_move(game.view(state, None)) == move
            unasked = is_routine or (game.planning and game.planning.forced_move(state) == move)
            if seat >= 0 and not unasked and not (player := table.players[seat]).is_computer:
                # A forgotten seat no longer says whose it was.
                people = [player.person.id] if player.person else party.people
                asked = party.asked[game_id, dealt_at if party.kind == "meow" else step]
                codes = [code for who, code in asked if who in people]
                if isinstance(move, Answer):
                    count += " ".join(move.words) not in codes
                elif party.kind != "meow" and (
                    explained <= step < _stood_in_from(party, game_id, player, people)
                ):
                    made = _lengths(party.kind, game.view(state, seat), codes, moves[step:])
                    explained = step + max(made, default=0)
                    count += explained == step
            # The rules were told who ranked last at each move, and no stored state holds that.
            told = [seats for since, seats in table.ranked_last_since if since <= step + 1]
            state, _ = game.apply(game.told(state, told[-1] if told else ()), seat, move)
            state = game.told(state, ())
        count += state != msgspec.json.decode(snapshot, type=game.state_type)
    return count


def _stood_in_from(party: Party, game_id: int, player: Player, people: Sequence[int]) -> float:
    """The step from which a computer may have moved for this seat."""
    if player.level is None:
        return math.inf
    steps = [party.leaving[game_id, who] for who in people if (game_id, who) in party.leaving]
    # They may have asked to leave before the channel showed this game.
    return min(steps, default=0)


def _only_play(view: woof.View, play: woof.Play, code: str) -> bool:
    """A card with one target is played by the card's own code."""
    prefix, plays = code.partition("!")[0], choices.plays(view, play.card)
    return bool(prefix) and [each for each in plays if play_code(each).startswith(prefix)] == [play]


def _lengths(kind: str, view: Any, codes: Sequence[str], log: Sequence[Any]) -> Iterator[int]:
    """For each code that the log goes on with, how many moves it accounts for."""
    for code in codes:
        if kind == "woof":
            played = isinstance(log[0], woof.Play) and _only_play(view, log[0], code)
            if played or (code == "draw" and log[0] == draw_or_pass(view)):
                yield 1
            continue
        try:
            asked = list(chosen_moves(view, code))
        except Refused:
            continue
        if log[: len(asked)] == asked:
            yield len(asked)
