"""Lists names, parameters and flags, a line each. A release keeps those that its manual shows.

PYTHONPATH=tests python -m drivers.public_surface > tests/fixtures/RELEASE/public.txt
"""

import dataclasses
import importlib
import inspect
import sys
from enum import Enum

import typer.main

from howcome.cli.app import app

PACKAGES = ("howcome.explainer", "howcome.rl_explain", "howcome.rl_explain.model")


def python_names():
    for package in map(importlib.import_module, PACKAGES):
        for name in package.__all__:
            yield from _described(f"{package.__name__}.{name}", getattr(package, name))


def _described(name, value):
    yield name
    if inspect.isclass(value) and issubclass(value, Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in value)
    elif inspect.isclass(value):
        if inspect.isfunction(value.__init__):
            yield from _parameters(name, value.__init__)
        if dataclasses.is_dataclass(value):
            yield from (f"{name}.{field.name}" for field in dataclasses.fields(value))
        for member, method in inspect.getmembers(value):
            if not member.startswith("_") and not hasattr(BaseException, member):
                yield f"{name}.{member}"
                if inspect.isfunction(method) or inspect.ismethod(method):
                    yield from _parameters(f"{name}.{member}", method)
    elif inspect.isfunction(value):
        yield from _parameters(name, value)


def _parameters(name, function):
    """A new parameter changes no line, unless it moves another or has no default."""
    parameters = list(inspect.signature(function).parameters.values())
    needed = [each.name for each in parameters if each.default is each.empty]
    yield f"{name} needs ({', '.join(needed)})"
    for place, each in enumerate(parameters):
        yield f"{name} takes {each.name}" + (
            "" if each.kind is each.KEYWORD_ONLY else f" at {place}"
        )


def commands(command=None, name="howcome"):
    command = command or typer.main.get_command(app)
    yield name
    yield from (f"{name} {flag}" for parameter in command.params for flag in parameter.opts)
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from commands(subcommand, f"{name} {word}")


def routes(schema):
    return [f"{verb.upper()} {path}" for path, verbs in schema["paths"].items() for verb in verbs]


if __name__ == "__main__":
    sys.stdout.writelines(f"{line}\n" for line in dict.fromkeys([*python_names(), *commands()]))
