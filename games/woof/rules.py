"""Dealing, taking a turn, ending, and what each seat may see."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from games.chance import Chance, pick, shuffled
from games.rules import IllegalMove, Outcome, Seat
from games.woof import targets
from games.woof.board import EMPTY_BOARD, after, any_full, best_ranked, ranks, top_dog, totals
from games.woof.cards import (
    CARDS,
    DOGS,
    HAND_SIZE,
    MAX_PLAYERS,
    MIN_PLAYERS,
    SWAP_DAYS,
    TURNS_EACH,
    WEEK,
    Card,
    cards_again,
    cards_for,
)
from games.woof.model import (
    Draw,
    Drew,
    Ended,
    Event,
    Move,
    Pass,
    Passed,
    Play,
    Played,
    Setup,
    Spot,
    State,
    Tied,
    View,
)

#: A whole round of the largest table, with room for a tie and the end.
RECENT_EVENTS = MAX_PLAYERS + 2


def start(setup: Setup, players: int, seed: int, first: Seat | None = None) -> State:
    _check_table(players, first or 0)
    seats = tuple(range(players))
    stream, chance = Chance(seed).take()
    first = pick(seats, stream) if first is None else first
    return _deal(setup, chance, cards_for(players), players, seats, first)


def position(
    boards: Sequence[Sequence[Sequence[Card]]],
    hands: Sequence[Sequence[Card]],
    turn: Seat = 0,
    *,
    deck: Sequence[Card] | None = None,
    discards: Sequence[Card] = (),
    seed: int = 0,
    decider: bool = False,
) -> State:
    """A state made of any cards. A board is seven lists of card ids, bottom first.

    Unless `deck` is given, top card first, it is the shuffled rest of the usual cards.
    With a full board, the game is already over.
    """
    _check_table(len(boards), turn)
    if len(hands) != len(boards) or any(len(board) != len(WEEK) for board in boards):
        raise ValueError("each player needs one hand, and one board of seven days")
    placed = [card for board in boards for stack in board for card in stack]
    used = [*placed, *(card for hand in hands for card in hand), *discards]
    if unknown := [card for card in (*used, *(deck or ())) if card not in CARDS]:
        raise ValueError(f"{unknown[0]!r} is not a card; the cards are {', '.join(CARDS)}")
    if actions := [card for card in placed if card not in DOGS]:
        raise ValueError(f"{actions[0]!r} is not a dog, so it cannot lie on a board")
    box = cards_for(len(boards))
    stream, chance = Chance(seed).take()
    if deck is None:
        # The deck's size is public, so it must not depend on which cards the hands hold.
        size = max(0, sum(box.values()) - len(used))
        deck = shuffled((Counter(box) - Counter(used)).elements(), stream)[:size]
    state = State(
        setup=Setup(decider),
        chance=chance,
        box=box,
        boards=tuple(tuple(map(tuple, board)) for board in boards),
        hands=tuple(map(tuple, hands)),
        deck=tuple(deck),
        discards=tuple(discards),
        playing=tuple(range(len(boards))),
        turn=turn,
    )
    return replace(state, outcome=_score(state, "full_week")) if any_full(state.boards) else state


def to_move(state: State) -> tuple[Seat, ...]:
    return () if state.outcome else (state.turn,)


def turn_number(state: State) -> int:
    return state.turn_number


def outcome(state: State) -> Outcome | None:
    return state.outcome


def legal_moves(state: State, seat: Seat) -> list[Move]:
    if seat not in to_move(state):
        return []
    can_draw = bool(state.deck or state.discards)
    return targets.moves(state.boards, state.playing, seat, _sorted(state.hands[seat]), can_draw)


def apply(state: State, seat: Seat, move: Move) -> tuple[State, tuple[Event, ...]]:
    """The state after a whole turn, and what happened. Raises `IllegalMove`."""
    if state.outcome:
        raise IllegalMove("woof.illegal.game_over")
    if seat != state.turn:
        sits_out = seat in range(len(state.boards)) and seat not in state.playing
        raise IllegalMove("woof.illegal.sitting_out" if sits_out else "woof.illegal.not_your_turn")
    event: Event
    match move:
        case Draw():
            state, event = _draw(state, seat)
        case Play():
            state, event = _play(state, seat, move)
        case Pass():
            if legal_moves(state, seat) != [move]:
                raise IllegalMove("woof.illegal.no_pass")
            event = Passed(seat)
    state = replace(
        state,
        turn=next_seat(seat, state.playing),
        turn_number=state.turn_number + 1,
        turns_taken=state.turns_taken + 1,
        passes=state.passes + 1 if isinstance(move, Pass) else 0,
    )
    state, ending = _settle(state, seat)
    events = (event, *ending)
    return replace(state, recent=(*state.recent, *events)[-RECENT_EVENTS:]), events


def view(state: State, seat: Seat | None = None) -> View:
    if seat is not None and seat not in range(len(state.boards)):
        raise ValueError(f"there is no seat {seat} in this game")
    return View(
        seat=seat,
        hand=() if seat is None else _sorted(state.hands[seat]),
        boards=state.boards,
        totals=totals(state.boards),
        hand_sizes=tuple(map(len, state.hands)),
        deck_size=len(state.deck),
        discards=state.discards,
        box=dict(state.box),
        playing=state.playing,
        turn=None if state.outcome else state.turn,
        turn_number=state.turn_number,
        turns_left=_turns_left(state),
        passes=state.passes,
        decider=state.setup.decider,
        ties=state.ties,
        recent=state.recent,
        outcome=state.outcome,
        drawn=None if seat is None else _just_drawn(state, seat),
        last=state.last,
    )


def _just_drawn(state: State, seat: Seat) -> Card | None:
    for event in reversed(state.recent):
        if isinstance(event, Tied):
            break
        if not isinstance(event, Ended) and event.seat == seat:
            return state.hands[seat][-1] if isinstance(event, Drew) else None
    return None


def next_seat(seat: Seat, playing: Sequence[Seat]) -> Seat:
    return next((other for other in playing if other > seat), playing[0])


def _check_table(players: int, first: Seat) -> None:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise ValueError(f"Woof Days needs {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}")
    if first not in range(players):
        raise ValueError(f"there is no seat {first} among {players} players")


def _sorted(hand: Sequence[Card]) -> tuple[Card, ...]:
    return tuple(sorted(hand, key=CARDS.index))


def _turns_left(state: State) -> int:
    return TURNS_EACH * len(state.playing) - state.turns_taken


def _deal(
    setup: Setup,
    chance: Chance,
    box: dict[Card, int],
    players: int,
    playing: tuple[Seat, ...],
    first: Seat,
) -> State:
    stream, chance = chance.take()
    deck = shuffled(Counter(box).elements(), stream)
    hands: list[tuple[Card, ...]] = [()] * players
    for seat in playing:
        hands[seat], deck = deck[:HAND_SIZE], deck[HAND_SIZE:]
    return State(
        setup=setup,
        chance=chance,
        box=box,
        boards=(EMPTY_BOARD,) * players,
        hands=tuple(hands),
        deck=deck,
        playing=playing,
        turn=first,
    )


def _with_hand(state: State, seat: Seat, hand: Sequence[Card]) -> State:
    return replace(state, hands=(*state.hands[:seat], tuple(hand), *state.hands[seat + 1 :]))


def _draw(state: State, seat: Seat) -> tuple[State, Drew]:
    reshuffled = not state.deck
    if reshuffled:
        if not state.discards:
            raise IllegalMove("woof.illegal.nothing_to_draw")
        stream, chance = state.chance.take()
        state = replace(state, chance=chance, deck=shuffled(state.discards, stream), discards=())
    state = _with_hand(state, seat, (*state.hands[seat], state.deck[0]))
    return replace(state, deck=state.deck[1:]), Drew(seat, reshuffled)


def _play(state: State, seat: Seat, play: Play) -> tuple[State, Played]:
    card, hand = play.card, list(state.hands[seat])
    if card not in CARDS:
        raise IllegalMove("woof.illegal.no_such_card")
    if card not in hand:
        raise IllegalMove("woof.illegal.not_in_hand", card=targets.card_name(card))
    if reason := targets.why_not_play(state.boards, state.playing, seat, play):
        raise IllegalMove(reason.key, **reason.values)
    hand.remove(card)
    boards = after(state.boards, seat, play)
    dog = top_dog(state.boards, play.source)
    given = top_dog(state.boards, Spot(seat, play.at.day)) if card in SWAP_DAYS else None
    discards = state.discards
    if card == "dog_treats" and dog:
        discards += (dog,)
    if card not in DOGS:
        discards += (card,)
    changes = (new - old for new, old in zip(totals(boards), totals(state.boards), strict=True))
    state = replace(_with_hand(state, seat, hand), boards=boards, discards=discards)
    return state, Played(seat, play, dog, given, tuple(changes))


def _settle(state: State, mover: Seat) -> tuple[State, tuple[Event, ...]]:
    """End the game if it is over, or deal the deciding game after a tie."""
    if any_full(state.boards):
        result = _score(state, "full_week")
    elif state.passes == len(state.playing):
        result = _score(state, "all_passed")
    elif _turns_left(state) <= 0:
        result = _score(state, "turn_limit")
    else:
        return state, ()
    if len(result.winners) == 1 or not state.setup.decider or result.winners[0] in state.last:
        return replace(state, outcome=result), (Ended(result),)
    # If all of this deal's players rank last, the tie is between seats that sat it out.
    scores = (
        result.scores[seat] if seat in result.winners else total
        for seat, total in enumerate(totals(state.boards))
    )
    tie = Tied(result.winners, state.playing, tuple(scores), state.boards)
    first = next_seat(mover, tie.winners)
    box = cards_again(state.box, len(state.playing), len(tie.winners))
    deal = _deal(state.setup, state.chance, box, len(state.boards), tie.winners, first)
    ties = (*state.ties, tie)
    deal = replace(
        deal, turn_number=state.turn_number, ties=ties, recent=state.recent, last=state.last
    )
    return deal, (tie,)


def _score(state: State, reason: str) -> Outcome:
    """A seat's score is from the last deal it played; lasting more deals ranks higher."""
    ranked = ranks(totals(state.boards), state.playing, state.ties, state.last)
    return Outcome(
        winners=best_ranked(ranked),
        scores=tuple(rank.points for rank in ranked),
        places=tuple(sum(other > rank for other in ranked) for rank in ranked),
        reason=reason,
        by_rulebook=reason == "full_week",
    )
