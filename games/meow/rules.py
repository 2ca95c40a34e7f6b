"""The course of a game: dealing, answering, joining, leaving, and the end."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec.structs import replace

from games.chance import Chance, shuffled
from games.meow.cards import deck, lay_out, solve
from games.meow.model import (
    DEALER,
    DECK_SIZE,
    MAX_SEATED,
    PROFESSIONAL_TARGET,
    UNANSWERED_LIMIT,
    UNATTENDED_LIMIT,
    Answer,
    Deal,
    Dealt,
    Ending,
    Event,
    Join,
    Joined,
    Leave,
    Left,
    Miss,
    Move,
    Setup,
    State,
    Task,
    TimeUp,
    Verdict,
    View,
    Withdraw,
    Withdrawn,
)
from games.rules import IllegalMove, Outcome, Seat, places_by_score

Result: TypeAlias = tuple[State, tuple[Event, ...]]


def start(setup: Setup, players: int, seed: int, first: Seat | None = None) -> State:
    """A table with no card open yet. Everybody plays at once, so `first` means nothing here."""
    size = DECK_SIZE[setup.variant]
    if setup.cards is not None and not 1 <= setup.cards <= size:
        raise IllegalMove("meow.illegal.cards", least=1, most=size)
    if players < 0 or (setup.seated and not 1 <= players <= MAX_SEATED):
        raise IllegalMove("meow.illegal.players", least=1, most=MAX_SEATED)
    if not set(setup.computers) <= set(range(players)):
        raise ValueError(f"computer seats {setup.computers} are not among the {players} seats")
    stream, chance = Chance(seed).take()
    layout = lay_out(setup.variant, stream)
    pile = shuffled(deck(setup.variant), stream)[: setup.cards]
    return State(setup, chance, layout, pile, times=((),) * players)


def to_move(state: State) -> tuple[Seat, ...]:
    """The dealer, and whoever may answer. Joining and leaving wait for nobody's turn."""
    if state.ending:
        return ()
    return (DEALER, *_still_in(state)) if state.task else (DEALER,)


def turn_number(state: State) -> int:
    return state.dealt


def legal_moves(state: State, seat: Seat) -> Sequence[Move]:
    """Answers are listed with one word and no time."""
    if state.ending:
        return ()
    if seat == DEALER:
        return (TimeUp(), Withdraw()) if state.task else (Deal(),)
    if not _is_present(state, seat):
        return (Join(),) if _may_join(state, seat) else ()
    if seat in to_move(state):
        return (*(Answer((word,)) for word in state.layout.words), Leave())
    return (Leave(),)


def apply(state: State, seat: Seat, move: Move) -> Result:
    if state.ending:
        raise IllegalMove("meow.illegal.over")
    if isinstance(move, Deal | TimeUp | Withdraw) and seat != DEALER:
        raise IllegalMove("meow.illegal.dealer_only")
    if isinstance(move, Answer | Leave) and not _is_present(state, seat):
        raise IllegalMove("meow.illegal.not_playing")
    match move:
        case Deal():
            return _deal(state, move)
        case TimeUp():
            return _settle(state, "time_up")
        case Withdraw():
            return _withdraw(state)
        case Join():
            return _join(state, seat)
        case Leave():
            return _leave(state, seat)
        case Answer():
            return _answer(state, seat, move)


def outcome(state: State) -> Outcome | None:
    """Most cards wins and ties are shared. With no card won there is no winner."""
    if not state.ending:
        return None
    scores = _scores(state)
    best = max(scores, default=0)
    return Outcome(
        winners=tuple(seat for seat, score in enumerate(scores) if score == best > 0),
        scores=scores,
        places=places_by_score(scores),
        reason=state.ending,
        by_rulebook=state.ending == "target_reached"
        or (state.ending == "pile_empty" and _target(state) is None),
    )


def view(state: State, seat: Seat | None = None) -> View:
    number = state.settled + (state.task is not None)
    return View(
        seat=seat,
        variant=state.setup.variant,
        seated=state.setup.seated,
        layout=state.layout,
        task=state.task,
        number=number,
        total=number + len(state.pile),
        target=_target(state),
        scores=_scores(state),
        times=state.times,
        out=tuple(miss.seat for miss in state.misses),
        left=state.left,
        computers=state.setup.computers,
        verdict=state.verdict,
        outcome=outcome(state),
        last=state.last,
    )


def _deal(state: State, move: Deal) -> Result:
    if state.task:
        raise IllegalMove("meow.illegal.card_open")
    task = state.pile[0]
    state = replace(
        state,
        task=task,
        pile=state.pile[1:],
        dealt=state.dealt + 1,
        unattended=0 if move.heard_late else state.unattended,
    )
    return state, (Dealt(state.settled + 1, task),)


def _withdraw(state: State) -> Result:
    stream, chance = state.chance.take()
    pile = shuffled((_open_card(state), *state.pile), stream)
    state = replace(state, chance=chance, pile=pile, task=None, misses=())
    return state, (Withdrawn(state.settled + 1),)


def _join(state: State, seat: Seat) -> Result:
    if _is_present(state, seat):
        raise IllegalMove("meow.illegal.already_playing")
    if not _may_join(state, seat):
        raise IllegalMove("meow.illegal.no_seat")
    times = state.times if seat in state.left else (*state.times, ())
    left = tuple(other for other in state.left if other != seat)
    return replace(state, times=times, left=left), (Joined(seat),)


def _leave(state: State, seat: Seat) -> Result:
    state = replace(state, left=(*state.left, seat))
    if state.setup.seated and not any(_is_person(state, other) for other in _present(state)):
        if state.task:
            state, _ = _withdraw(state)
        return replace(state, ending="deserted"), (Left(seat),)
    return _discard_if_all_out(state, Left(seat))


def _answer(state: State, seat: Seat, move: Answer) -> Result:
    task = _open_card(state)
    if any(miss.seat == seat for miss in state.misses):
        raise IllegalMove("meow.illegal.out")
    words = tuple(dict.fromkeys(move.words))
    if not words or not set(words) <= set(state.layout.words):
        raise IllegalMove("meow.illegal.not_on_table")
    # Discord's clock and ours may differ a little; that must not cost anybody their attempt.
    millis = max(move.millis, 0)
    if words == (solve(state.layout, task).answer,):
        return _settle(state, "won", seat, millis)
    miss = Miss(seat, words, millis)
    return _discard_if_all_out(replace(state, misses=(*state.misses, miss)), miss)


def _discard_if_all_out(state: State, cause: Event) -> Result:
    # At an open table a newcomer could still win the card, so there it waits for the clock.
    if state.task and state.setup.seated and not _still_in(state):
        state, events = _settle(state, "all_out")
        return state, (cause, *events)
    return state, (cause,)


def _settle(
    state: State,
    why: Literal["won", "time_up", "all_out"],
    winner: Seat | None = None,
    millis: int | None = None,
) -> Result:
    task = _open_card(state)
    number = state.settled + 1
    verdict = Verdict(number, task, solve(state.layout, task), why, winner, millis, state.misses)
    times = list(state.times)
    tried = [miss.seat for miss in state.misses]
    if winner is not None and millis is not None:
        times[winner] += (millis,)
        tried.append(winner)
    attended = any(_is_person(state, seat) for seat in tried)
    state = replace(
        state,
        task=None,
        misses=(),
        verdict=verdict,
        times=tuple(times),
        settled=number,
        unanswered=0 if attended or winner is not None else state.unanswered + 1,
        unattended=0 if attended else state.unattended + 1,
    )
    return replace(state, ending=_ending(state)), (verdict,)


def _ending(state: State) -> Ending | None:
    if _target(state) in _scores(state):
        return "target_reached"
    if not state.pile:
        return "pile_empty"
    if state.unanswered >= UNANSWERED_LIMIT:
        return "unanswered"
    if state.unattended >= UNATTENDED_LIMIT:
        return "unattended"
    return None


def _open_card(state: State) -> Task:
    if state.task is None:
        raise IllegalMove("meow.illegal.no_card")
    return state.task


def _target(state: State) -> int | None:
    return PROFESSIONAL_TARGET if state.setup.variant == "professional" else None


def _scores(state: State) -> tuple[int, ...]:
    return tuple(len(times) for times in state.times)


def _is_person(state: State, seat: Seat) -> bool:
    return seat not in state.setup.computers


def _is_present(state: State, seat: Seat) -> bool:
    return 0 <= seat < len(state.times) and seat not in state.left


def _present(state: State) -> list[Seat]:
    return [seat for seat in range(len(state.times)) if seat not in state.left]


def _still_in(state: State) -> list[Seat]:
    out = {miss.seat for miss in state.misses}
    return [seat for seat in _present(state) if seat not in out]


def _may_join(state: State, seat: Seat) -> bool:
    return not state.setup.seated and (seat == len(state.times) or seat in state.left)
