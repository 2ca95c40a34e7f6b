"""Limits on the shape of the code that import-linter and mypy do not hold."""

import ast
import re
from pathlib import Path

from games.catalog import GAMES

ROOT = Path(__file__).resolve().parents[1]


def modules(*folders):
    return [path for folder in folders for path in (ROOT / folder).rglob("*.py")]


def test_shared_code_names_no_game():
    shared = [
        path
        for path in modules("cogs", "console/simulation", "language", "rendering", "sessions")
        if not GAMES.keys() & set(path.relative_to(ROOT).parts)
    ]
    assert ROOT / "sessions/store.py" in shared
    for path in shared:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                assert not GAMES.keys() & set(re.split(r"[./]", node.value)), (path, node.value)
