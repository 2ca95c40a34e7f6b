"""The import hook that serves a table of what has moved."""

import re
import sys
from ast import literal_eval
from collections import defaultdict
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from moved.classes import MovedMember, accept_old_call
from moved.warning import warn_moved


class Forwarder(Loader):
    """Stands in for the modules that are gone, and adds the old names to those that remain."""

    def __init__(self, table: Mapping[str, str]) -> None:
        self._modules: dict[str, list[str]] = {}
        #: By module: `name`, `Class.member` or `Class(parameters)`, and its entry.
        self._inside: defaultdict[str, dict[str, str]] = defaultdict(dict)
        #: Every module that the table names, and the packages above them.
        self._watched: set[str] = set()
        self._patched: set[ModuleType] = set()
        for old, new in table.items():
            module, _, inside = old.partition(":")
            steps = module.split(".")
            self._watched.update(".".join(steps[: end + 1]) for end in range(len(steps)))
            if not inside:
                self._modules[module] = new.split()
            elif "(" in inside:
                self._inside[module][inside] = new
            else:
                owner, dot, names = inside.rpartition(".")
                target = new if ":" in new or new.startswith((".", "=")) else f"{new}:*"
                for name in names.split():
                    self._inside[module][owner + dot + name] = target.replace("*", name)

    def install(self, root: str) -> None:
        if self not in sys.meta_path:
            sys.meta_path.insert(0, self)
        # The root, and what it imports itself, may have loaded before the hook was there.
        for name in self._watched & sys.modules.keys():
            if name.partition(".")[0] == root:
                self.patch(sys.modules[name])

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self._watched and name.rpartition(".")[0] not in self._modules:
            return None
        spec = PathFinder.find_spec(name, path)
        # A folder that holds only a stale __pycache__ has no origin, and counts as gone.
        if spec and spec.origin:
            spec.loader = _PatchingLoader(name, spec.origin, self)
            return spec
        if name in self._watched or self._homes(name):
            return ModuleSpec(name, self, is_package=True)
        return None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        places = self._homes(name) or sorted(set(self._inside[name].values()))
        warn_moved(name, " or ".join(places).replace(":", ".") or "its modules' new places")
        self.patch(module)

    def patch(self, module: ModuleType) -> None:
        if module in self._patched:
            return
        self._patched.add(module)

        def old_name(name: str) -> Any:
            if name == "__all__" and module.__loader__ is self:
                return self._public_names(module.__name__)
            place = self._place(module.__name__, name)
            if place is None:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            if place.startswith("="):
                warn_moved(f"{module.__name__}.{name}", f"its value, {place[1:]}")
                return literal_eval(place[1:])
            if ":" not in place:
                return import_module(place)
            warn_moved(f"{module.__name__}.{name}", place.replace(":", "."))
            return resolve_name(place)

        vars(module)["__getattr__"] = old_name
        for old, new in self._inside[module.__name__].items():
            owner, *rest = re.findall(r"\w+", old)
            if "(" in old:
                paths = dict(pair.split("=") for pair in new.split())
                accept_old_call(getattr(module, owner), rest, paths)
            elif rest:
                setattr(getattr(module, owner), rest[0], MovedMember(old, new))

    def _homes(self, module: str) -> list[str]:
        """The modules that now hold what this one held."""
        if module in self._modules:
            return self._modules[module]
        package, _, leaf = module.rpartition(".")
        return [
            f"{home}.{leaf}"
            for home in self._modules.get(package, ())
            if hasattr(import_module(home), "__path__") and find_spec(f"{home}.{leaf}")
        ]

    def _place(self, module: str, name: str) -> str | None:
        """Where an old attribute is: `module:name`, or a module to import."""
        if name.startswith("__"):
            return None
        new = self._inside[module].get(name)
        if new and not new.startswith(":"):
            return new
        child = f"{module}.{name}"
        if not new and (child in self._watched or self._homes(child)):
            return child
        wanted = new[1:] if new else name
        for home in (module, *self._homes(module)):
            if wanted.partition(".")[0] in vars(import_module(home)):
                return f"{home}:{wanted}"
        return None

    def _public_names(self, module: str) -> list[str]:
        names = {name for home in self._homes(module) for name in vars(import_module(home))}
        return sorted(name for name in {*names, *self._inside[module]} if name[0] != "_")


class _PatchingLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, forwarder: Forwarder) -> None:
        super().__init__(name, path)
        self._forwarder = forwarder

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        self._forwarder.patch(module)
