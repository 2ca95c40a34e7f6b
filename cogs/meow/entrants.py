"""Who is in a race, and whom its result rates."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from cogs.meow.actions import MeowSession
from cogs.meow.notes import FASTEST_HUMAN_MILLIS, RaceNotes
from cogs.meow.options import FEWEST_RATED_CARDS, RaceOptions
from games.meow.model import Join
from games.meow.race import Attempt
from games.rules import Seat
from sessions.results import decide
from sessions.table import Person, Player


def admit(
    session: MeowSession, attempts: Iterable[Attempt], right: str, people: Mapping[int, Person]
) -> dict[int, Seat]:
    """Each attempt's seat, by user. At an open table whoever answers gets one, but after a single
    wrong word only as a bystander."""
    table, seated = session.table, RaceOptions.of(session.table.options).seated
    known = {player.person.id: seat for seat, player in enumerate(table.players) if player.person}
    seats = {}
    for _, user_id, words in attempts:
        seat = known.get(user_id)
        if seated and (seat is None or table.players[seat].left):
            continue
        if seat is None:
            seat = len(table.players)
            bystander = words != (right,) and user_id != table.host_id
            table.players.append(Player(people[user_id], bystander=bystander))
            session.play(seat, Join(), quietly=True)
        else:
            player = table.players[seat]
            if player.left:
                session.play(seat, Join(), quietly=True)
            player.left = player.bystander = False
        seats[user_id] = seat
    return seats


def conclude(session: MeowSession) -> None:
    """If the race has just finished, apply its own terms for a win and a rating."""
    table, result = session.table, session.table.result
    if result is None:
        return
    view = session.view()
    notes = RaceNotes.of(table)
    if not view.seated and any(
        notes.tries.get(seat) and seat not in view.computers for seat in table.contenders
    ):
        # A starter who asked for computers has a seat even if they never used it.
        for seat, player in enumerate(table.players):
            player.bystander |= not player.is_computer and seat not in notes.tries
    took_a_card = [seat for seat, score in enumerate(view.scores) if score]
    result = decide(table, result.places, result.reason, took_a_card)
    rated = tuple(
        seat
        for seat in result.rated
        if (view.seated or 2 * notes.tries.get(seat, 0) >= view.number)
        and sum(millis < FASTEST_HUMAN_MILLIS for millis in view.times[seat]) < 2
    )
    counts = len(notes.cards) >= FEWEST_RATED_CARDS and took_a_card and len(rated) > 1
    table.result = replace(result, rated=rated if counts else ())
