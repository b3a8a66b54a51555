"""What an environment holds: the numbers and the random generators among its attributes."""

import random
import zlib
from collections import deque
from collections.abc import Iterator, Mapping
from enum import Enum
from functools import cache
from inspect import isfunction, isgenerator
from itertools import islice
from numbers import Real
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType, NoneType
from typing import Any, NamedTuple

import numpy as np
from gymnasium import Env, Space
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from howcome.rl_explain.worlds.gym.wrappers import Tap, layers

Generator = np.random.Generator | np.random.RandomState | random.Random
Numbers = NDArray[np.float64]

_DEPTH = 4
_MOST_PARTS = 64
_MOST_NUMBERS = 4_096
_LIBRARIES = ("gymnasium.", "gym.", "builtins", "typing", "abc")


class Attribute(NamedTuple):
    """`setattr(holder, name, ...)` replaces `value`."""

    holder: object
    name: str
    value: Any


class _Namespace:
    """Lets the entries of a dictionary be read and set as attributes."""

    def __init__(self, entries: dict[str, Any]) -> None:
        self.__dict__ = entries


def attributes(env: Env[Any, Any]) -> Iterator[Attribute]:
    """List the data of each layer, of its class, and the globals that its methods name."""
    for layer in layers(env):
        if not isinstance(layer, Tap):
            for holder, names in [(layer, list(vars(layer))), *_shared(layer.__class__)]:
                held = (Attribute(holder, name, vars(holder).get(name)) for name in names)
                yield from (attribute for attribute in held if _is_data(attribute.value))


def generators(env: Env[Any, Any]) -> list[Attribute]:
    """Find the random generators, also those of the objects that the environment holds."""
    found: dict[int, Attribute] = {}

    def visit(attribute: Attribute, depth: int) -> None:
        value = attribute.value
        if isinstance(value, Generator):
            found.setdefault(id(value), attribute)
        elif depth and _can_hold_generators(value.__class__):
            for name, part in islice(_parts(value), _MOST_PARTS):
                if _can_hold_generators(part.__class__):
                    visit(Attribute(value, name, part), depth - 1)

    for attribute in attributes(env):
        if attribute.name != "P":  # A table of transitions is large, and holds none.
            visit(attribute, _DEPTH - 1)
    return list(found.values())


def arrays_in(value: Any, depth: int = _DEPTH, seen: set[int] | None = None) -> Iterator[Numbers]:
    """List the numbers in a value, array by array. A text counts as one number."""
    if isinstance(value, int | float) and not isinstance(value, Enum) and abs(value) < 1e300:
        yield np.array([value], float)
    elif isinstance(value, str | Enum):
        yield np.array([zlib.crc32(str(value).encode())], float)
    elif (array := _as_array(value)) is not None:
        yield array
    elif depth and not isinstance(value, Generator | Space) and id(value) not in (seen or ()):
        seen = seen or set()
        if hasattr(value, "__dict__"):  # Objects may refer to one another.
            seen.add(id(value))
        for _, part in islice(_parts(value), _MOST_NUMBERS):
            yield from arrays_in(part, depth - 1, seen)


def numbers_in(value: Any, most: int = _MOST_NUMBERS) -> Numbers:
    """Put the numbers in a value into one row. Of too many, it keeps an even spread."""
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
        row = value.ravel()
    else:
        arrays = islice(arrays_in(value), _MOST_NUMBERS)
        row = np.concatenate([np.zeros(0), *(array.ravel() for array in arrays)])
    row = row[:: -(-len(row) // most) or 1].astype(float)
    return row if np.isfinite(row).all() else np.nan_to_num(row, posinf=1e30, neginf=-1e30)


def as_matrix(rows: list[Numbers]) -> Numbers:
    """Stack rows, and fill up the shorter ones with zeros."""
    matrix = np.zeros((len(rows), max(map(len, rows), default=0)))
    for line, row in zip(matrix, rows, strict=True):
        line[: len(row)] = row
    return matrix


def _as_array(value: Any) -> Numbers | None:
    if hasattr(type(value), "select_dtypes"):  # a DataFrame
        value = value.select_dtypes("number")
    is_list = isinstance(value, list | tuple | deque) and value and isinstance(value[0], Real)
    if not (is_list or isinstance(value, Real) or hasattr(type(value), "__array__")):
        return None
    try:
        return np.atleast_1d(np.asarray(value)).astype(float)
    except (TypeError, ValueError, RuntimeError, OverflowError):
        return None


def _parts(value: Any) -> Iterator[tuple[str, Any]]:
    slots = ((name, getattr(value, name, None)) for name in getattr(value, "__slots__", ()))
    entries: Any = [*getattr(value, "__dict__", {}).items(), *slots]
    if isinstance(value, Mapping):
        entries = value.items()
    elif isinstance(value, list | tuple | deque | set | frozenset):
        entries = enumerate(value)
    elif isgenerator(value):
        entries = value.gi_frame.f_locals.items() if value.gi_frame else ()
    elif isinstance(value, Iterator) and type(value).__name__.endswith("iterator"):
        entries = enumerate(value.__reduce__()[1:])  # what it runs over, and how far it is
    return ((str(name), part) for name, part in entries if _is_data(part))


def _is_data(value: object) -> bool:
    kind: type = type(value)
    return _is_of_data(kind)


@cache
def _is_of_data(kind: type) -> bool:
    code = FunctionType, MethodType, BuiltinFunctionType, ModuleType, type, property
    return not issubclass(kind, (*code, NoneType, Env, EnvSpec, staticmethod, classmethod))


@cache
def _can_hold_generators(kind: type) -> bool:
    return not (issubclass(kind, Real | str | tuple | np.generic) or hasattr(kind, "__array__"))


@cache
def _shared(kind: type) -> list[tuple[object, list[str]]]:
    """List what all instances of a class share: its attributes, and the globals that it uses."""
    shared: list[tuple[object, list[str]]] = []
    scopes: dict[int, tuple[dict[str, Any], set[str]]] = {}
    for base in kind.__mro__:
        if base.__module__.startswith(_LIBRARIES):
            continue
        shared.append((base, [name for name in vars(base) if not name.startswith("__")]))
        pending = [member for member in vars(base).values() if isfunction(member)]
        for function in pending:  # It grows by the functions of the same module that they call.
            scope = function.__globals__
            _, names = scopes.setdefault(id(scope), (scope, set()))
            used = _names_in(function.__code__) & scope.keys() - names
            names |= used
            called = (scope[name] for name in sorted(used) if isfunction(scope[name]))
            pending += (other for other in called if other.__globals__ is scope)
    return shared + [(_Namespace(scope), sorted(names)) for scope, names in scopes.values()]


def _names_in(code: Any) -> set[str]:
    inner = (_names_in(part) for part in code.co_consts if hasattr(part, "co_names"))
    return set(code.co_names).union(*inner)
