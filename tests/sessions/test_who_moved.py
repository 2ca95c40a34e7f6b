"""Who has moved is noted with each move, and read from the log for games stored before."""

import sqlite3
from contextlib import closing

import msgspec
import pytest

from games import life, woof
from sessions import turns
from sessions.files.schema import MIGRATIONS
from sessions.session import Session
from sessions.store import changing_columns
from sessions.table import Person, Player, Table


def take_turns(session, count):
    for _ in range(count):
        turn = session.turn
        while session.turn == turn:
            seat = turns.mover(session)
            turns.play(session, seat, session.game.players["easy"](session.view(seat), 1), 0)


def test_a_stand_in_moves_the_seat_and_not_its_person(duel):
    session = duel(level="normal")
    take_turns(session, 1)
    assert [(p.moved, p.seat_moved) for p in session.table.players] == [
        (False, True),
        (False, False),
    ]


@pytest.mark.parametrize("stood_in", [False, True])
def test_a_draw_for_an_empty_hand_makes_nobody_a_mover(duel, stood_in):
    session = duel()
    session.state = woof.position([[[]] * 7] * 2, [["poodle"], []])
    session.table.players[1].stand_in_moved = stood_in
    turns.play(session, 0, [woof.Draw()], 0)
    player = session.table.players[1]
    assert (session.table.step, player.moved, player.seat_moved) == (2, False, stood_in)


@pytest.mark.parametrize(
    ("game", "setup"),
    [
        (woof.GAME, woof.Setup()),
        (life.GAME, life.Setup()),
        (life.GAME, life.Setup(variant="master")),
    ],
)
@pytest.mark.parametrize(
    ("own_turns", "moved"), [(0, [False, True, False]), (1, [True, True, False])]
)
def test_the_upgrade_reads_it_from_the_log(duel, game, setup, own_turns, moved):
    table = duel().table
    table.kind, table.starter_id = game.name, 1
    table.players.append(Player(Person(3, "C", "c"), "normal"))
    session = Session(game, table, 0)
    session.begin(setup, seed=3)
    take_turns(session, own_turns)
    table.players[0].level = "normal"
    take_turns(session, 4 - own_turns)
    assert [player.moved for player in table.players] == moved
    for player in table.players:
        player.moved = False
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript("".join(script.read_text() for script in MIGRATIONS[:3]))
        database.execute(
            "INSERT INTO games (status, version, updated_at, due_at, due_is_chore, details, state,"
            " kind, guild_id, channel_id, revision) VALUES (?, ?, ?, ?, ?, ?, ?, ?, 1, 1, 0)",
            [*changing_columns(session), game.name],
        )
        database.executemany("INSERT INTO moves VALUES (1, ?, ?, ?)", session.unsaved)
        database.executescript(MIGRATIONS[3].read_text())
        (details,) = database.execute("SELECT details FROM games").fetchone()
    assert [player.moved for player in msgspec.json.decode(details, type=Table).players] == moved
