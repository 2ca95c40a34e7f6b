"""A player's plan in words, and what happened while they were not looking. Both are private."""

from msgspec.structs import replace

from cogs.chat.press import Press
from cogs.tables.seats import message_names
from cogs.woof.actions import WoofSession
from games.rules import Seat
from games.woof import plans
from games.woof.narration import tell_move
from games.woof.plans import Plan, Step
from games.woof.targets import card_name
from language import Words

_MOST_DRAWN = 10


def plan_of(session: WoofSession, seat: Seat) -> Plan:
    return plans.read(session.table.players[seat].plan, session.view(seat))


def plan_lines(session: WoofSession, seat: Seat, words: Words) -> list[str]:
    view, plan = session.view(seat), plan_of(session, seat)
    if not plan.steps:
        return []
    lines = [words("woof.plan.title")]
    for number, step in enumerate(plan.steps, 1):
        lines.append(f"**{number}.** {_step_text(session, seat, step, words)}")
    views, lapse = plans.forecast(view, plan)
    if lapse:
        lines.append(words("woof.plan.will_lapse", number=len(views), reason=lapse))
    return lines


def missed_lines(session: WoofSession, seat: Seat, words: Words) -> list[str]:
    """The cards that were drawn out of the player's sight, and why their plan lapsed."""
    plan, lines = plan_of(session, seat), []
    if plan.drawn:
        cards = words.join([words.say(card_name(card)) for card in plan.drawn[-_MOST_DRAWN:]])
        lines.append(words("woof.hand.drew_earlier", card=cards))
    if plan.lapsed:
        lines.append(words("woof.plan.lapsed", reason=plan.lapsed))
    if plan.dropped:
        key = "woof.plan.dropped_with_rest" if plan.dropped[1:] else "woof.plan.dropped"
        lines.append(words(key, move=_step_text(session, seat, plan.dropped[0], words)))
    return lines


def unread_lines(session: WoofSession, seat: Seat, press: Press) -> list[str]:
    """The `missed_lines` that this press is about to clear, unless its own message has them."""
    shown = press.message.content if press.message and press.on_private_message else ""
    return [line for line in missed_lines(session, seat, press.words) if line not in shown]


def outcome_lines(
    session: WoofSession, seat: Seat, listed: tuple[Step, ...], words: Words
) -> list[str]:
    """What has become of the steps that a message listed."""
    plan = plan_of(session, seat)
    made = listed[: len(listed) - len(plan.steps) - len(plan.dropped)]
    lines = [words("woof.plan.made", move=_step_text(session, seat, step, words)) for step in made]
    return [*lines, *missed_lines(session, seat, words), *plan_lines(session, seat, words)]


def _step_text(session: WoofSession, seat: Seat, step: Step, words: Words) -> str:
    view, names = session.view(seat), message_names(session.table, words)
    return words.say(tell_move(replace(view, boards=step.boards or view.boards), step.move, names))
