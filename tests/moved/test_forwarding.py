"""The mechanism, on a small package with a table of its own."""

import importlib
import multiprocessing
import pickle
import sys
from concurrent.futures import ProcessPoolExecutor
from types import SimpleNamespace

import pytest

TABLE = {
    "shop.common": "shop.front shop.back",
    "shop.common.misc": "shop.front.till shop.back.stock",
    "shop.common.misc:Register": ":Till",
    "shop.attic.box:count LIMIT": "shop.back.stock",
    "shop.front.till:LIMIT": "shop.back.stock",
    "shop.front.till:add_up": "shop.back.stock:count",
    "shop.front.till:Register": ":Till",
    "shop.front.till:Till.ring": ".open",
    "shop.front.till:Till.coins notes": ".drawer.*",
    "shop.front.till:Till.audit": "shop.back.stock",
    "shop.front.till:Till(cog)": "",
    "shop.back.stock:Shelf(services, label)": "size=drawer.coins",
}
FILES = {
    "__init__.py": f"""
from moved.forwarding import Forwarder
Forwarder({TABLE}).install(__name__)
""",
    "common/__pycache__/stale": "",
    "front/__init__.py": "",
    "front/till.py": """
class Till:
    def __init__(self, drawer, clerk, spare=None):
        self.drawer, self.clerk = drawer, clerk
    def open(self):
        return "opened"
""",
    "back/__init__.py": "",
    "back/stock.py": """
LIMIT = 3
def count(*items):
    return len(items)
def audit(till, extra):
    return till.drawer.coins + extra
class Shelf:
    def __init__(self, size, label):
        self.size, self.label = size, label
""",
}


@pytest.fixture(autouse=True)
def shop(tmp_path, monkeypatch):
    for name, text in FILES.items():
        path = tmp_path / "shop" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", list(sys.meta_path))
    yield
    for name in [name for name in sys.modules if name.partition(".")[0] == "shop"]:
        del sys.modules[name]


@pytest.fixture
def till():
    return importlib.import_module("shop.front.till").Till(SimpleNamespace(coins=5), "Alex")


def run(code):
    """What the code calls `found`, and the warnings that it gave."""
    names = {}
    with pytest.warns(DeprecationWarning, match="has moved") as caught:
        exec(code, names)
    return names["found"], " | ".join(str(each.message) for each in caught)


@pytest.mark.parametrize(
    "code",
    [
        "import shop.common.stock; found = shop.common.stock.count",
        "import shop; found = shop.common.stock.count",
        "from shop import common; found = common.misc.count",
        "from shop.common import misc; found = misc.count",
        "from shop.common.misc import count as found",
        "from shop.common.misc import *; found = Register and count",
        "from shop.attic.box import count as found",
        "import shop; found = shop.attic.box.count",
        "from shop.front.till import add_up as found",
    ],
)
def test_an_old_path_leads_to_the_new_place_and_names_it(code):
    found, warned = run(code)
    assert found is sys.modules["shop.back.stock"].count
    assert "use shop.back.stock.count" in warned


@pytest.mark.parametrize("module", ["shop.common.misc", "shop.front.till"])
def test_a_renamed_class_is_the_same_class(module, till):
    found, warned = run(f"from {module} import Register as found")
    assert found is type(till)
    assert f"{module}.Register has moved: use shop.front.till.Till" in warned


def test_the_warning_points_at_the_line_that_used_the_old_name(till):
    with pytest.warns(DeprecationWarning, match="has moved") as caught:
        from shop.attic.box import LIMIT

        type(till)(till).ring()
    assert LIMIT == 3
    assert {each.filename for each in caught} == {__file__}


@pytest.mark.filterwarnings("ignore:.* has moved")
@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("import shop.cellar", ModuleNotFoundError),
        ("import shop.common.cellar", ModuleNotFoundError),
        ("import shop.common.misc.cellar", ModuleNotFoundError),
        ("from shop.common.misc import cellar", ImportError),
        ("from shop.front.till import cellar", ImportError),
        ("import shop; shop.cellar", AttributeError),
        ("import shop; shop.common.misc.cellar", AttributeError),
        ("from shop.front.till import Till; Till(1, 2).cellar", AttributeError),
        ("from shop.front.till import Till; Till(1)", TypeError),
    ],
)
def test_what_never_existed_fails_as_usual(code, error):
    with pytest.raises(error):
        exec(code)


def test_old_members_are_read_set_and_called(till):
    with pytest.warns(DeprecationWarning, match="has moved") as caught:
        assert till.ring() == type(till).ring(till) == "opened"
        till.coins += 1
        assert till.audit(extra=1) == type(till).audit(till, 1) == 7
    assert till.drawer.coins == 6
    assert "Till.coins has moved: use .drawer.coins" in {str(each.message) for each in caught}


def test_an_old_constructor_call_picks_the_parts(till):
    cog = SimpleNamespace(clerk="Billie", services=till)
    with pytest.warns(DeprecationWarning, match=r"use shop.front.till.Till\(drawer, clerk"):
        made = [type(till)(cog), type(till)(cog=cog)]
    assert [(each.drawer, each.clerk) for each in made] == [(till.drawer, "Billie")] * 2


def test_an_old_call_is_told_from_a_new_one_of_the_same_length(till):
    from shop.back.stock import Shelf

    assert vars(Shelf(2, "new")) == {"size": 2, "label": "new"}
    with pytest.warns(DeprecationWarning, match="has moved"):
        assert vars(Shelf(till, "old")) == {"size": 5, "label": "old"}


@pytest.mark.filterwarnings("ignore:.* has moved")
def test_old_names_reach_a_spawned_worker_and_old_pickles_load():
    from shop.common.misc import Register, count

    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(count, Register(1, 2)).result() == 1
    assert pickle.loads(b"cshop.common.misc\nRegister\n.") is Register


def test_an_old_name_is_an_error_in_our_own_tests(till):
    with pytest.raises(DeprecationWarning):
        till.ring()
