"""Whatever a game shows to somebody stays the same when all that they may not know is changed."""

import dataclasses
import re
from functools import partial
from random import Random

import msgspec
import pytest
from discord import app_commands

from cogs.chat.posts import Action, Button, Post, SidePost
from cogs.chat.shares import Allowance
from cogs.life.log import Log
from cogs.life.turn_actions import Turn
from cogs.tables import boards
from cogs.tables.controls import TableAction, control
from cogs.tables.table_actions import TableActions
from cogs.turns.declaration import HINT
from cogs.woof.hand import Hand
from games import woof
from games.catalog import GAMES
from games.life.arranged_positions import arrange, placed
from games.life.moves import Bark, Drop, EndTurn, Walk
from language import Words
from rendering.picture import Picture
from sessions.errors import Refused
from sessions.session import Session
from tests.cogs.duelling import EMPTY
from tests.cogs.games.any_game import (
    OUTSIDE,
    RULES,
    copy_of,
    every_game,
    every_table,
    open_table,
    play_through,
    spread,
)
from tests.cogs.world import HOUR, controls, open_world
from tests.games.varying import Variations

#: The paths that no view holds, though anybody could work them out.
NO_SECRET = {"meow": {"setup.cards", "unanswered", "unattended"}}
#: The actions that are not pressed, because they act after the press, which cannot be undone.
NOT_PRESSED = {"meow": {"answer", "now"}}
WORDS = Words()


class Leak(AssertionError):
    pass


@pytest.fixture
async def world(tmp_path):
    async with open_world(tmp_path / "games.sqlite3", more_games=OUTSIDE) as opened:
        yield opened


async def positions(world, kind, options=(), count=30):
    """Sessions from all through a game, with some for each secret, and their variations."""
    await open_table(world, kind, options)
    played = await play_through(world)
    table, rules = played[0].table, RULES[kind]
    setup = world.bot.services.games[kind].setup_for(table.options)
    if kind == "meow":
        # A party has secrets of its own.
        party = copy_of(played[0])
        party.table.options = msgspec.structs.replace(table.options, party=True)
        party.begin(msgspec.structs.replace(setup, party=True), 1)
        played += await play_through(world, session=party)
    other_deals = [rules.start(setup, len(table.players), seed, None) for seed in range(10)]
    variations = Variations(rules, [each.state for each in spread(played, 150)] + other_deals)
    chosen = spread(played, count)
    for secret in variations.secrets:
        if not any(variations.hidden(each.state, None, [secret]) for each in chosen):
            having = (each for each in played if variations.hidden(each.state, None, [secret]))
            chosen += filter(None, [next(having, None)])
    return chosen, variations


def compare(one, other, session, seat):
    for name in one | other:
        if one.get(name) != other.get(name):
            viewer = "the public" if seat is None else f"seat {seat}"
            raise Leak(f"{name} tells {viewer} a secret after move {session.table.step}")


# What a game makes from a session.


def drawn(value):
    """A board or a post as plain values, with its pictures drawn."""
    if isinstance(value, Post):
        return value.text, value.rows, value.picture and value.picture()
    if dataclasses.is_dataclass(value):
        return [drawn(getattr(value, field.name)) for field in dataclasses.fields(value)]
    return value


def shown(game, session, seat):
    view = session.view(seat)
    parts = {"the view": view, "describe": game.describe(session, view, WORDS)}
    if seat is not None:
        return parts
    side_posts = boards.side_posts(game, session, WORDS)
    return parts | {
        "the board": drawn(boards.board(game, session, WORDS)),
        "a side post": {name: (drawn(each[0]), *each[1:]) for name, each in side_posts.items()},
        "the status": boards.status(game, session, WORDS),
        "the scores": list(game.scores(session)),
        "a button": [game.describe_buttons(session, WORDS), game.inbox_buttons(session, WORDS)],
    }


def check_what_is_made(game, sessions, variations):
    for session in sessions:
        for seat in (None, *range(len(session.table.players))):
            other = copy_of(session, state=variations.for_seat(session.state, seat))
            compare(shown(game, session, seat), shown(game, other, seat), session, seat)


@every_table
async def test_no_board_or_description_depends_on_a_secret(world, kind, options):
    check_what_is_made(world.bot.services.games[kind], *await positions(world, kind, options))


@every_game
async def test_all_that_views_hide_is_declared_and_all_that_is_declared_occurs(world, kind):
    sessions, variations = await positions(world, kind)
    states = [session.state for session in sessions if session.to_move]
    assert set().union(*map(variations.undeclared, states)) <= NO_SECRET.get(kind, set())
    for secret in variations.secrets:
        assert any(variations.hidden(state, None, [secret]) for state in states), secret.path


# What the bot answers to presses.


class Visitor:
    """Presses the game's own controls on the board, and those on the screens that they open."""

    DEPTH, CHOICES = 3, 2

    def __init__(self, world, person, session):
        self.world, self.person, self.session = world, person, session
        self.game = world.bot.services.games[session.table.kind]
        own = {*self.game.actions, HINT, TableAction.DESCRIBE}
        self.names = own - NOT_PRESSED.get(self.game.kind, set())
        self.pressed = set()

    async def everything(self):
        await self._arrange()
        await self.world.slash(self.world.moderator, f"{self.game.kind} board")
        board = self.world.board()
        seen = {"the board": await self.world.everything_in(board), **await self._suggestions()}
        stream = Random(0)
        ways = [[step] for step in self._steps(board, stream)]
        while ways:
            way = ways.pop(0)
            if way[-1] in self.pressed:
                continue
            self.pressed.add(way[-1])
            answers = await self._follow(way)
            seen[f"pressing {way}"] = [await self.world.everything_in(each) for each in answers]
            if answers and len(way) < self.DEPTH:
                ways += [[*way, step] for step in self._steps(answers[-1], stream)]
        return seen

    async def _arrange(self):
        with self.world.env.time_context():
            async with self.world.bot.services.tables.change(self.session.id) as stored:
                stored.state, stored.table = self.session.state, copy_of(self.session).table
                stored.redraw()

    def _steps(self, message, stream):
        for item in controls(message):
            if Action.parse(item.custom_id).name in self.names and not item.disabled:
                values = [option.value for option in getattr(item, "options", ())]
                for value in stream.sample(values, min(len(values), self.CHOICES)) or [None]:
                    yield item.custom_id, value

    async def _follow(self, way):
        """From the board each time, since a private screen is rewritten by its own controls."""
        await self._arrange()
        answers = [self.world.board()]
        for custom_id, value in way:
            self.world.bot.services.router.limits.refill(self.person.id)
            on = answers[-1]
            if value is None:
                result = await self.person.click(on, custom_id=custom_id)
            else:
                result = await self.person.select(on, [value], custom_id=custom_id)
            told = filter(None, [result.response, *result.followups])
            answers = [each.message for each in told] or [self.world.fresh(on)]
        return answers

    async def _suggestions(self):
        return {
            f"the suggestions for {command.name} {option.name}": await self.person.autocomplete(
                self.world.channel, command.qualified_name, option.name, ""
            )
            for command in self.game.app_command.walk_commands()
            if isinstance(command, app_commands.Command)
            for option in command.parameters
            if option.autocomplete
        }


async def check_what_is_answered(world, kind, monkeypatch):
    """Gives the names of the actions that were pressed."""
    sessions, variations = await positions(world, kind, count=5)

    def refuse(session, seat, move, **_):
        # A move may rightly reveal something. What it would have been is still compared.
        raise Refused("refused.error", game=repr(move))

    async def start_no_clock(*_):
        pass

    monkeypatch.setattr(Session, "play", refuse)
    # Once the searched hints are used up, the same press would get another answer.
    monkeypatch.setattr(Allowance, "take", lambda *_: True)
    monkeypatch.setattr(world.bot.services.games[kind], "on_shown", start_no_clock)
    people, pressed = [world.alex, world.billie, world.casey], set()
    for number, session in enumerate(each for each in sessions if each.to_move):
        table, mover = session.table, max(0, *session.to_move)
        table.options = msgspec.structs.replace(table.options, hints=True)
        for seat in (mover, None if number % 2 else (mover + 1) % len(table.players)):
            person = world.moderator if seat is None else people[seat]
            other = copy_of(session, state=variations.for_seat(session.state, seat))
            one, two = Visitor(world, person, session), Visitor(world, person, other)
            compare(await one.everything(), await two.everything(), session, seat)
            pressed |= {Action.parse(custom_id).name for custom_id, _ in one.pressed}
    return pressed


@every_game
async def test_no_private_screen_depends_on_another_players_secret(world, kind, monkeypatch):
    pressed = await check_what_is_answered(world, kind, monkeypatch)
    assert TableAction.DESCRIBE in pressed
    assert (HINT in pressed) == world.bot.services.games[kind].has_hints


async def test_no_page_of_lifes_log_tells_a_secret(world):
    """The Log reads the moves from the deal on, so the secrets are varied in the deal.

    Two games that differ only in the order of the newspapers look the same up to a delivery.
    """
    await open_table(world, "life")
    town = (await world.session()).state.town
    door, before = town.newsstand.entrances, await world.session()
    dogs = [placed(name, at) for name, at in zip(("bella", "max", "daisy"), door, strict=False)]

    async def pages_read(stack, reader):
        opening = arrange(*dogs, stack=stack)
        await world.arrange(opening)
        world.sql("DELETE FROM moves WHERE step > 0")
        world.sql("UPDATE moves SET move = ?", msgspec.json.encode(opening))
        with world.env.time_context():
            async with world.bot.services.tables.change(before.id) as session:
                session.table.step = 0
                for seat in range(3):
                    session.play(seat, Walk((town.newsstand.square,)))
                    session.play(seat, Bark())
                    session.play(seat, Walk((door[seat],)))
                    if not seat:
                        session.play(seat, Drop(0))
                    while session.to_move == (seat,):
                        moves = session.game.legal_moves(session.state, seat)
                        session.play(seat, EndTurn() if EndTurn() in moves else moves[0])
        await world.slash(world.moderator, "life board")
        page = await world.press(reader, "all_dogs")
        seen = [await world.everything_in(page)]
        while earlier := [each for each in controls(page) if each.label == "Earlier"]:
            await reader.click(page, custom_id=earlier[0].custom_id)
            seen.append(await world.everything_in(page := world.fresh(page)))
        told = "".join(text for text, *_ in seen)
        assert all(f"({name}): 2 steps, fetches a newspaper" in told for name in ("Alex", "Casey"))
        assert "no longer be read" not in told
        return seen

    for reader in (world.billie, world.moderator):
        assert await pages_read((1, 2, 3, 4), reader) == await pages_read((9, 2, 7, 5), reader)


@pytest.mark.parametrize("lapses", [False, True])
async def test_nothing_sent_to_others_and_no_deadline_tells_of_a_plan(tmp_path, lapses):
    async def seen_by_others(planning):
        async with open_world(tmp_path / f"{planning}.sqlite3") as world:
            await world.seat("woof", world.alex, world.billie, world.casey)
            await world.arrange(woof.position([EMPTY] * 3, [["labrador", "collie"]] * 3))
            await world.wait(HOUR)
            calls, seen = len(world.limited_calls()), []

            async def look():
                await world.slash(world.moderator, "woof board")
                session = await world.session()
                # In minutes, since every command takes a moment.
                due = {
                    name: round((at - began) / 60) for name, at in session.table.deadlines.items()
                }
                seen.append((due, session.version, len(world.limited_calls()) - calls))
                for message in (
                    world.board(),
                    await world.press(world.alex, "hand"),
                    await world.press(world.alex, "describe"),
                    await world.slash(world.alex, "barkade games"),
                ):
                    text, *rest = await world.everything_in(message)
                    seen.append((re.sub(r"/\d+", "", text), rest))

            began = (await world.session()).table.turn_clock.began
            if planning:
                await world.slash(world.casey, "woof play", card="collie", target="thu")
                assert (await world.session()).table.players[2].plan
            await look()
            target = "casey mon" if lapses else "mon"
            await world.slash(world.alex, "woof play", card="labrador", target=target)
            await look()
            if lapses:
                await world.press(world.billie, "draw")
                await look()
            return seen

    assert await seen_by_others(True) == await seen_by_others(False)


# Planted leaks, which show that the checks can fail.

every_secret = pytest.mark.parametrize(
    ("kind", "secret"),
    [
        pytest.param(kind, secret, id=f"{kind}-{secret.path}")
        for kind, game in RULES.items()
        for secret in game.secrets
    ],
)


@every_secret
async def test_a_description_that_tells_one_secret_is_caught(world, kind, secret):
    game = world.bot.services.games[kind]
    sessions, variations = await positions(world, kind, count=2)
    game.describe = lambda session, *_: repr(variations.hidden(session.state, None, [secret]))
    with pytest.raises(Leak, match="describe tells"):
        check_what_is_made(game, sessions, variations)


@every_secret
async def test_a_secret_that_is_not_declared_is_caught(world, kind, secret):
    sessions, _ = await positions(world, kind, count=2)
    rest = tuple(each for each in RULES[kind].secrets if each != secret)
    states = [session.state for session in sessions]
    variations = Variations(dataclasses.replace(RULES[kind], secrets=rest), states)
    found = set().union(*map(variations.undeclared, states))
    assert any(path.startswith(secret.path) for path in found)


def _on_the_board(part):
    def leak(usual, session, words):
        board = usual(session, words)
        return dataclasses.replace(board, post=dataclasses.replace(board.post, **part(session)))

    return "playing_board", leak, "the board"


def _told(session):
    """Short, since alt text is cut to Discord's limit."""
    return str(hash(repr(session.state)))


#: The hook, what takes its place, and where the check must find it.
LEAKS = [
    _on_the_board(lambda s: {"text": _told(s)}),
    _on_the_board(lambda s: {"picture": lambda: Picture(_told(s).encode(), "", "")}),
    _on_the_board(lambda s: {"picture": lambda: Picture(b"", "", _told(s))}),
    _on_the_board(lambda s: {"rows": [[Button(control("describe", s, _told(s)), "?")]]}),
    ("side_posts", lambda _, s, words: {"aside": SidePost(Post(_told(s)))}, "a side post"),
    ("playing_status", lambda _, s, words: _told(s), "the status"),
    ("describe", lambda _, s, view, words: repr(s.state), "describe"),
    ("score_texts", lambda usual, s, words: [_told(s)] * len(usual(s, words)), "the board"),
]


@pytest.mark.parametrize("kind", [kind for kind, game in GAMES.items() if game.secrets])
async def test_a_leak_in_any_part_of_what_is_shown_is_caught(world, kind, monkeypatch):
    game = world.bot.services.games[kind]
    sessions, variations = await positions(world, kind, count=2)
    for hook, leak, told in LEAKS:
        with monkeypatch.context() as patch:
            patch.setattr(game, hook, partial(leak, getattr(game, hook)))
            with pytest.raises(Leak, match=f"{told} tells"):
                check_what_is_made(game, sessions, variations)


def _others_hand(patch):
    usual = Hand._post
    patch.setattr(Hand, "_post", lambda self, s, seat, *more: usual(self, s, int(not seat), *more))


def _peeking(owner, handler, field):
    """Has the handler answer with this field of the state."""

    async def leak(self, press):
        await press.tell(repr(getattr((await self._tables.find(press)).state, field))[:2000])

    leak.action = getattr(owner, handler).action
    return lambda patch: patch.setattr(owner, handler, leak)


@pytest.mark.parametrize(
    ("kind", "plant", "told"),
    [
        ("woof", _others_hand, "woof:hand"),
        ("woof", _peeking(Hand, "hint", "deck"), "woof:hint"),
        ("woof", _peeking(Hand, "pick", "deck"), "woof:pick"),
        ("life", _peeking(Turn, "show_own_dogs", "dogs"), "life:my_dog"),
        ("life", _peeking(Log, "show", "stack"), "life:all_dogs"),
        ("life", _peeking(Turn, "describe_town", "stack"), "life:describe.*life:town"),
        ("meow", _peeking(TableActions, "tell_in_words", "pile"), "meow:describe"),
    ],
)
async def test_a_leak_on_a_private_screen_is_caught(tmp_path, monkeypatch, kind, plant, told):
    plant(monkeypatch)
    async with open_world(tmp_path / "games.sqlite3") as world:
        with pytest.raises(Leak, match=told):
            await check_what_is_answered(world, kind, monkeypatch)
