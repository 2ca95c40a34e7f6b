"""What one update's picture costs, beside Pillow's default PNG save of the same picture.

Computer players play seeded games at tables of 2, 4 and 6. A run of successive updates from the
middle of each is drawn once, cache misses included. Some updates of three other games are drawn
first, unmeasured, as in a bot that has been running for a while. Times are CPU time. `ratio` is
the total time to draw and encode over the total time of the plain saves. `ms` and `kb` are
means, and `kb_max` is the largest picture.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from io import BytesIO
from itertools import count, islice
from statistics import fmean
from time import process_time
from typing import Any, TypeAlias

from PIL import Image

from games import life, meow, woof
from games.meow.model import Deal, Setup, TimeUp
from games.rules import AnyGame
from language.words import Words
from rendering import life as life_pictures
from rendering import meow as meow_pictures
from rendering import woof as woof_pictures
from rendering.names import Name
from rendering.picture import Picture

Update: TypeAlias = Callable[[], Picture]

TABLE_SIZES = (2, 4, 6)
_LONGEST_GAME = 400
_WARM_UP_SEEDS = (1000, 1001, 1002)


def run(quick: bool) -> dict[str, dict[str, float]]:
    games: dict[str, Callable[[int], Iterator[Update]]] = {
        "meow": _race,
        "woof": partial(_turns, woof.GAME, woof_pictures.board),
        "life": partial(_turns, life.GAME, life_pictures.board),
    }
    seeds, length = (range(3), 12) if quick else (range(9), 30)
    figures = {}
    for name, updates in games.items():
        for seed in _WARM_UP_SEEDS:
            played = list(islice(updates(seed), _LONGEST_GAME))
            # An odd stride meets both cards and verdicts.
            for draw in played[:: len(played) // 12 | 1]:
                draw()
        figures[name] = measure([draw for seed in seeds for draw in _middle(updates(seed), length)])
    return figures


def _middle(updates: Iterator[Update], length: int) -> list[Update]:
    played = list(islice(updates, _LONGEST_GAME))
    return played[max(0, len(played) - length) // 2 :][:length]


def measure(updates: Sequence[Update]) -> dict[str, float]:
    ours = plain = 0.0
    sizes = []
    for draw in updates:
        started = process_time()
        picture = draw()
        ours += process_time() - started
        finished = Image.open(BytesIO(picture.data)).convert("RGB")
        started = process_time()
        finished.save(BytesIO(), "PNG")
        plain += process_time() - started
        sizes.append(len(picture.data) / 1000)
    return {
        "ratio": round(ours / plain, 3),
        "ms": round(1000 * ours / len(updates), 1),
        "kb": round(fmean(sizes), 1),
        "kb_max": round(max(sizes), 1),
        "updates": len(updates),
    }


def _table(seed: int) -> tuple[list[Name], Words]:
    seats = TABLE_SIZES[seed % len(TABLE_SIZES)]
    names = [Name(f"Player {seed}.{seat}", f"player{seat}", seat == 1) for seat in range(seats)]
    return names, Words("de" if seed % 4 == 2 else "en")


def _race(seed: int) -> Iterator[Update]:
    """Cards and their verdicts, in both variants."""
    names, words = _table(seed)
    state = meow.start(Setup("professional" if seed % 2 else "basic"), len(names), seed)
    while meow.outcome(state) is None:
        state, _ = meow.apply(state, meow.DEALER, Deal())
        view = meow.view(state, None)
        yield partial(meow_pictures.card, view, names, words)
        for answer in meow.GAME.players["normal"](view, 100 * seed + view.number):
            state, _ = meow.apply(state, view.number % len(names), answer)
        if state.task:
            state, _ = meow.apply(state, meow.DEALER, TimeUp())
        yield partial(meow_pictures.verdict, meow.view(state, None), names, words)


def _turns(
    game: AnyGame, board: Callable[[Any, Sequence[Name], Words], Picture], seed: int
) -> Iterator[Update]:
    """The public board after every move."""
    names, words = _table(seed)
    state = game.start(game.setup_type(), len(names), seed, 0)
    for decision in count(1000 * seed):
        if game.outcome(state):
            return
        seat = game.to_move(state)[0]
        for move in game.players["easy"](game.view(state, seat), decision):
            state, _ = game.apply(state, seat, move)
            yield partial(board, game.view(state, None), names, words)
