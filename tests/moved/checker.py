"""Finds what a release offered and today's code does not."""

import inspect
import re
import warnings
from contextlib import suppress
from importlib import import_module
from inspect import Parameter

from discord.ext.commands import Cog

from moved.classes import MovedMember
from tests.moved.surface import call_of, members, method_call

_PLACED = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
_STARRED = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def broken_names(modules, alive=()):
    """`alive` has objects of a running bot, on which moved members and old calls are tried."""
    for module, names in modules.items():
        try:
            found = import_module(module)
        except ImportError as error:
            yield f"{module}: {error}"
            continue
        for name, old in names.items():
            owner, _, member = name.partition(".")
            try:
                value = getattr(found, owner)
                if member:
                    today = _member_call(value, member, alive)
                else:
                    today = old and _call(value, old, alive)
            except (AttributeError, ImportError, TypeError) as error:
                yield f"{module}:{name}: {error}"
                continue
            # A call that only passed its arguments on says nothing of them; its own tests do.
            passed_on = old == "(*args, **kwargs)" and "**" in today
            if old and not passed_on and not (today and accepts(today, old)):
                yield f"{module}:{name}{old} is now {today or 'not callable'}"


def _call(value, old, alive):
    if not callable(value):
        return ""
    parameters = getattr(value.__init__, "old_parameters", None)
    if not parameters or accepts(call_of(value), old):
        return call_of(value)
    if len(parameters) == 1:
        _construct_from_one(value, parameters[0], alive)
    # An old parameter may be left out if today's constructor does not need it.
    needed = re.findall(r"(\w+)(?=[,)])(?<!=0)", call_of(value)) + parameters[:1]
    return f"({', '.join(name if name in needed else f'{name}=0' for name in parameters)})"


def _construct_from_one(cls, parameter, alive):
    """Raises TypeError unless the bot's `services`, or one of its cogs, has all the parts."""
    cogs = [each for each in alive if isinstance(each, Cog) and hasattr(each, "services")]
    for cog in cogs:
        # The warning comes once the parts are found, and before anything is built from them.
        with warnings.catch_warnings(), suppress(TypeError, AttributeError):
            warnings.filterwarnings("error", r"\w+\(.*\) has moved")
            try:
                cls(cog.services if parameter == "services" else cog)
            except DeprecationWarning:
                return
    if cogs:
        raise TypeError(f"its parts are not all found on `{parameter}`")


def _member_call(cls, name, alive):
    member = inspect.getattr_static(cls, name, None)
    if not isinstance(member, MovedMember):
        if member is None and name not in members(cls) and not hasattr(cls, name):
            raise AttributeError("is gone")
        return method_call(cls, name) or (call_of(member) if callable(member) else "")
    instance = next((each for each in alive if isinstance(each, cls)), None)
    if instance is not None:
        value = getattr(instance, name)
        return call_of(value) if callable(value) else ""
    if not member.new.startswith("."):
        value = getattr(cls, name)
        return call_of(value, skip=1) if callable(value) else ""
    first, *further = member.new[1:].split(".")
    call = _member_call(cls, first, alive)
    # With no instance at hand, only a path's first step can be followed.
    return "(*unknown)" if further else call


def accepts(today, old):
    """Whether every call that fitted `old` fits `today`, and means the same."""
    if today == old or today == "(*unknown)":
        return True
    if today.endswith("async") != old.endswith("async"):
        return False
    before, now = (eval(f"lambda {call[1 : call.rindex(')')]}: 0") for call in (old, today))
    before, now = inspect.signature(before).parameters.values(), inspect.signature(now)
    kinds = {each.kind for each in now.parameters.values()}
    if any(each.kind in _STARRED and each.kind not in kinds for each in before):
        return False
    named = [each for each in before if each.kind not in _STARRED]
    required = [each for each in named if each.default is each.empty]
    for given in (named, required):
        for by_place in (_PLACED, _PLACED[:1]):
            placed = [each for each in given if each.kind in by_place]
            try:
                bound = now.bind(*placed, **{e.name: e for e in given if e not in placed})
            except TypeError:
                return False
            for name, was in bound.arguments.items():
                had_a_name = isinstance(was, Parameter) and was.kind != was.POSITIONAL_ONLY
                if had_a_name and was.name != name:
                    return False
    return True


def broken_commands(released, today):
    for name, old in released.items():
        if name not in today:
            yield f"{name} is gone"
        elif not _as_lenient(today[name], old):
            yield f"{name} took {old} and now takes {today[name]}"
    for name in today.keys() - released.keys():
        if today[name].get("required") and name.rpartition(" ")[0] in released:
            yield f"{name} is new and required"


def _as_lenient(now, old):
    for key, value in now.items():
        if key not in old:
            return False
        if key == "choices":
            kept = set(old[key]) <= set(value)
        elif key.startswith("min_"):
            kept = value <= old[key]
        elif key.startswith("max_"):
            kept = value >= old[key]
        else:
            kept = value == old[key]
        if not kept:
            return False
    return True
