"""What a verdict adds for people who want to get better: the full trace, and personal bests."""

from cogs.meow.actions import MeowSession
from cogs.meow.notes import FASTEST_HUMAN_MILLIS, editing
from games.meow.model import View
from sessions.community.records import Records

#: Someone in their first race is shown the full trace until they have won this many cards.
CARDS_TO_LEARN = 3


def readable_times(view: View) -> list[list[int]]:
    """By seat, the winning times that count for records. A party sets none."""
    if view.party:
        return [[] for _ in view.times]
    return [[millis for millis in own if millis >= FASTEST_HUMAN_MILLIS] for own in view.times]


async def coach(session: MeowSession, records: Records) -> None:
    """Add to the remarks on the card that has just been settled."""
    table, view = session.table, session.view()
    verdict, place = view.verdict, (table.guild_id, table.kind)
    if view.party or verdict is None or verdict.winner is None or verdict.millis is None:
        return
    teaches = any(miss.seat not in view.computers for miss in verdict.misses)
    if not teaches:
        learning = [
            player.person.id
            for player, score in zip(table.players, view.scores, strict=True)
            if player.person and not (player.left or player.bystander) and score <= CARDS_TO_LEARN
        ]
        teaches = bool(learning and await records.newcomers(*place, learning))
    best = False
    if (winner := table.players[verdict.winner].person) and verdict.millis >= FASTEST_HUMAN_MILLIS:
        record = await records.of(*place, winner.id)
        # It takes an earlier race to have a best time.
        if record and record.times:
            record.add_times(readable_times(view)[verdict.winner][:-1])
            best = record.is_best(verdict.millis)
    with editing(table) as notes:
        notes.remarks.teaches, notes.remarks.personal_best = teaches, best
        if best:
            notes.personal_bests.add(verdict.winner)
