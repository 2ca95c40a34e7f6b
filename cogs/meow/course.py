"""The stored course of a race: its deadlines, its verdicts, interruptions and leaving.

No clock runs for a card or a verdict until Discord shows it, so nothing passes unseen.
"""

from collections.abc import Mapping

from cogs.meow.options import RaceOptions
from games.meow import DEALER
from games.meow.model import Answer, Join, Leave, Setup, TimeUp, View, Withdraw
from games.meow.open_card import OpenCard
from games.meow.rivals import react
from games.rules import Level, Seat
from sessions.errors import Refused, Stale
from sessions.session import EXPIRE, Session
from sessions.table import DAY, MINUTE, Person, Player
from sessions.turns import LAST_PERSON

DEAL, SETTLE = "deal", "settle"
#: A reason for a pause: the bot was away for too long to go on unasked.
AWAY = "away"
#: Notes: the message that the verdict replies to; the card after which play was interrupted; the
#: channel's slow mode in seconds; that the table has changed to buttons.
REPLY_TO, INTERRUPTED, SLOW_MODE, BUTTONS = "reply_to", "interrupted", "slow_mode", "buttons"

COUNTDOWN, AFTER_VERDICT, AFTER_INTERRUPTION = 10, 3, 5
QUICK_COUNTDOWN = 4
SHORT_ABSENCE = 2 * MINUTE
UNTOUCHED_FOR = DAY


def begin(session: Session, seed: int) -> None:
    options, players = RaceOptions.of(session.table.options), session.table.players
    computers = tuple(seat for seat, player in enumerate(players) if player.level)
    setup = Setup(options.variant, options.cards or None, options.seated, computers)
    session.begin(setup, seed, open_table=not options.seated)
    wait_until_shown(session)


def wait_until_shown(session: Session) -> None:
    if session.table.is_open:
        session.table.deadlines = {EXPIRE: session.now + UNTOUCHED_FOR}


def is_interrupted(session: Session) -> bool:
    return session.table.notes.get(INTERRUPTED) == session.turn


def pause_before_card(session: Session) -> int:
    if is_interrupted(session):
        return AFTER_INTERRUPTION
    if session.turn:
        return AFTER_VERDICT
    return QUICK_COUNTDOWN if RaceOptions.of(session.table.options).quick else COUNTDOWN


def open_card(session: Session) -> OpenCard:
    table, view = session.table, session.view()
    options = RaceOptions.of(table.options)
    rivals: dict[Seat, Answer] = {}
    for seat in view.computers:
        level: Level = table.players[seat].level or "normal"
        if reaction := react(level, session.view(seat), session.computer_seed * 8 + seat):
            rivals[seat] = reaction[1]
    people = {p.person.id for p in table.players if p.person and not p.left}
    return OpenCard(view, options.seconds, rivals, people if options.seated else None)


def settle(session: Session, card: OpenCard, people: Mapping[int, Person], by_chat: bool) -> None:
    calls, late = card.settle()
    seats = {
        attempt.user_id: _seat_for(session, people[attempt.user_id])
        for attempt in (*(call.attempt for call in calls if call.attempt), *late)
    }
    reply_to = card.message_id or 0
    for answer, attempt, rival in calls:
        seat = seats[attempt.user_id] if attempt else rival
        if seat is not None and session.view().task:
            if attempt and by_chat and answer.words == (card.right,):
                reply_to = attempt.message_id
            session.play(seat, answer, quietly=True)
    if session.view().task:
        session.play(DEALER, TimeUp(), quietly=True)
    session.table.notes[REPLY_TO] = reply_to
    wait_until_shown(session)
    session.redraw()


def recover(session: Session) -> None:
    """After a restart. Between two cards, a short absence needs nothing done."""
    a_card = RaceOptions.of(session.table.options).seconds
    if session.table.paused:
        wait_until_shown(session)
    elif session.now - session.updated_at > a_card + SHORT_ABSENCE:
        interrupt(session, AWAY)
    elif session.view().task:
        interrupt(session, None)


def interrupt(session: Session, paused: str | None) -> None:
    if session.view().task:
        session.play(DEALER, Withdraw(), quietly=True)
    session.table.notes[INTERRUPTED] = session.turn
    session.table.paused = paused
    wait_until_shown(session)
    session.redraw()


def resume(session: Session, user_id: int) -> None:
    session.require_playing()
    table = session.table
    if not table.paused:
        raise Stale
    if RaceOptions.of(table.options).seated and table.seat_of(user_id) not in table.present:
        raise Refused("refused.not_playing")
    interrupt(session, None)


def take_the_win(session: Session, user_id: int) -> None:
    session.require_playing()
    table = session.table
    if table.paused != LAST_PERSON:
        raise Stale
    if table.present != [session.seat_of(user_id)]:
        raise Refused("turns.not_your_choice")
    session.finish_by_walkover(table.present[0])


def leave(session: Session, user_id: int) -> None:
    session.require_playing()
    table = session.table
    seat = session.seat_of(user_id)
    if table.players[seat].left:
        raise Refused("turns.left_already")
    table.players[seat].left = True
    session.play(seat, Leave(), quietly=True)
    view: View = session.view()
    if table.is_open and view.seated and len(table.present) == 1:
        interrupt(session, LAST_PERSON)


def _seat_for(session: Session, person: Person) -> Seat | None:
    """At an open table, whoever answers is in."""
    table = session.table
    seat = table.seat_of(person.id)
    if seat in table.present:
        return seat
    if RaceOptions.of(table.options).seated:
        return None
    if seat is None:
        seat = len(table.players)
        table.players.append(Player(person))
    table.players[seat].left = False
    session.play(seat, Join(), quietly=True)
    return seat
