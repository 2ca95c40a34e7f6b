"""One seat's finished game, played again and judged. It holds cards, but no person or name."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from cogs.woof.actions import WoofSession
from games import woof
from games.rules import Game, Seat
from games.woof import Move, Setup, State, View, review
from games.woof.review import Judgement, Plan, Review
from games.woof.review.chances import share
from sessions.errors import Refused
from sessions.replays import frames


@dataclass
class Analysis:
    seat: Seat
    rules: Game[Setup, State, Move, View]
    opening: State
    moves: list[tuple[Seat, Move]]
    #: What everyone saw after each turn, by its number.
    after: dict[int, View]
    #: Who ranked last in each turn.
    last: dict[int, tuple[Seat, ...]]
    plan: Plan
    #: Of the plan's first jobs. Work that was broken off goes on from here.
    judged: list[Judgement] = field(default_factory=list)

    @classmethod
    def begin(
        cls, session: WoofSession, seat: Seat, opening: State, moves: list[tuple[Seat, Move]]
    ) -> "Analysis":
        """Slow for a long game. Refused unless the moves lead to the stored position."""
        try:
            _, *turns = frames(session, opening, moves)
        except Refused:
            raise Refused("woof.review.differs") from None
        after = {number: each.view for number, each in enumerate(turns, opening.turn_number)}
        last = {number: view.last for number, view in after.items()}
        if after:
            after[max(after)] = session.view()
        skip = set(session.table.stand_in_turns)
        plan = review.plan(opening, moves, seat, skip, last, session.game)
        result = session.table.result
        assert result is not None
        if session.outcome:
            plan = replace(plan, result=share(seat, result.winners))
        elif seat in result.winners:
            # Somebody's leaving decided it, and not the cards.
            plan = replace(plan, result=None)
        return cls(seat, session.game, opening, moves, after, last, plan)

    @property
    def is_done(self) -> bool:
        return len(self.judged) == len(self.plan.jobs)

    @property
    def review(self) -> Review:
        return review.assemble(self.plan, self.judged)

    @property
    def turns(self) -> dict[int, Judgement]:
        """The judged turns, by number."""
        return {each.view.turn_number: each for each in self.judged}

    @property
    def costly(self) -> list[int]:
        """The numbers of the turns that cost most, in the order of play."""
        return sorted(each.view.turn_number for each in self.review.mistakes)

    @property
    def movers(self) -> dict[int, Seat]:
        return {number: seat for number, (seat, _) in zip(self.after, self.moves, strict=True)}

    @property
    def seat_turns(self) -> list[int]:
        """Every turn of the seat, whoever played it."""
        return [number for number, seat in self.movers.items() if seat == self.seat]

    def had_it_been(self, number: int, move: Move) -> View:
        """What everyone would have seen after another move in that turn."""
        state = self.opening
        for turn, made in enumerate(self.moves[: number - state.turn_number], state.turn_number):
            state, _ = self.rules.apply(self.rules.told(state, self.last[turn]), *made)
        # The present rules name the winner as the table would have.
        state, _ = woof.apply(self.rules.told(state, self.last[number]), self.seat, move)
        return woof.view(state)
