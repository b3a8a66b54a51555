"""The numbers that an environment is built with, and how to change one of them."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import is_dataclass
from inspect import signature
from numbers import Real
from types import SimpleNamespace
from typing import Any

import numpy as np
from gymnasium import Env, Space

_DEPTH = 2
_MOST_ENTRIES = 32  # of a dictionary or dataclass that is taken for settings


def constants(base: Any) -> dict[str, float]:
    """Its numeric attributes, its class's too, and as `holder.name` those of its settings."""
    held = {k: v for ancestor in reversed(type(base).__mro__) for k, v in vars(ancestor).items()}
    found: dict[str, float] = {}
    for name, value in (held | vars(base)).items():
        if _is_number(value):
            found[name] = value
        elif name != "metadata" and not name.startswith("_") and name != "spec":
            found |= {f"{name}.{key}": setting for key, setting in _settings(value)}
    return found


def switches(base: Any) -> dict[str, bool]:
    """List its public attributes that are true or false."""
    held = {k: v for kind in reversed(type(base).__mro__) for k, v in vars(kind).items()}
    return {
        name: bool(value)
        for name, value in (held | vars(base)).items()
        if isinstance(value, bool | np.bool_) and not name.startswith("_")
    }


class Constructor:
    """Builds an environment again with one number changed, to see what else depends on it.

    CartPole works out `polemass_length` from its length once, so setting the length alone would
    give physics that no CartPole has.
    """

    def __init__(self, base: Any, given: Mapping[str, object]) -> None:
        self._class = type(base)
        known = {**(getattr(base.spec, "kwargs", None) or {}), **given}
        self.arguments: dict[str, Any] = {}
        for name, parameter in signature(self._class).parameters.items():
            stored = getattr(base, name, getattr(base, f"_{name}", parameter.default))
            value = known.get(name, stored if _is_plain(stored) else parameter.default)
            if value is not parameter.empty and name != "render_mode":
                self.arguments[name] = value
        self._plain = None
        with suppress(Exception):  # It needs arguments that it does not keep.
            self._plain = self._build(self._class, self.arguments)

    def numbers(self) -> dict[str, float]:
        """The numeric arguments."""
        built = self.arguments if self._plain is not None else {}
        return {name: value for name, value in built.items() if _is_number(value)}

    def assignments(self, base: Any, name: str, value: float) -> dict[str, Any] | None:
        """The attributes to set for this change; None if the environment refuses it.

        It is refused, too, if the observations or actions would get another shape. An attribute
        of an object that the environment holds is named by its path, as in `demand.rate`.
        """
        holder, _, key = name.partition(".")
        direct = _replaced(getattr(base, holder), key, value) if key else value
        changed = {holder: direct} if _is_settable(base, holder) else {}
        if self._plain is None:
            return changed
        try:
            if holder in self.arguments:
                other = self._build(self._class, {**self.arguments, holder: direct})
            else:
                other = self._build(_pinned(self._class, holder, direct), self.arguments)
        except Exception:
            return None
        for space in ("observation_space", "action_space"):
            if _size(getattr(other, space)) != _size(getattr(self._plain, space)):
                return None
        return changed | dict(_derived(base, self._plain, other, _DEPTH))

    @staticmethod
    def _build(cls: type, arguments: Mapping[str, Any]) -> Any:
        with warnings.catch_warnings(action="ignore"):
            return cls(**arguments)


def engines(base: Any, name: str) -> Iterator[tuple[object, int]]:
    """Objects that hold the number as a vector's last part, as Box2D's world does its gravity.

    Each comes with the count of zeros before it.
    """
    for value in list(vars(base).values()):
        with suppress(TypeError, AttributeError):
            *across, along = getattr(value, name)
            if across and not any(across) and np.isclose(along, getattr(base, name)):
                yield value, len(across)


def _derived(base: Any, plain: Any, other: Any, depth: int) -> Iterator[tuple[str, Any]]:
    """Find what differs between two builds, among the attributes that `base` has as built."""
    for name, new in vars(other).items():
        before, now = vars(plain).get(name), getattr(base, name, None)
        if name.startswith("_ezpickle") or isinstance(new, Space | Env):
            continue
        if _is_plain(new):
            if not _same(new, before) and _same(before, now):
                yield name, new
        elif depth and type(new) is type(before) is type(now) and _is_part(new):
            inner = _derived(now, before, new, depth - 1)
            yield from ((f"{name}.{path}", value) for path, value in inner)


def _is_part(value: object) -> bool:
    return isinstance(getattr(value, "__dict__", None), dict) and not callable(value)


def _is_settable(base: Any, name: str) -> bool:
    member = getattr(type(base), name, None)
    return hasattr(base, name) and not (isinstance(member, property) and member.fset is None)


def _pinned(cls: type, name: str, value: object) -> type:
    def set_attribute(self: object, attribute: str, given: object) -> None:
        cls.__setattr__(self, attribute, value if attribute == name else given)  # type: ignore[call-arg,arg-type]

    return type(cls.__name__, (cls,), {"__setattr__": set_attribute, name: value})


def _settings(holder: object) -> Iterator[tuple[str, float]]:
    is_record = isinstance(holder, SimpleNamespace) or (
        is_dataclass(holder) and not isinstance(holder, type)
    )
    entries = getattr(holder, "__dict__", None) if is_record else holder
    if isinstance(entries, dict) and len(entries) <= _MOST_ENTRIES:
        yield from ((k, v) for k, v in entries.items() if isinstance(k, str) and _is_number(v))


def _replaced(holder: Any, key: str, value: float) -> Any:
    """A copy, since all copies of an environment may share their settings."""
    changed = copy(holder)
    (changed if isinstance(changed, dict) else vars(changed))[key] = value
    return changed


def _size(space: Any) -> object:
    return space.shape, getattr(space, "n", None), str(getattr(space, "nvec", ""))


def _is_number(value: object) -> bool:
    return (
        isinstance(value, Real) and not isinstance(value, bool) and bool(np.isfinite(float(value)))
    )


def _is_plain(value: object) -> bool:
    kinds = Real, str, tuple, list, dict, np.ndarray, SimpleNamespace
    return isinstance(value, kinds) or is_dataclass(value)


def _same(one: Any, other: Any) -> bool:
    try:
        return bool(np.array_equal(one, other) if isinstance(one, np.ndarray) else one == other)
    except ValueError:  # arrays inside a list
        return True
