"""The course of a game: dealing, answering, joining, leaving, and the end."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec.structs import replace

from games.chance import Chance, shuffled
from games.meow.cards import deck, lay_out, solve
from games.meow.model import (
    DEALER,
    DECK_SIZE,
    POINTS_FOR_FIRST,
    POINTS_FOR_RIGHT,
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
    Vote,
    Voted,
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
    if players < 0 or (setup.seated and not 1 <= players <= setup.most_seats):
        raise IllegalMove("meow.illegal.players", least=1, most=setup.most_seats)
    if not set(setup.computers) <= set(range(players)):
        raise ValueError(f"computer seats {setup.computers} are not among the {players} seats")
    stream, chance = Chance(seed).take()
    layout = lay_out(setup.variant, stream)
    pile = shuffled(deck(setup.variant), stream)[: setup.cards]
    right = (0,) * players if setup.party else ()
    return State(setup, chance, layout, pile, times=((),) * players, right=right)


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
            return _count_votes(state) if state.setup.party else _settle(state, "time_up")
        case Withdraw():
            return _withdraw(state)
        case Join():
            return _join(state, seat)
        case Leave():
            return _leave(state, seat)
        case Answer():
            return _answer(state, seat, move)


def outcome(state: State) -> Outcome | None:
    """Most cards, or a party's most points, wins. Ties are shared, and a score of 0 never wins."""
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
        or (state.ending == "pile_empty" and _target(state) is None and not state.setup.party),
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
        out=_out(state),
        left=state.left,
        computers=state.setup.computers,
        verdict=state.verdict,
        outcome=outcome(state),
        last=state.last,
        party=state.setup.party,
        right=state.right,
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
        # A party is for slow readers too.
        unanswered=0 if move.heard_late and state.setup.party else state.unanswered,
    )
    return state, (Dealt(state.settled + 1, task),)


def _withdraw(state: State) -> Result:
    stream, chance = state.chance.take()
    pile = shuffled((_open_card(state), *state.pile), stream)
    state = replace(state, chance=chance, pile=pile, task=None, misses=(), votes=())
    return state, (Withdrawn(state.settled + 1),)


def _join(state: State, seat: Seat) -> Result:
    if _is_present(state, seat):
        raise IllegalMove("meow.illegal.already_playing")
    if not _may_join(state, seat):
        raise IllegalMove("meow.illegal.no_seat")
    times = state.times if seat in state.left else (*state.times, ())
    left = tuple(other for other in state.left if other != seat)
    if state.setup.party and seat not in state.left:
        state = replace(state, right=(*state.right, 0))
    return replace(state, times=times, left=left), (Joined(seat),)


def _leave(state: State, seat: Seat) -> Result:
    votes = tuple(vote for vote in state.votes if vote.seat != seat)
    state = replace(state, left=(*state.left, seat), votes=votes)
    if state.setup.seated and not any(_is_person(state, other) for other in _present(state)):
        if state.task:
            state, _ = _withdraw(state)
        return replace(state, ending="deserted"), (Left(seat),)
    return _discard_if_all_out(state, Left(seat))


def _answer(state: State, seat: Seat, move: Answer) -> Result:
    task = _open_card(state)
    if seat in _out(state):
        raise IllegalMove("meow.illegal.out")
    words = tuple(dict.fromkeys(move.words))
    if not words or not set(words) <= set(state.layout.words):
        raise IllegalMove("meow.illegal.not_on_table")
    # Discord's clock and ours may differ a little; that must not cost anybody their attempt.
    millis = max(move.millis, 0)
    if state.setup.party:
        return replace(state, votes=(*state.votes, Vote(seat, words, millis))), (Voted(seat),)
    if words == (solve(state.layout, task).answer,):
        return _settle(state, "won", seat, millis)
    miss = Miss(seat, words, millis)
    return _discard_if_all_out(replace(state, misses=(*state.misses, miss)), miss)


def _discard_if_all_out(state: State, cause: Event) -> Result:
    # At an open table a newcomer could still win the card, so there it waits for the clock.
    if state.task and state.setup.seated and not state.setup.party and not _still_in(state):
        state, events = _settle(state, "all_out")
        return state, (cause, *events)
    return state, (cause,)


def _count_votes(state: State) -> Result:
    answer = (solve(state.layout, _open_card(state)).answer,)
    hits = [vote for vote in state.votes if vote.words == answer]
    misses = tuple(Miss(v.seat, v.words, v.millis) for v in state.votes if v.words != answer)
    scorers = {vote.seat for vote in hits}
    right = tuple(count + (seat in scorers) for seat, count in enumerate(state.right))
    state = replace(state, votes=(), misses=misses, right=right)
    if not hits:
        return _settle(state, "all_out" if misses else "time_up")
    first, *others = hits
    return _settle(state, "won", first.seat, first.millis, tuple(vote.seat for vote in others))


def _settle(
    state: State,
    why: Literal["won", "time_up", "all_out"],
    winner: Seat | None = None,
    millis: int | None = None,
    also_right: tuple[Seat, ...] = (),
) -> Result:
    task = _open_card(state)
    number = state.settled + 1
    verdict = Verdict(
        number, task, solve(state.layout, task), why, winner, millis, state.misses, also_right
    )
    times = list(state.times)
    if winner is not None and millis is not None:
        times[winner] += (millis,)
    attended = any(_is_person(state, seat) for seat in verdict.tried)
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
    has_one = state.setup.variant == "professional" and not state.setup.party
    return PROFESSIONAL_TARGET if has_one else None


def _scores(state: State) -> tuple[int, ...]:
    if not state.setup.party:
        return tuple(len(times) for times in state.times)
    return tuple(
        POINTS_FOR_RIGHT * right + POINTS_FOR_FIRST * len(firsts)
        for right, firsts in zip(state.right, state.times, strict=True)
    )


def _out(state: State) -> tuple[Seat, ...]:
    return tuple([attempt.seat for attempt in state.votes or state.misses])


def _is_person(state: State, seat: Seat) -> bool:
    return seat not in state.setup.computers


def _is_present(state: State, seat: Seat) -> bool:
    return 0 <= seat < len(state.times) and seat not in state.left


def _present(state: State) -> list[Seat]:
    return [seat for seat in range(len(state.times)) if seat not in state.left]


def _still_in(state: State) -> list[Seat]:
    out = set(_out(state))
    return [seat for seat in _present(state) if seat not in out]


def _may_join(state: State, seat: Seat) -> bool:
    return not state.setup.seated and (seat == len(state.times) or seat in state.left)
