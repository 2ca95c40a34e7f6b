"""Plans: moves that a player chooses ahead of their turn, and when those lapse."""

from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from games.rules import IllegalMove, Phrase, phrase
from games.woof import choices, targets
from games.woof.board import after, top_dog, totals
from games.woof.cards import DOGS, WEEK, Card
from games.woof.model import Boards, Draw, Move, Pass, Play, Played, Spot, State, View
from games.woof.narration import since_last_move

MOST_MOVES = 3


class Step(Struct, frozen=True):
    move: Draw | Play
    #: The boards that it was chosen on. A draw that release 1.0.0 queued has none.
    boards: Boards | None = None


class Plan(Struct, frozen=True, tag="plan", omit_defaults=True):
    """A player's moves to come, and what they have yet to hear about those that were made."""

    steps: tuple[Step, ...] = ()
    #: How many ties came before the deal that it belongs to.
    deal: int = 0
    #: Why the rest of it was dropped.
    lapsed: Phrase | None = None
    #: The cards that its player drew without being shown them.
    drawn: tuple[Card, ...] = ()
    #: The move at which it lapsed, and those after it.
    dropped: tuple[Step, ...] = ()


class Forecast(NamedTuple):
    """A plan as it would go if no rival changed anything more."""

    #: The view before each move that would be made, and after the last of them.
    views: tuple[View, ...]
    #: Why the move after those would lapse.
    lapse: Phrase | None


def read(stored: str | None, view: View) -> Plan:
    deal = len(view.ties)
    plan = msgspec.json.decode(stored, type=Plan | Draw) if stored else Plan(deal=deal)
    if isinstance(plan, Draw):
        return Plan((Step(plan),), deal)
    assert isinstance(plan, Plan)
    if plan.deal != deal:
        lapsed = phrase("woof.lapse.new_deal") if plan.steps else None
        return Plan(deal=deal, lapsed=lapsed, dropped=plan.steps)
    return plan


def write(plan: Plan) -> str | None:
    return msgspec.json.encode(plan).decode() if plan.steps or plan.lapsed or plan.drawn else None


def forced_move(state: State) -> Move | None:
    """Only for an empty hand, which everybody can see. That a hand has no play is a secret."""
    if state.hands[state.turn]:
        return None
    return Draw() if state.deck or state.discards else Pass()


def next_move(view: View, stored: str | None) -> tuple[Move | None, str | None]:
    """On the viewer's turn: the move that their plan makes, if any, and the plan after that."""
    plan = read(stored, view)
    if not plan.steps:
        return None, write(plan)
    if reason := why_it_lapses(view, plan.steps[0]):
        return None, write(replace(plan, steps=(), lapsed=reason, dropped=plan.steps))
    return plan.steps[0].move, write(replace(plan, steps=plan.steps[1:]))


def after_unseen_move(view: View, stored: str | None) -> str | None:
    """The viewer has just moved, and was not there to be told what they drew."""
    plan = replace(read(stored, view), lapsed=None, dropped=())
    return write(replace(plan, steps=(), drawn=(*plan.drawn, view.drawn)) if view.drawn else plan)


def why_it_lapses(view: View, step: Step) -> Phrase | None:
    seat, move, changed = choices.seat_of(view), step.move, _changed_days(view, step)
    if any(spot.seat == seat for spot in changed):
        return phrase("woof.lapse.own_week")
    if isinstance(move, Play) and changed & {move.at, move.source, move.to}:
        return phrase("woof.lapse.day", card=targets.card_name(move.card))
    if move not in choices.moves(view):
        if isinstance(move, Draw):
            return phrase("woof.illegal.nothing_to_draw")
        return phrase("woof.lapse.illegal", card=targets.card_name(move.card))
    if is_nearly_over(view):
        return phrase("woof.lapse.nearly_full")
    return phrase("woof.lapse.ends") if choices.effect(view, move).ends else None


def is_nearly_over(view: View) -> bool:
    return any(view.boards[seat].count(()) == 1 for seat in view.playing)


def forecast(view: View, plan: Plan) -> Forecast:
    """For a player in this deal who waits for their turn."""
    seat, playing = choices.seat_of(view), view.playing
    assert view.turn is not None
    wait = (playing.index(seat) - playing.index(view.turn)) % len(playing)
    views = [replace(view, turn=seat, turns_left=view.turns_left - wait)]
    for step in plan.steps:
        if reason := why_it_lapses(views[-1], step):
            return Forecast(tuple(views), reason)
        views.append(_a_round_later(views[-1], step.move))
    return Forecast(tuple(views), None)


def why_closed(view: View, plan: Plan) -> Phrase | None:
    """Why no move can be added; None if one can."""
    if reason := choices.why_no_part(view):
        return reason
    if plan.steps and isinstance(plan.steps[-1].move, Draw):
        return phrase("woof.plan.ends_with_draw")
    if len(plan.steps) == MOST_MOVES:
        return phrase("woof.plan.full", count=MOST_MOVES)
    return phrase("woof.plan.broken") if forecast(view, plan).lapse else None


def open_end(view: View, plan: Plan) -> View:
    """The view in which the plan's next move is chosen. Raises `IllegalMove` if it is closed."""
    if reason := why_closed(view, plan):
        raise IllegalMove(reason.key, **reason.values)
    return forecast(view, plan).views[-1]


def extended(view: View, plan: Plan, move: Draw | Play) -> Plan:
    """With one more move. Raises `IllegalMove`."""
    then = open_end(view, plan)
    if isinstance(move, Draw) and not choices.can_draw(then):
        raise IllegalMove("woof.illegal.nothing_to_draw")
    if move not in choices.moves(then):
        raise IllegalMove("woof.illegal.no_such_spot")
    return Plan((*plan.steps, Step(move, then.boards)), plan.deal)


def _changed_days(view: View, step: Step) -> set[Spot]:
    if step.boards is None:
        plays = (event for event in since_last_move(view) if isinstance(event, Played))
        return {spot for play in plays for spot in play.spots}
    return {
        Spot(seat, day)
        for seat in view.playing
        for day in WEEK
        if view.boards[seat][day] != step.boards[seat][day]
    }


def _a_round_later(view: View, move: Draw | Play) -> View:
    view = replace(view, turns_left=view.turns_left - len(view.playing), drawn=None)
    if isinstance(move, Draw):
        return view
    seat, hand, sizes = choices.seat_of(view), list(view.hand), list(view.hand_sizes)
    hand.remove(move.card)
    sizes[seat] -= 1
    eaten = top_dog(view.boards, move.at) if move.card == "dog_treats" else None
    spent = filter(None, (eaten, None if move.card in DOGS else move.card))
    boards = after(view.boards, seat, move)
    return replace(
        view,
        hand=tuple(hand),
        hand_sizes=tuple(sizes),
        boards=boards,
        totals=totals(boards),
        discards=(*view.discards, *spent),
        recent=(),
    )
