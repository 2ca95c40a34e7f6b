"""What a player can press in A Dog's Life."""

from collections.abc import Iterable, Sequence
from functools import partial

from discord import ButtonStyle

from cogs.chat.posts import Button, Post
from cogs.chat.press import Press
from cogs.chat.router import action
from cogs.chat.text import plain, split_message
from cogs.life.actions import LifeAction, LifeMoves, LifeSession, LifeTables
from cogs.life.board_text import hunger_warning
from cogs.life.controls import DELIVERIES
from cogs.life.snapshots import Snapshots
from cogs.tables.controls import (
    control,
    rules_button,
)
from cogs.tables.seats import session_names
from cogs.turns.boards import hint_buttons
from cogs.turns.declaration import HINT
from games.life import Move, View
from games.life.interface import hints
from games.life.interface.control_codes import DELIVER_NEAREST, END, code_for, moves_for
from games.life.interface.controls import will_starve
from games.life.interface.destinations import deliveries, delivery_falls_short, is_exposed
from games.life.interface.menus import journey_phrase
from games.life.interface.phrases import (
    building_phrase,
    destination_phrase,
    dog_phrase,
)
from games.life.model import Item
from games.life.moves import Walk
from games.life.routes import Routes
from games.life.town import Square
from language import Words
from rendering import life as pictures
from sessions.errors import Refused, Stale

_ALWAYS, _WHEN_IT_MATTERS = "always", "when_it_matters"


def chosen_moves(view: View, code: str) -> Sequence[Move]:
    moves = moves_for(view, code)
    if moves is None and code == DELIVER_NEAREST:
        raise Refused("life.deliver.no_way")
    if moves is None:
        raise Stale
    return moves


def paper_lines(view: View, items: Iterable[Item], words: Words) -> list[str]:
    """Where the papers among these go, as far as the view knows. Show it privately."""
    addresses = (view.town.addresses[item.number] for item in items if item.number)
    return [words("life.my_dog.paper", place=building_phrase(address)) for address in addresses]


class Turn:
    def __init__(self, tables: LifeTables, moves: LifeMoves, snapshots: Snapshots) -> None:
        self._tables = tables
        self._moves = moves
        self._snapshots = snapshots

    @action(LifeAction.DO)
    async def do(self, press: Press) -> None:
        if press.choice == DELIVERIES or await self._delivery_falls_short(press):
            await self._offer_deliveries(press)
        elif press.choice == HINT:
            await self.hint(press)
        elif press.choice != END or not await self._warn_of_hunger(press):
            await self._move(press, press.choice)

    @action(LifeAction.END)
    async def end_turn(self, press: Press) -> None:
        """After a warning, or by 🏁 under a board that gives the warning."""
        await self._move(press, END)

    @action(LifeAction.MY_DOG)
    async def show_own_dogs(self, press: Press) -> None:
        await self._show_dog(press, await self._tables.find(press), press.argument)

    @action(LifeAction.STEER)
    async def choose_when_to_steer(self, press: Press) -> None:
        async with self._tables.change(press.game_id) as session:
            session.require_playing()
            player = session.table.players[session.seat_of(press.person.id)]
            player.always_asked = press.argument == _ALWAYS
        await self._show_dog(press, session, "")

    async def _show_dog(self, press: Press, session: LifeSession, name: str) -> None:
        session.require_playing()
        words, seat = press.words, session.seat_of(press.person.id)
        view = session.view(seat)
        if view.drafting:
            raise Refused("life.my_dog.drafting")
        own = [dog for dog in view.dogs if dog.seat == seat]
        usual = view.dog if view.dog in own else own[0]
        dog = next((dog for dog in own if dog.id == name), usual)
        lines = [f"**{words.say(dog_phrase(dog.id))}**: {words(f'life.dog.{dog.id}.about')}"]
        lines += paper_lines(view, dog.mouth, words)
        steers = session.table.players[seat].always_asked
        now, other_way = (_ALWAYS, _WHEN_IT_MATTERS) if steers else (_WHEN_IT_MATTERS, _ALWAYS)
        lines.append(f"-# {words(f'life.steering.{now}')}")
        choose = control(LifeAction.STEER, session, other_way)
        steer = Button(choose, words(f"life.steering.choose_{other_way}"), "🚐")
        others = [
            Button(control(LifeAction.MY_DOG, session, other.id), words.say(dog_phrase(other.id)))
            for other in own
            if other != dog
        ]
        picture = partial(pictures.dog_card, dog.id, words, view)
        hint = hint_buttons(session, words) if seat in session.to_move else []
        row = [*others, *hint, steer, rules_button("life", words)]
        post = Post("\n".join(lines), picture, [row])
        if press.on_private_message:
            await press.replace(post)
        else:
            await self._snapshots.tell(press, session, post, lasting=True)

    @action(LifeAction.CLOSE_UP)
    async def show_close_up(self, press: Press) -> None:
        session, words = await self._tables.find(press), press.words
        session.require_playing()
        picture = partial(pictures.close_up, session.view(), session_names(session, words), words)
        await self._snapshots.tell(press, session, Post(f"-# {words('life.snapshot')}", picture))

    @action(LifeAction.TOWN)
    async def describe_town(self, press: Press) -> None:
        session = await self._tables.find(press)
        for part in split_message(plain(pictures.describe_town(session.view(), press.words))):
            await press.tell(part)

    @action(HINT)
    async def hint(self, press: Press) -> None:
        words = press.words
        await self._tables.publisher.keep_handle(press)
        session, view, hint = await self._moves.think_of_hint(press, hints.hint, hints.quick_hint)
        route = _route(view, hint.moves)
        picture = partial(
            pictures.close_up, view, session_names(session, words), words, route=route
        )
        line = words("life.advice", advice=hint.advice, reason=hint.reason)
        code = code_for(view, hint.moves)
        do = control(LifeAction.DO, session, code)
        if code == END and will_starve(view):
            # The hint gives the warning, so that its button need not ask again.
            line += "\n" + hunger_warning(view, words)
            do = control(LifeAction.END, session)
        follow = Button(do, words("turns.follow_hint"), "✅", ButtonStyle.success)
        post = Post(line, picture if route else None, [[follow]])
        await self._snapshots.tell(press, session, post)

    async def _move(self, press: Press, code: str) -> None:
        words, held = press.words, set[Item]()

        def choose(view: View) -> Sequence[Move]:
            held.update(_papers(view))
            return chosen_moves(view, code)

        done = (lambda *_: words("life.see_board")) if press.on_private_message else None
        self._snapshots.spare_pressed(press)
        session = await self._moves.move(press, choose, done)
        view = session.view(session.seat_of(press.person.id))
        if lines := paper_lines(view, _papers(view) - held, words):
            await press.tell("\n".join([*lines, f"-# {words('life.deliver.how')}"]))

    async def _warn_of_hunger(self, press: Press) -> bool:
        words = press.words
        session, seat = await self._moves.at_turn(press)
        view = session.view(seat)
        if not will_starve(view):
            return False
        await self._tables.publisher.keep_handle(press)
        anyway = Button(
            control(LifeAction.END, session), words("life.end_anyway"), "🏁", ButtonStyle.danger
        )
        await press.replace(
            Post(words("life.will_starve", dog=dog_phrase(view.dog.id)), rows=[[anyway]])
        )
        return True

    async def _delivery_falls_short(self, press: Press) -> bool:
        """The public button cannot say so without giving the address away."""
        if press.choice != DELIVER_NEAREST:
            return False
        session, seat = await self._moves.at_turn(press)
        return delivery_falls_short(session.view(seat))

    async def _offer_deliveries(self, press: Press) -> None:
        words = press.words
        session, seat = await self._moves.at_turn(press)
        view = session.view(seat)
        places = deliveries(view)
        if not places:
            raise Refused("life.deliver.no_way")
        await self._tables.publisher.keep_handle(press)
        lines, buttons = [], []
        for place in places:
            title = destination_phrase(view, place)
            journey = journey_phrase(view, place)
            lines.append(words("life.deliver.way", place=title, journey=journey))
            if is_exposed(view, place):
                lines.append(words("life.deliver.exposed"))
            go = control(LifeAction.DO, session, f"deliver {place.square}")
            style = ButtonStyle.primary if place.acts else ButtonStyle.secondary
            buttons.append(Button(go, words("life.deliver.go", place=title), "📬", style))
        # All of the way, so that the address is in the picture.
        whole = Routes(view).to(places[0].square)
        route, names = (
            _route(view, [Walk(whole.path)] if whole else []),
            session_names(session, words),
        )
        picture = partial(pictures.close_up, view, names, words, {}, route=route)
        await self._snapshots.tell(press, session, Post("\n".join(lines), picture, [buttons]))


def _papers(view: View) -> set[Item]:
    """Those of the viewer's own dogs, since no others show a number."""
    return {item for dog in view.dogs for item in dog.mouth if item.number}


def _route(view: View, moves: Sequence[Move]) -> list[Square]:
    steps = [square for move in moves if isinstance(move, Walk) for square in move.path]
    return [view.dog.square, *steps] if steps and view.dog.square is not None else []
