"""A cell's value as a spreadsheet shows it, by its number format (ECMA-376, part 1, 18.8.31)."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

_LITERAL = r'"[^"]*"|\\.|[_*].|\[[^\]]*\]'
_SECTION = re.compile(rf"((?:{_LITERAL}|[^;])*);")
_NUMBER_PARTS = re.compile(
    rf"{_LITERAL}|(?P<general>General)|(?P<fraction>(?:[#0]+\\? )?[?#]+/(?:[?#]+|\d+))"
    r"|(?P<digits>(?:[0#?][0#?,]*(?:\.[0#?]*)?|\.[0#?]+),*(?:E[+-]0+)?)|.",
    re.IGNORECASE,
)
_TIME_PARTS = re.compile(rf"{_LITERAL}|AM/PM|A/P|y+|m+|d+|h+|s+|\.0+|.", re.IGNORECASE)
_UNIT = re.compile(r"(\[?([dmhs]))\2?\]?")
# These two are shown in the order of the reader's country, which the file does not hold.
_LOCAL_DATES = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd h:mm"}
_ROUNDING = Context(prec=700, rounding=ROUND_HALF_UP)  # room for any float
_DAY_ZERO = datetime(1899, 12, 30)


def shown(value: object, number_format: str | None) -> str:
    """Write a cell's value as a spreadsheet shows it in the given format."""
    sections = _SECTION.findall(f"{(number_format or 'General')[:255]};")
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float():
            return " ".join(_number(Decimal(f"{value:.15g}"), sections).split())
        case date() | time() | timedelta():
            return _moment(value, _LOCAL_DATES.get(sections[0], sections[0]))
    return str(value)


def _number(value: Decimal, sections: list[str]) -> str:
    """The sections are for positive numbers, negative ones and zero."""
    section, sign = sections[0], "-" * (value < 0)
    is_conditional = re.search(r"\[[<>=]", section)
    if value < 0 and len(sections) > 1 and not is_conditional:
        section, sign = sections[1], ""
    elif value == 0 and len(sections) > 2 and not is_conditional:
        section = sections[2]
    parts = list(_NUMBER_PARTS.finditer(section))
    places = [part for part in parts if part.lastgroup]
    if is_conditional or "@" in section or not value.is_finite():
        return f"{float(value):.15g}"
    size = abs(value) * 100 ** sum(part[0] == "%" for part in parts)
    figures = _in_groups(size, places) if len(places) > 1 else [_figure(size, p) for p in places]
    return sign + "".join(figures.pop(0) if p.lastgroup else _literal(p[0]) for p in parts)


def _in_groups(size: Decimal, places: list[re.Match[str]]) -> list[str]:
    """Digits with text between them, as in a telephone number."""
    digits = f"{_rounded(size, 0):f}".zfill(sum(place[0].count("0") for place in places))
    groups = []
    for place in reversed(places[1:]):
        digits, group = digits[: -len(place[0])], digits[-len(place[0]) :]
        groups.append(group)
    return [digits, *reversed(groups)]


def _figure(size: Decimal, place: re.Match[str]) -> str:
    if place["general"]:
        return f"{float(size):.15g}"
    if place["fraction"]:
        return _fraction(size, place[0])
    digits, _, exponent = place[0].upper().partition("E")
    whole, _, decimals = digits.rstrip(",").partition(".")
    if exponent:
        mantissa, _, power = f"{float(size):.{len(decimals)}E}".partition("E")
        return f"{mantissa}E{int(power):+0{len(exponent)}d}"
    thousands = len(digits) - len(digits.rstrip(","))
    rounded = _rounded(size.scaleb(-3 * thousands), len(decimals))
    before, _, after = format(rounded, ",f" if "," in whole else "f").partition(".")
    before = before.lstrip("0").zfill(whole.count("0"))
    after = after.rstrip("0").ljust(decimals.count("0"), "0")
    return f"{before}.{after}" if after else before


def _rounded(size: Decimal, decimals: int) -> Decimal:
    return size.quantize(Decimal(1).scaleb(-decimals), context=_ROUNDING)


def _fraction(size: Decimal, pattern: str) -> str:
    below = pattern.partition("/")[2]
    if below.isdecimal() and int(below):
        top, bottom = round(size * int(below)), int(below)
    else:
        top, bottom = Fraction(size).limit_denominator(10 ** len(below) - 1).as_integer_ratio()
    whole, top = divmod(top, bottom) if " " in pattern else (0, top)
    return f"{whole or ''} {top}/{bottom}".strip() if top else str(whole)


def _literal(part: str) -> str:
    if currency := re.match(r"\[\$([^-\]]*)", part):
        return currency[1]
    if len(part) == 1:
        return part
    return {'"': part[1:-1], "\\": part[1:], "_": " "}.get(part[0], "")


def _moment(value: date | time | timedelta, section: str) -> str:
    if isinstance(value, timedelta):
        moment = _DAY_ZERO + abs(value)
    elif isinstance(value, time):
        moment = datetime.combine(_DAY_ZERO, value)
    else:
        moment = value if isinstance(value, datetime) else datetime.combine(value, time())
    parts = _TIME_PARTS.findall(section)
    codes = [part.lower() for part in parts]
    seconds = int((moment - _DAY_ZERO).total_seconds())
    hour = moment.hour if {"am/pm", "a/p"}.isdisjoint(codes) else (moment.hour - 1) % 12 + 1
    numbers = {"d": moment.day, "m": moment.month, "h": hour, "s": moment.second}
    numbers |= {"[h": seconds // 3600, "[m": seconds // 60, "[s": seconds}
    names = {"yy": "%y", "yyyy": "%Y", "mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A"}
    names |= {"am/pm": "%p", "a/p": "%p"}
    units = [(at, found[1]) for at, code in enumerate(codes) if (found := _UNIT.fullmatch(code))]
    minutes = {
        at
        for (_, before), (at, unit), (_, after) in zip(
            [(0, ""), *units], units, [*units[1:], (0, "")], strict=False
        )
        if unit == "m" and (before.endswith("h") or after == "s")
    }
    for at, unit in units:
        number = moment.minute if at in minutes else numbers[unit]
        parts[at] = f'"{number:0{len(codes[at].strip("[]"))}d}"'
    for at, code in enumerate(codes):
        if code in names:
            parts[at] = f'"{moment:{names[code]}}"'
        elif code.startswith(".0"):
            parts[at] = f'".{moment:%f}'[: len(code) + 1] + '"'
    return "".join(map(_literal, parts))
