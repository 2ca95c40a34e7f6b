"""Old members and old constructor calls, on today's classes."""

from contextlib import suppress
from functools import wraps
from inspect import signature
from operator import attrgetter
from pkgutil import resolve_name
from types import MethodType
from typing import Any

from moved.warning import warn_moved


class MovedMember:
    """Forwards to `.a.path` from the instance, or to a `module:function` that takes it first."""

    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = old, new

    def __get__(self, instance: object, owner: type) -> Any:
        if not self.new.startswith("."):
            found = resolve_name(self.new.removeprefix("@"))
            if instance is not None and callable(found) and not self.new.startswith("@"):
                found = MethodType(found, instance)
        elif instance is not None:
            found = attrgetter(self.new[1:])(instance)
        else:
            try:
                found = attrgetter(self.new[1:])(owner)
            except AttributeError:
                return self
        warn_moved(self.old, self.new)
        return found

    def __set__(self, instance: object, value: object) -> None:
        if not self.new.startswith("."):
            raise AttributeError(f"{self.old} is now {self.new}, and cannot be set")
        warn_moved(self.old, self.new)
        path, _, name = self.new[1:].rpartition(".")
        setattr(attrgetter(path)(instance) if path else instance, name, value)


def accept_old_call(cls: Any, old: list[str], paths: dict[str, str]) -> None:
    """Lets `cls` also be called with the `old` parameters."""
    construct = cls.__init__
    new = list(signature(construct).parameters.values())[1:]

    def translate(given: dict[str, object]) -> dict[str, object] | None:
        whole = given.get(old[0])
        parts = {}
        for parameter in new:
            path = paths.get(parameter.name, parameter.name)
            if path in given:
                parts[parameter.name] = given[path]
                continue
            for prefix in ("", "services."):
                with suppress(AttributeError):
                    parts[parameter.name] = attrgetter(prefix + path)(whole)
                    break
            if parameter.name not in parts and parameter.default is parameter.empty:
                return None
        return parts if parts or not new else None

    @wraps(construct)
    def either(self: object, *args: object, **keywords: object) -> None:
        given = dict(zip(old, args, strict=False)) | keywords
        fits = len(given) == len(args) + len(keywords) and given.keys() <= set(old)
        parts = translate(given) if fits else None
        as_new = dict(zip((each.name for each in new), args, strict=False)) | keywords
        if parts is None or _same(parts, as_new):
            construct(self, *args, **keywords)
        else:
            name, today = cls.__name__, ", ".join(each.name for each in new)
            warn_moved(f"{name}({', '.join(old)})", f"{cls.__module__}.{name}({today})")
            construct(self, **parts)

    either.old_parameters = old  # type: ignore[attr-defined]
    cls.__init__ = either


def _same(one: dict[str, object], other: dict[str, object]) -> bool:
    return one.keys() == other.keys() and all(one[name] is other[name] for name in one)
