"""One seat's finished game, played again and judged. It holds cards, but no person or name."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from cogs.woof.actions import WoofSession
from games import woof
from games.rules import Seat
from games.woof import Move, State, View, review
from games.woof.review import Judgement, Plan, Review
from sessions.errors import Refused
from sessions.replays import public_views


@dataclass
class Analysis:
    seat: Seat
    opening: State
    moves: list[tuple[Seat, Move]]
    #: What everyone saw after each turn, by its number.
    after: dict[int, View]
    plan: Plan
    #: Of the plan's first jobs. Work that was broken off goes on from here.
    judged: list[Judgement] = field(default_factory=list)

    @classmethod
    def begin(
        cls, session: WoofSession, seat: Seat, opening: State, moves: list[tuple[Seat, Move]]
    ) -> "Analysis":
        """Slow for a long game. Refused unless the moves lead to the stored position."""
        # The search knows only the present rules.
        if session.game.version != woof.GAME.version:
            raise Refused("woof.review.differs")
        try:
            views = public_views(session.game, opening, moves, session.position)
        except Refused:
            raise Refused("woof.review.differs") from None
        views[-1] = session.view()
        plan = review.plan(opening, moves, seat, set(session.table.stand_in_turns))
        result = session.table.result
        assert result is not None
        if bool(plan.result) != (seat in result.winners):
            # Somebody's leaving decided it, and not the cards.
            plan = replace(plan, result=None)
        return cls(seat, opening, moves, dict(enumerate(views[1:], opening.turn_number)), plan)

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
    def seat_turns(self) -> list[int]:
        """Every turn of the seat, whoever played it."""
        movers = zip(self.after, self.moves, strict=True)
        return [number for number, (seat, _) in movers if seat == self.seat]

    def had_it_been(self, number: int, move: Move) -> View:
        """What everyone would have seen after another move in that turn."""
        state = self.opening
        for made in [*self.moves[: number - state.turn_number], (self.seat, move)]:
            state, _ = woof.apply(state, *made)
        return woof.view(state)
