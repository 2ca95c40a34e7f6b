"""The stored changes of a race: dealing, verdicts, interruptions and leaving.

No clock runs for a card or a verdict until Discord shows it, so nothing passes unseen.
"""

from collections.abc import Collection, Iterable, Mapping

from cogs.meow.actions import MeowSession
from cogs.meow.entrants import admit, answered_last_card, conclude, in_the_race
from cogs.meow.notes import RaceNotes, Remarks, editing
from cogs.meow.options import RaceOptions
from games.meow import DEALER, start
from games.meow.cards import EXAMPLE
from games.meow.model import Answer, Deal, Leave, TimeUp, Withdraw
from games.meow.open_card import OpenCard
from games.meow.party_card import PartyCard
from games.meow.race import Attempt
from games.meow.rivals import react
from games.rules import Level, Seat, places_by_score
from sessions.errors import Refused, Stale
from sessions.results import unrated_by_setup
from sessions.table import DAY, MINUTE, Person, Table
from sessions.turns import LAST_PERSON

DEAL, SETTLE = "deal", "settle"
#: Reasons for a pause: the bot was away too long to go on unasked; the only player is learning.
AWAY, LESSON = "away", "lesson"

COUNTDOWN, QUICK_COUNTDOWN, WAIT_FOR_READY = 10, 4, MINUTE
#: At a game night, everybody is still on the way to the thread.
NIGHT_COUNTDOWN = 30
AFTER_VERDICT, AFTER_TRACE, AFTER_INTERRUPTION = 3, 6, 5
SHORT_ABSENCE = 2 * MINUTE
UNTOUCHED_FOR = DAY
#: A lesson that is abandoned must not block the channel for a day.
WAIT_FOR_LESSON = 15 * MINUTE


def begin(session: MeowSession, seed: int) -> None:
    options, players = RaceOptions.of(session.table.options), session.table.players
    computers = tuple(seat for seat, player in enumerate(players) if player.level)
    setup = options.setup(computers)
    # The worked example has just shown that card's answer.
    while start(setup, len(players), seed).pile[0] == EXAMPLE:
        seed += 1
    session.begin(setup, seed, open_table=not options.seated)
    session.table.rated &= not unrated_by_setup(session.table, options.cards)
    wait_until_shown(session)


def wait_until_shown(session: MeowSession) -> None:
    if session.table.is_open:
        wait = WAIT_FOR_LESSON if session.table.paused == LESSON else UNTOUCHED_FOR
        session.clear_clocks(session.now + wait)


def is_interrupted(session: MeowSession) -> bool:
    return RaceNotes.of(session.table).interrupted == session.turn


def waits_for_ready(session: MeowSession) -> bool:
    notes = RaceNotes.of(session.table)
    return notes.asks_ready and not session.turn and notes.interrupted is None


def pause_before_card(session: MeowSession) -> int:
    if is_interrupted(session):
        return AFTER_INTERRUPTION
    if session.turn:
        return AFTER_TRACE if RaceNotes.of(session.table).remarks.teaches else AFTER_VERDICT
    if session.table.round:
        return NIGHT_COUNTDOWN
    if waits_for_ready(session):
        return WAIT_FOR_READY
    return QUICK_COUNTDOWN if RaceOptions.of(session.table.options).quick else COUNTDOWN


def open_card(session: MeowSession, late: Iterable[int] = ()) -> OpenCard:
    """`late` are the people who answered the last card after it had closed."""
    table, view = session.table, session.view()
    options = RaceOptions.of(table.options)
    rivals: dict[Seat, Answer] = {}
    for seat in view.computers:
        level: Level = table.players[seat].level or "normal"
        if reaction := react(level, session.view(seat), session.computer_seed * 8 + seat):
            rivals[seat] = reaction[1]
    people = in_the_race(table)
    seated = people if options.seated else None
    if options.party:
        awaited = answered_last_card(session) | people.intersection(late)
        return PartyCard(view, options.seconds, rivals, seated, awaited)
    return OpenCard(view, options.seconds, rivals, seated, people)


def deal(
    session: MeowSession, late: Iterable[Attempt], right: str, people: Mapping[int, Person]
) -> None:
    """`late` are the first attempts at the last card that came after its verdict."""
    seats = admit(session, late, right, people)
    with editing(session.table) as notes:
        for seat in seats.values():
            notes.count_try(seat)
    session.play(DEALER, Deal(heard_late=bool(people)))
    wait_until_shown(session)


def settle(
    session: MeowSession,
    card: OpenCard,
    people: Mapping[int, Person],
    by_chat: bool,
    marked: Collection[int] = (),
) -> None:
    """`marked` are the messages that have their ❌."""
    calls, late = card.settle()
    attempts = [call.attempt for call in calls if call.attempt]
    seats = admit(session, (*attempts, *late), card.right, people)
    # A tidy table deletes the card, and a reply to it would then look like an error.
    reply_to = 0 if session.table.tidy else card.message_id or 0
    remarks = Remarks(all_out=card.all_out)
    for answer, attempt, rival in calls:
        seat = seats.get(attempt.user_id) if attempt else rival
        if seat is not None and session.position.task:
            if attempt and answer.words == (card.right,):
                reply_to = attempt.message_id if by_chat else reply_to
            elif attempt and attempt.message_id not in marked:
                remarks.unmarked.append(seat)
            session.play(seat, answer, quietly=True)
    if session.position.task:
        session.play(DEALER, TimeUp(), quietly=True)
    view = session.view()
    assert view.verdict is not None
    with editing(session.table) as notes:
        remarks.left = [seat for seat in notes.leavers if seat in view.left]
        notes.reply_to, notes.remarks, notes.leavers = reply_to, remarks, []
        notes.count_verdict(view.verdict, view.layout)
        for attempt in (each for each in late if each.user_id in seats):
            notes.count_try(seats[attempt.user_id])
            if attempt.words == (card.right,) and view.verdict.millis is not None:
                behind = card.millis(attempt) - view.verdict.millis
                remarks.also_right.append((seats[attempt.user_id], behind))
    conclude(session)
    wait_until_shown(session)
    session.redraw()


def recover(session: MeowSession) -> None:
    """After a restart. Between two cards, a short absence needs nothing done."""
    a_card = RaceOptions.of(session.table.options).seconds
    if session.table.paused:
        wait_until_shown(session)
    elif session.now - session.updated_at > a_card + SHORT_ABSENCE:
        interrupt(session, AWAY)
    elif session.view().task:
        interrupt(session, None)
    elif waits_for_ready(session):
        wait_until_shown(session)
        session.redraw()


def reopen(session: MeowSession) -> None:
    """It was closed for want of a channel, so being forgotten could not get anybody up from it."""
    interrupt(session, None)
    for seat, player in enumerate(session.table.players):
        if player.forgotten and not player.left and session.table.is_open:
            _get_up(session, seat)
    conclude(session)


def interrupt(session: MeowSession, paused: str | None) -> None:
    if session.view().task:
        session.play(DEALER, Withdraw(), quietly=True)
    with editing(session.table) as notes:
        notes.interrupted = session.turn
    session.table.paused = paused
    wait_until_shown(session)
    session.redraw()


def racers(table: Table) -> list[int]:
    """The people who have a seat, and are still in the race."""
    return [p.person.id for p in table.players if p.person and not (p.left or p.bystander)]


def wait_for_lesson(session: MeowSession, user_id: int) -> None:
    """Pause the race if this person has it to themselves."""
    table = session.table
    people = set(racers(table)) or {table.host_id or 0}
    if table.status == "playing" and not table.paused and people == {user_id}:
        interrupt(session, LESSON)


def resume(session: MeowSession, user_id: int) -> None:
    session.require_playing()
    table = session.table
    if not table.paused:
        raise Stale
    if RaceOptions.of(table.options).seated and table.seat_of(user_id) not in table.present:
        raise Refused("refused.not_playing")
    interrupt(session, None)


def take_the_win(session: MeowSession, user_id: int) -> None:
    session.require_playing()
    table = session.table
    if table.paused != LAST_PERSON:
        raise Stale
    if table.present != [session.seat_of(user_id)]:
        raise Refused("turns.not_your_choice")
    session.finish_by_walkover(table.present[0])
    conclude(session)


def leave(
    session: MeowSession, user_id: int, *, answered: bool = False, others_answered: bool = False
) -> None:
    """Who has `answered` the latest card may have no seat yet, and nor may the others."""
    session.require_playing()
    table, card_was_open = session.table, session.view().task is not None
    open_table, seat = not RaceOptions.of(table.options).seated, table.seat_of(user_id)
    is_starter = open_table and user_id == table.host_id
    if seat in table.present or not (answered or (is_starter and seat is None)):
        seat = session.seat_of(user_id)
        if table.players[seat].left:
            raise Refused("turns.left_already")
        _get_up(session, seat)
    if user_id == table.host_id:
        table.host_id = next(iter(racers(table)), None)
    if table.is_open and not (others_answered or table.host_id or in_the_race(table)):
        _desert(session)
    elif table.is_open and table.round and len(table.present) == 1:
        # A night does not wait for the last person's choice.
        session.finish_by_walkover(table.present[0])
    conclude(session)
    if card_was_open and not table.is_open:
        with editing(table) as notes:
            notes.interrupted = session.turn
    if table.is_open and not open_table and len(table.present) == 1:
        interrupt(session, LAST_PERSON)
    elif table.paused == LESSON and not table.present:
        session.close("empty")


def _get_up(session: MeowSession, seat: Seat) -> None:
    player = session.table.players[seat]
    player.left = True
    with editing(session.table) as notes:
        notes.leavers += [] if player.bystander else [seat]
    session.play(seat, Leave(), quietly=True, chosen=False)


def _desert(session: MeowSession) -> None:
    """An open table's last person has gone. What was played counts, so leaving dodges no loss."""
    if not RaceNotes.of(session.table).cards or not session.table.contenders:
        session.close("empty")
        return
    scores = session.view().scores
    scorers = tuple(seat for seat, score in enumerate(scores) if score)
    session.finish(places_by_score(scores), scorers, "deserted")
