"""Everything that a release offered still works under the name that it had."""

import gc
import sys
from types import ModuleType

import pytest
from discord.ext.commands import Cog

from moved.classes import MovedMember, accept_old_call
from tests.cogs.world import open_world
from tests.moved import surface
from tests.moved.checker import accepts, broken_commands, broken_names

pytestmark = pytest.mark.filterwarnings("ignore:.* has moved")


@pytest.fixture(autouse=True)
def old_modules_forgotten():
    """An old module warns only at its first import, which must still fail any other test."""
    yield
    for name, module in list(sys.modules.items()):
        if type(getattr(module, "__loader__", None)).__name__ == "Forwarder":
            del sys.modules[name]
            package, _, leaf = name.rpartition(".")
            if package in sys.modules:
                vars(sys.modules[package]).pop(leaf, None)


@pytest.mark.parametrize("release", ["1.0.0"])
async def test_all_that_a_release_offered_still_works(release, tmp_path):
    commands, modules = surface.read(surface.FIXTURES / f"surface-{release}.txt")
    async with open_world(tmp_path / "games.sqlite3") as world:
        broken = list(broken_commands(commands, surface.commands(world.bot)))
        gc.collect()
        ours = (o for o in gc.get_objects() if str(type(o).__module__).startswith(surface.ROOTS))
        broken += broken_names(modules, list(ours))
    assert not broken, "\n".join(["Put these back, or list them in moved/table.py:", *broken])


@pytest.mark.parametrize(
    ("old", "today", "fits"),
    [
        ("(a, b=0)", "(a, b=0, c=0, *, d=0)", True),
        ("(a, /, *, b)", "(renamed, b=0)", True),
        ("(a, b)", "(*args, **keywords)", True),
        ("(a, b)", "(b, a)", False),
        ("(a, b)", "(a, renamed)", False),
        ("(a, b)", "(a, *, b)", False),
        ("(a, b)", "(a, b, /)", False),
        ("(a, b=0)", "(a, b)", False),
        ("(a, b=0)", "(a)", False),
        ("(a, b=0)", "(a, c=0, b=0)", False),
        ("(a)", "(a, *, c)", False),
        ("(a, **values)", "(a)", False),
        ("(a)", "(a)->async", False),
    ],
)
def test_the_checker_knows_which_calls_still_fit(old, today, fits):
    assert accepts(today, old) == fits


class Kennel:
    def __init__(self, bowl):
        self.bowl = bowl

    def feed(self, dog):
        pass

    fill = MovedMember("fill", ".feed")
    water = MovedMember("water", ".bowl.water")


def test_the_checker_names_what_is_gone_or_changed(monkeypatch):
    module = ModuleType("kennels")
    module.Kennel = Kennel
    monkeypatch.setitem(sys.modules, "kennels", module)
    kept = {"Kennel": "(bowl)", "Kennel.bowl": "", "Kennel.feed": "(dog)", "Kennel.fill": "(dog)"}
    assert not list(broken_names({"kennels": kept}))
    lost = {"Pound": "", "Kennel": "()", "Kennel.lead": "", "Kennel.fill": "()", "Kennel.water": ""}
    broken = list(broken_names({"kennels": lost, "games.chess": {}}, [Kennel(bowl=None)]))
    assert len(broken) == 6
    assert all(name in line for name, line in zip([*lost, "games.chess"], broken, strict=True))


def test_the_checker_tries_an_old_constructor_call(monkeypatch):
    module = ModuleType("kennels")
    module.Pen = type("Pen", (Kennel,), {})
    accept_old_call(module.Pen, ["services"], {})
    monkeypatch.setitem(sys.modules, "kennels", module)
    for services, faults in ((Kennel("full"), 0), (object(), 1)):
        cog = Cog()
        cog.services = services
        assert len(list(broken_names({"kennels": {"Pen": "(services)"}}, [cog]))) == faults


@pytest.mark.parametrize(
    ("change", "fits"),
    [
        ({"/go n:": {"type": 4, "choices": [1, 2, 3], "max_value": 9}, "/go more:": {}}, True),
        ({"/go n:": {"type": 3}}, False),
        ({"/go n:": {"type": 4, "required": True}}, False),
        ({"/go n:": {"type": 4, "choices": [1]}}, False),
        ({"/go n:": {"type": 4, "min_value": 2}}, False),
        ({"/go n:": {"type": 4, "max_value": 1}}, False),
        ({"/go n:": {"type": 4}, "/go more:": {"required": True}}, False),
        ({}, False),
    ],
)
def test_the_checker_knows_which_options_still_fit(change, fits):
    old = {"/go": {}, "/go n:": {"type": 4, "choices": [1, 2], "min_value": 1, "max_value": 2}}
    assert (not list(broken_commands(old, {"/go": {}, **change}))) == fits
