"""Setting up a game: the deal, or the drafts."""

from msgspec.structs import replace

from games.chance import Chance, below, shuffled
from games.life.breeds import CARDS, DOG_IDS, DogId, load_breeds
from games.life.effects.move_in_progress import Play
from games.life.effects.turns import begin_turn
from games.life.legal import free_dens, free_dogs
from games.life.model import Dog, Event, Pick, Setup, State
from games.life.town import Square
from games.life.townfile import load_town
from games.rules import IllegalMove, Seat, phrase


def start(setup: Setup, players: int, seed: int, first: Seat | None = None) -> State:
    """A new game. Raises `IllegalMove` if the variant is not for that many players."""
    counts = setup.player_counts
    if players not in counts:
        if len(counts) > 1:
            raise IllegalMove("life.illegal.players_range", least=counts[0], most=counts[-1])
        variant = phrase(f"life.variant.{setup.variant}")
        raise IllegalMove("life.illegal.players_exactly", variant=variant, players=counts[0])
    town = load_town()
    stream, chance = Chance(seed).take()
    # Rolling until one player is highest gives everyone the same chance, as this does.
    first = below(players, stream) if first is None else first
    play = Play(
        State(
            setup=setup,
            plan=town.plan,
            breeds=load_breeds(),
            players=players,
            first=first,
            phase="dogs",
            car=town.shelter.entrances[0],
            chance=chance,
            stack=shuffled(sorted(town.addresses), stream),
        )
    )
    if setup.variant == "standard":
        dealt = enumerate(shuffled(DOG_IDS, stream)[:players])
        play.set(picks=tuple(Pick((first + at) % players, name) for at, name in dealt))
        _deal_dens(play)
    return play.state


def choose_dog(play: Play, name: DogId) -> None:
    seat = play.state.seat_to_move
    assert seat is not None
    play.set(picks=(*play.state.picks, Pick(seat, name)), turn=play.state.turn + 1)
    play.tell(Event("chose_dog", name))
    state = play.state
    if len(state.picks) < state.players * state.setup.dogs_each:
        only, *others = free_dogs(state)
        if not others:
            choose_dog(play, only)
    elif state.setup.variant == "master":
        play.set(phase="dens")
    else:
        _deal_dens(play)


def choose_den(play: Play, den: Square) -> None:
    picks = list(play.state.picks)
    last = max(at for at, pick in enumerate(picks) if pick.den is None)
    picks[last] = replace(picks[last], den=den)
    play.set(picks=tuple(picks), turn=play.state.turn + 1)
    play.tell(Event("chose_den", picks[last].dog, den))
    if last == 0:
        _begin(play)
    elif len(free := free_dens(play.state)) == 1:
        choose_den(play, free[0])


def _deal_dens(play: Play) -> None:
    dens = shuffled(free_dens(play.state), play.stream())
    dealt = zip(play.state.picks, dens, strict=False)
    play.set(picks=tuple(replace(pick, den=den) for pick, den in dealt))
    _begin(play)


def _begin(play: Play) -> None:
    picks, stream = play.state.picks, play.stream()
    dogs = tuple(Dog(at.dog, at.seat, at.den, at.den) for at in picks if at.den is not None)
    decks = tuple(shuffled(range(CARDS), stream) for _ in dogs)
    play.set(picks=(), dogs=dogs, decks=decks, events=())
    begin_turn(play)
