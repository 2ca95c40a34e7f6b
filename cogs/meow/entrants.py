"""Who is in a race, and what its result goes by."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from cogs.meow.actions import MeowSession
from cogs.meow.notes import FASTEST_HUMAN_MILLIS, RaceNotes, editing
from cogs.meow.options import RaceOptions
from games.meow.model import Join
from games.meow.race import Attempt
from games.rules import Seat
from sessions.results import Race, decide
from sessions.table import Person, Player, Table


def bystanders(table: Table) -> set[Seat]:
    return {seat for seat, player in enumerate(table.players) if player.bystander}


def in_the_race(table: Table) -> set[int]:
    """The people whom a card waits for: also a bystander who has tried half of the cards, and
    for the first card the starter, who may have no seat yet."""
    notes = RaceNotes.of(table)
    people = {
        player.person.id
        for seat, player in enumerate(table.players)
        if player.person
        and not player.left
        and (not player.bystander or 2 * notes.tries.get(seat, 0) >= len(notes.cards))
    }
    if table.host_id and not notes.cards and not RaceOptions.of(table.options).seated:
        people.add(table.host_id)
    return people


def answered_last_card(session: MeowSession) -> set[int]:
    verdict, players = session.view().verdict, session.table.players
    tried = [players[seat] for seat in verdict.tried] if verdict else []
    return {player.person.id for player in tried if player.person and not player.left}


def admit(
    session: MeowSession, attempts: Iterable[Attempt], right: str, people: Mapping[int, Person]
) -> dict[int, Seat]:
    """Each attempt's seat, by user. At an open table whoever answers gets one, but after a single
    wrong word only as a bystander, unless it is a party."""
    table, seated = session.table, RaceOptions.of(session.table.options).seated
    known = {player.person.id: seat for seat, player in enumerate(table.players) if player.person}
    seats, guessing = {}, RaceNotes.of(table).guessing
    for _, user_id, words in attempts:
        seat = known.get(user_id)
        if seated and (seat is None or table.players[seat].left):
            continue
        if seat is None:
            seat = len(table.players)
            bystander = words != (right,) and user_id != table.host_id and not table.options.party
            table.players.append(Player(people[user_id], bystander=bystander))
            session.play(seat, Join(), quietly=True)
        else:
            player = table.players[seat]
            if player.left:
                session.play(seat, Join(), quietly=True)
            if player.bystander:
                guessing.add(seat)
            player.left = player.bystander = False
        if words == (right,):
            guessing.discard(seat)
        elif table.players[seat].bystander:
            guessing.add(seat)
        seats[user_id] = seat
    with editing(table) as notes:
        notes.guessing = guessing
    return seats


def conclude(session: MeowSession) -> None:
    """If the race has just finished, apply its own terms for a win and a rating."""
    table, result = session.table, session.table.result
    if result is None:
        return
    view = session.view()
    notes = RaceNotes.of(table)
    for seat in notes.guessing:
        table.players[seat].bystander = 2 * notes.tries.get(seat, 0) < len(notes.cards)
    if not view.seated and any(
        notes.tries.get(seat) and seat not in view.computers for seat in table.contenders
    ):
        # A starter who asked for computers has a seat even if they never used it.
        for seat, player in enumerate(table.players):
            player.bystander |= not player.is_computer and seat not in notes.tries
    took_a_card = [seat for seat, score in enumerate(view.scores) if score]
    too_fast = [
        seat
        for seat, times in enumerate(view.times)
        if sum(millis < FASTEST_HUMAN_MILLIS for millis in times) > 1
    ]
    set_for = RaceOptions.of(table.options).cards
    race = Race(view.seated, set_for, len(notes.cards), sum(view.scores), notes.tries, too_fast)
    # The result's own places have those last who were bystanders until now.
    places = (session.outcome or result).places
    table.result = decide(table, places, result.reason, took_a_card, race)
    if view.party and len(table.contenders) < 2:
        # Alone, a party is neither a game against anybody nor a time trial.
        table.result = replace(table.result, played=False)
