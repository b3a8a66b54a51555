"""Reads the day that someone names, as in "my exam is on the 7th"."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from dateutil import parser
from dateutil.relativedelta import relativedelta

from howcome.explainer.language.words import words

_CALENDAR = parser.parserinfo()
_MONTH = "|".join(name.lower() for names in _CALENDAR.MONTHS for name in names)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_NAMED_DAYS = {"day after tomorrow": 2, "tomorrow": 1, "today": 0, "tonight": 0, "fortnight": 14}
_COUNTS = {"a": 1, "next": 1, "couple of": 2, "few": 3}
_UNITS = {"day": 1, "week": 7, "month": 30}

_IN_FIGURES = re.compile(r"\d{4}-\d\d-\d\d|\b(\d\d?)[/.](\d\d?)\b(?:[/.]\d{4})?")
_IN_WORDS = re.compile(
    rf"\b(?:{_DAY} (?:of )?(?:{_MONTH})|(?:{_MONTH}) {_DAY})\b(?: \d{{4}})?"
    r"|(?<=\bthe )\d\d?(?:st|nd|rd|th)\b(?! (?:of|exam|test))"
)
_SPAN = re.compile(rf"\b(\d{{1,3}}|{'|'.join(_COUNTS)}) (?:more )?({'|'.join(_UNITS)})s?\b")


def day_in(text: str, today: date) -> date | None:
    """Find the next day that fits a text. None if it names none, or one like 7/1 that is two."""
    said = " ".join(words(text))
    if figures := _IN_FIGURES.search(text):
        numbers = {int(number) for number in figures.groups() if number}
        return None if len(numbers) == 2 and max(numbers) <= 12 else _next(figures[0], today)
    if named := _IN_WORDS.search(said):
        return _next(named[0], today)
    weekdays = [day for day in map(_CALENDAR.weekday, said.split()) if day is not None]
    if span := _SPAN.search(said):
        if weekdays and span[0] == "next week":
            return today + timedelta(days=7 - today.weekday() + weekdays[-1])
        return today + timedelta(days=int(_COUNTS.get(span[1], span[1])) * _UNITS[span[2]])
    if weekdays:
        return today + timedelta(days=(weekdays[-1] - today.weekday() - 1) % 7 + 1)
    days = next((days for name, days in _NAMED_DAYS.items() if name in said), None)
    return None if days is None else today + timedelta(days=days)


def _next(written: str, today: date) -> date | None:
    """Fill in the month and the year that a date leaves out, so that it is not past."""
    for months in (0, 1, 2, 12):
        default = datetime.combine(today + relativedelta(months=months, day=1), time())
        with suppress(ValueError, OverflowError):
            day: date = parser.parse(written, default=default, dayfirst="-" not in written).date()
            if day >= today:
                return day
    return None
