"""What people do in a race. A card is dealt, answered and settled in one go."""

from benchmarks.hunting.host import person
from benchmarks.hunting.model import Game, Race
from benchmarks.hunting.people import get_up
from benchmarks.hunting.world import PEOPLE, AnySession, World
from cogs.meow import race_flow
from games.meow.race import Attempt
from sessions.table import Options

_MILLISECOND = 1 << 22


async def start_race(world: World) -> None:
    chance = world.chance
    people, seated = chance.sample(PEOPLE, chance.choice((2, 2, 4, 5))), chance.random() < 0.5
    cards = chance.choice((3, 5, 5, 5, 8))
    options = Options(extra={"cards": cards, "table": "seated" if seated else "open"})
    at_the_table = people if seated else people[:1]
    session = world.new_table("meow", at_the_table, people[0], "live", options)
    race_flow.begin(session, chance.getrandbits(32))
    await world.host.create(session)
    race = Race(seated, cards)
    game = world.model.games[session.id] = Game(session.id, "meow", [*at_the_table], race=race)
    # Or most races would expire untouched in the next long wait.
    await _play_cards(world, game)


async def answer_cards(world: World) -> None:
    await _play_cards(world, world.pick([game for game in world.model.open_games if game.race]))


async def win_a_deserted_race(world: World) -> None:
    game, seat = world.pick_seat(lambda g: g.present if g.race and g.race.seated else [])
    for other in {*game.present} - {seat}:
        await get_up(world, game, other)
    await world.press(game, lambda session: race_flow.take_the_win(session, game.who(seat)))


async def _play_cards(world: World, game: Game) -> None:
    def play(session: AnySession) -> None:
        if session.table.paused:
            race_flow.resume(session, game.who(game.present[0]) if game.present else PEOPLE[0])
        for _ in range(world.chance.choice((1, 3, 3, 8, 8))):
            if session.table.is_open:
                _play_card(world, game, session)

    await world.press(game, play)


def _play_card(world: World, game: Game, session: AnySession) -> None:
    race, chance = game.race, world.chance
    assert race
    race_flow.deal(session, (), "", {})
    if not session.table.is_open:
        return
    card, shown = race_flow.open_card(session), next(world.ids) * 60_000 * _MILLISECOND
    card.show(shown, session.now)
    may_try = [game.who(seat) for seat in game.present] if race.seated else PEOPLE
    trying = [each for each in chance.sample(may_try, len(may_try)) if chance.random() < 0.7]
    winner = trying[-1] if trying and chance.random() < 0.9 else None
    wrong = next(word for word in session.view().layout.words if word != card.right)
    for order, user_id in enumerate(trying):
        sent = shown + (1000 + 100 * order) * _MILLISECOND
        card.hear(
            Attempt(sent, user_id, (card.right if user_id == winner else wrong,)), session.now
        )
        if user_id not in game.people:
            game.people.append(user_id)
        seat = game.people.index(user_id)
        game.left.discard(seat)
        race.tries[seat] += 1
        if user_id == winner:
            race.won[seat] += 1
    race.cards += 1
    race_flow.settle(session, card, {each: person(each) for each in trying}, by_chat=True)


ACTIONS = {start_race: 4, answer_cards: 5, win_a_deserted_race: 6}
