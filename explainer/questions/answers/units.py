"""Converts between units of measure. The library takes a while to load, so it is loaded late."""

from functools import cache
from typing import Any

# What people mean by these, where the library would read a kilobarn or a count of yarn.
_MEANT = {
    "%": "percent",
    "per cent": "percent",
    "°": "degree",
    "Nm": "newton*meter",
    "Calorie": "kcal",
    "Calories": "kcal",
    "Cal": "kcal",
    "KB": "kilobyte",
    "Kb": "kilobit",
    **{f"{prefix}b": f"{prefix}bit" for prefix in "kMGT"},
    **{f"{prefix}bps": f"{prefix}bit/second" for prefix in "kMG"},
}
_SCALES = {"c": "degC", "celsius": "degC", "centigrade": "degC", "f": "degF", "fahrenheit": "degF"}
_DEGREES = ("°", "deg", "degree", "degrees")
_JOINING = ("per", "square", "cubic", "squared", "cubed")
MIN_FACTOR_LETTERS = 4  # "in", "a" and "at" are all units, so "5 m in a" is no product


def unit_named(phrase: str) -> str | None:
    """Find the unit with which a phrase starts, as "metres per second at most" does."""
    said = ["per" if word in ("a", "an") else word for word in phrase.replace("°", "° ").split()]
    for length in range(len(said), 0, -1):
        name = " ".join(said[:length])
        factors = [word for word in said[:length] if word not in _JOINING]
        is_one = "per" in said[:length] or len(factors) == 1
        if known := _scale(said[:length]) or _MEANT.get(name):
            return known
        may_be_unit = is_one or all(len(word) >= MIN_FACTOR_LETTERS for word in factors)
        if may_be_unit and (known := next(filter(_is_unit, (name, name.lower())), None)):
            return known
    return None


def converted(value: float, unit: str, target: str) -> float | None:
    """Give a value in the target unit, or None if the two measure different things."""
    from pint import PintError

    try:
        return float(_registry().Quantity(value, unit).to(target).magnitude)
    except (PintError, ArithmeticError):
        return None


def may_be_same(unit: str, other: str) -> bool:
    """Tell whether one may be short for the other, as "m" for "minutes", or in another case."""
    short, long = sorted((unit.lower(), other.lower()), key=len)
    letters = iter(long)
    is_spelled_out = long.replace(" ", "").isalpha() and len(long) > len(short) + 1
    abbreviates = short[:1] == long[:1] and all(letter in letters for letter in short)
    return short == long or (is_spelled_out and abbreviates)


def _scale(said: list[str]) -> str | None:
    """A bare "c" or "f" in lower case is too little to name a scale of temperature."""
    *degrees, name = said
    is_named = degrees[0] in _DEGREES if len(degrees) == 1 else not degrees and name not in "cf"
    return _SCALES.get(name.lower()) if is_named else None


def _is_unit(name: str) -> bool:
    try:
        _registry().parse_units(name)
    except Exception:  # its parser lets the errors of Python's tokenizer and arithmetic through
        return False
    return True


@cache
def _registry() -> Any:
    from pint import UnitRegistry

    return UnitRegistry()
