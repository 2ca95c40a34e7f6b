"""Limits on the shape of the code that import-linter and mypy do not hold."""

import ast
import re
from collections import Counter
from pathlib import Path

from games.catalog import GAMES

ROOT = Path(__file__).resolve().parents[1]
FOLDERS = (
    "benchmarks",
    "cogs",
    "console",
    "games",
    "language",
    "moved",
    "rendering",
    "sessions",
    "tests",
)


def modules(*folders):
    return [path for folder in folders for path in (ROOT / folder).rglob("*.py")]


def test_no_folder_has_more_than_sixteen_loose_modules():
    counts = Counter(path.parent for path in modules(*FOLDERS))
    assert {folder: count for folder, count in counts.items() if count > 16} == {}


def test_any_is_rare_in_cogs_and_sessions():
    lines = [
        line
        for path in modules("cogs", "sessions")
        for line in path.read_text("utf-8").splitlines()
    ]
    assert len([line for line in lines if re.search(r"\bAny\b", line)]) <= 15


def test_shared_code_names_no_game():
    shared = [
        path
        for path in modules("cogs", "console/simulation", "language", "rendering", "sessions")
        if not GAMES.keys() & set(path.relative_to(ROOT).parts)
    ]
    assert len(shared) > 60
    for path in shared:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                assert not GAMES.keys() & set(re.split(r"[./]", node.value)), (path, node.value)
