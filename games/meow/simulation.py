"""How `barkade simulate` plays a race."""

from games.chance import shuffled
from games.meow.model import DEALER, Deal, State, TimeUp
from games.meow.rules import to_move
from games.rules import Match, Simulation

#: The time for a card, as in a game started with no options.
CARD_MILLIS = 15_000


def race(match: Match[State]) -> None:
    """One card: the answers land in the order of their reaction times."""
    match.move(DEALER, Deal())
    # Shuffled, so that a dead heat favours no seat.
    seats = shuffled(range(len(match.state.times)), match.stream)
    answers = [(seat, answer) for seat in seats for answer in match.ask(seat)]
    for seat, answer in sorted(answers, key=lambda pair: pair[1].millis):
        if answer.millis < CARD_MILLIS and seat in to_move(match.state):
            match.move(seat, answer)
    if match.state.task:
        match.move(DEALER, TimeUp())


SIMULATION = Simulation(setup={"seated": True}, step=race, has_first_player=False)
