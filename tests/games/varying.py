"""States that differ from a real one only in what somebody may not know.

A value's place in a state is a tuple of field names and, wrapped in `Item`, indexes and keys.
"""

from collections import defaultdict
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from msgspec import Struct, ValidationError, json
from msgspec.structs import asdict, replace

from games.chance import Chance
from games.rules import Secret


class Item(NamedTuple):
    key: object


def path_of(place):
    """As a `Secret` spells it."""
    return ".".join("*" if isinstance(step, Item) else step for step in place)


def covers(path, place):
    return f"{path_of(place)}.".startswith(f"{path}.")


def _parts(value):
    if isinstance(value, Struct):
        return asdict(value)
    if isinstance(value, Mapping):
        return {Item(key): part for key, part in value.items()}
    if isinstance(value, tuple | list):
        return {Item(index): part for index, part in enumerate(value)}
    return None


def _walk(value, place=()):
    yield place, value
    for step, part in (_parts(value) or {}).items():
        yield from _walk(part, (*place, step))


def values_in(state):
    """Each number, text and flag, by its place."""
    return {at: value for at, value in _walk(state) if value is not None and _parts(value) is None}


def with_values(value, changes):
    """A copy with these values at these places."""
    if () in changes:
        return changes[()]
    parts, below = _parts(value), defaultdict(dict)
    for (step, *rest), new in changes.items():
        below[step][tuple(rest)] = new
    parts |= {step: with_values(parts[step], each) for step, each in below.items()}
    if isinstance(value, Struct):
        return replace(value, **parts)
    if isinstance(value, Mapping):
        return {step.key: part for step, part in parts.items()}
    return getattr(value, "_make", type(value))(parts.values())


class Variations:
    """Takes its other values from the same paths in `states`, so that they make sense."""

    def __init__(self, game, states):
        self.game = game
        chances = [path_of(at) for at, value in _walk(states[0]) if isinstance(value, Chance)]
        self.secrets = (*game.secrets, *map(Secret, chances))
        self._stream, self._seen = Random(0), defaultdict(dict)
        for state in states:
            for place, value in values_in(state).items():
                self._seen[path_of(place)][value] = None

    def hidden(self, state, seat, secrets=None):
        """The values that this seat, or with None the public, may not know."""
        return {
            place: value
            for place, value in values_in(state).items()
            for secret in secrets or self.secrets
            if place[0] == secret.path.partition(".")[0] and covers(secret.path, place)
            if seat is None or _knower(secret, state, place) != seat
        }

    def for_seat(self, state, seat):
        """The state with every value changed that this seat may not know."""
        changes = {}
        for place, value in self.hidden(state, seat).items():
            other = self._other(place, value)
            # A made-up text may be none of those that its `Literal` allows.
            made_up = isinstance(other, str) and other not in self._seen[path_of(place)]
            if not made_up or self._can_be_stored(with_values(state, {place: other})):
                changes[place] = other
        return with_values(state, changes)

    def undeclared(self, state):
        """The paths that are no declared secret, and yet can change unnoticed by the public."""
        secret, by_path = self.hidden(state, None), defaultdict(list)
        for place, value in values_in(state).items():
            if place not in secret:
                by_path[path_of(place)].append((place, value))
        return {
            path
            for path, found in by_path.items()
            if not self._noticed(state, *self._stream.choice(found))
        }

    def _can_be_stored(self, state):
        try:
            json.decode(json.encode(state), type=self.game.state_type)
        except ValidationError:
            return False
        return True

    def _noticed(self, state, place, value):
        def public(state):
            return self.game.view(state, None), self.game.turn_number(state)

        before, other = public(state), with_values(state, {place: self._other(place, value)})
        try:
            return public(other) != before
        except (LookupError, ValueError, StopIteration):
            return True  # The view reads the value, and this one does not fit the rest.

    def _other(self, place, value):
        if others := [each for each in self._seen[path_of(place)] if each != value]:
            return self._stream.choice(others)
        if isinstance(value, bool):
            return not value
        return value + ("?" if isinstance(value, str) else 1)


def _knower(secret, state, place):
    if secret.known_to is None:
        return None
    return secret.known_to(state, next(step.key for step in place if isinstance(step, Item)))
