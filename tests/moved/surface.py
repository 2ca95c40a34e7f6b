"""Lists what a release offers: `python -m tests.moved.surface REVISION NAME`.

That writes `tests/fixtures/surface-NAME.txt`. The files of earlier releases are never changed.
"""

import ast
import asyncio
import inspect
import json
import os
import subprocess
import sys
import tempfile
import textwrap
from argparse import ArgumentParser
from functools import cache
from importlib import import_module
from pathlib import Path
from unittest import mock

import typer

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
ROOTS = ("bot", "cogs", "console", "games", "language", "rendering", "sessions")


def call_of(function, skip=0):
    """Such as `(a, /, b=0, *, c)->async`, where `=0` stands for any default."""
    try:
        parameters = list(inspect.signature(function).parameters.values())[skip:]
    except ValueError:
        return ""  # A constructor that is written in C.
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else 0)
        for each in parameters
    ]
    return str(inspect.Signature(bare)) + "->async" * inspect.iscoroutinefunction(function)


def method_call(cls, name):
    """How a method is called on an instance; empty for any other member."""
    member = inspect.getattr_static(cls, name, None)
    if isinstance(member, staticmethod | classmethod):
        return call_of(getattr(cls, name))
    return call_of(member, skip=1) if inspect.isfunction(member) else ""


@cache
def members(cls):
    """The public members and instance attributes that our own source gives a class."""
    names = set()
    for base in cls.__mro__:
        if base.__module__.partition(".")[0] in (*ROOTS, cls.__module__.partition(".")[0]):
            tree = ast.parse(textwrap.dedent(inspect.getsource(base))).body[0]
            names.update(_defined(tree.body))
            names.update(
                node.attr
                for node in ast.walk(tree)
                if isinstance(node, ast.Attribute)
                and isinstance(node.ctx, ast.Store)
                and ast.unparse(node.value) == "self"
            )
    return sorted(name for name in names if not name.startswith("_"))


def _defined(statements):
    for node in statements:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                for part in ast.walk(target):
                    if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                        yield part.id
        elif isinstance(node, ast.If | ast.Try):
            yield from _defined(node.body + node.orelse)


def names_in(module):
    """Each public name of a module, or `Class.member`, and how it is called."""
    defined = set(_defined(ast.parse(inspect.getsource(module)).body)) & vars(module).keys()
    found = {}
    for name in sorted({*defined, *vars(module).get("__all__", ())}):
        if not name.startswith("_"):
            value = getattr(module, name)
            found[name] = call_of(value) if is_called(value) else ""
            if inspect.isclass(value) and value.__module__ == module.__name__:
                found |= {f"{name}.{each}": method_call(value, each) for each in members(value)}
    return found


def is_called(value):
    return inspect.isroutine(value) or (
        inspect.isclass(value) and not hasattr(value, "_member_map_")
    )


def slash_commands(bot):
    found = {}

    def add(path, entry):
        path = f"{path} {entry['name']}".strip()
        found[path] = {}
        for option in entry.get("options", ()):
            if option["type"] in (1, 2):  # A subcommand, or a group of them.
                add(path, option)
            else:
                limits = {key: option[key] for key in option if key.startswith(("min_", "max_"))}
                found[f"{path} {option['name']}:"] = _option(
                    option["type"],
                    option["required"],
                    [choice["value"] for choice in option.get("choices", ())],
                    **limits,
                )

    for command in bot.tree.get_commands():
        add("", command.to_dict(bot.tree))
    return found


def console_commands():
    found = {}

    def add(path, command):
        found[path] = {}
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        for each in command.params:
            place = [f"#{arguments.index(each) + 1}"] if each in arguments else []
            for flag in place or each.opts + each.secondary_opts:
                kind = "flag" if getattr(each, "is_flag", False) else "text"
                found[f"{path} {flag}"] = _option(kind, each.required, ())
        for name, below in getattr(command, "commands", {}).items():
            add(f"{path} {name}", below)

    app = typer.main.get_command(import_module("console.main").app)
    add("barkade", app)
    return found | {f"barkade {flag}": {} for flag in app.context_settings["help_option_names"]}


def benchmark_commands():
    with mock.patch.object(ArgumentParser, "parse_args", autospec=True) as parse:
        parse.side_effect = InterruptedError
        try:
            import_module("benchmarks.__main__").main([])
        except InterruptedError:
            actions = parse.call_args.args[0]._actions
    return {"benchmarks": {}} | {
        f"benchmarks {flag}": _option(
            "flag" if each.nargs == 0 else "text", each.required, each.choices or ()
        )
        for each in actions
        for flag in each.option_strings or ["#1"]
    }


def settings():
    module = import_module("console.settings")
    with tempfile.TemporaryDirectory() as empty:
        read = module.load_settings(dict.fromkeys(module.NAMES, "1"), Path(empty))
    return {f"${name}": {} for name in read.values}


def _option(kind, required, choices, **limits):
    facts = {"type": kind, "required": required or None, "choices": list(choices) or None, **limits}
    return {key: value for key, value in facts.items() if value is not None}


def commands(bot):
    """Every command, option, flag and setting, with what it accepts."""
    slash = {f"/{name}": facts for name, facts in slash_commands(bot).items()}
    return slash | console_commands() | benchmark_commands() | settings()


def read(path):
    """A fixture's commands, and its names by module."""
    offered, modules = {}, {}
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("["):
            names = modules[line[1:-1]] = {}
        elif modules:
            name, bracket, call = line.partition("(")
            names[name] = bracket + call
        else:
            name, _, facts = line.partition(" = ")
            offered[name] = json.loads(facts or "{}")
    return offered, modules


async def _print_commands():
    from tests.cogs.world import open_world

    async with open_world(Path("games.sqlite3")) as world:
        for name, facts in commands(world.bot).items():
            print(f"{name} = {json.dumps(facts)}" if facts else name)


def _print_names():
    for path in sorted(Path().rglob("*.py")):
        steps = path.with_suffix("").parts
        if steps[0] in ROOTS:
            module = import_module(".".join(steps).removesuffix(".__init__"))
            print(f"[{module.__name__}]")
            for name, call in names_in(module).items():
                print(name + call)


def _write_fixture(revision, name):
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", revision], cwd=FIXTURES.parents[1])
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        # In a process of its own, which imports that revision instead of this one.
        environment = os.environ | {"PYTHONPATH": folder}
        listed = subprocess.check_output([sys.executable, __file__], cwd=folder, env=environment)
    (FIXTURES / f"surface-{name}.txt").write_bytes(listed)


if __name__ == "__main__":
    if sys.argv[1:]:
        _write_fixture(*sys.argv[1:])
    else:
        asyncio.run(_print_commands())
        _print_names()
