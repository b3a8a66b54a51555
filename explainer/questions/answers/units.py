"""Converts between units of measure. The library takes a while to load, so it is loaded late."""

import re
from functools import cache
from typing import Any

_SPELLINGS = {
    r"^(°|deg(rees?)?)? ?(C|(?i:celsius|centigrade))$|^(°|deg(rees?)?) ?c$": "degC",
    r"^(°|deg(rees?)?)? ?(F|(?i:fahrenheit))$|^(°|deg(rees?)?) ?f$": "degF",
    r"^°$": "degree",
    r"^(%|per cent)$": "percent",
    r" an? ": " per ",
}


def unit_named(phrase: str) -> str | None:
    """The unit with which a phrase starts, as "metres per second at most" does."""
    said = phrase.split()
    for length in range(len(said), 0, -1):
        name = " ".join(said[:length])
        for spelling, standard in _SPELLINGS.items():
            name = re.sub(spelling, standard, name)
        # Side by side, units are multiplied, and "in", "a" and "at" are all units.
        is_product = " " in re.sub(r" per |^(square|cubic) | (squared|cubed)$", "", name)
        if not is_product and (known := next(filter(_is_unit, (name, name.lower())), None)):
            return known
    return None


def converted(value: float, unit: str, target: str) -> float | None:
    """None if the two measure different things."""
    from pint import PintError

    try:
        return float(_registry().Quantity(value, unit).to(target).magnitude)
    except (PintError, ArithmeticError):
        return None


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
