"""A page taken from a larger work has a number, which means nothing in the name of a topic."""

import re
from collections.abc import Iterable

_ROMAN = r"(?=[IVX])X{0,3}(?:IX|IV|V?I{0,3})"
_NUMBER = rf"(?:\d{{1,2}}|{_ROMAN}|[A-Z])(?:\.\d{{1,2}})*"
_UNIT = r"(?i:chapter|section|part|appendix) "
_CERTAIN = re.compile(
    rf"(?:\(?(?:{_NUMBER}|[a-z])\)"
    rf"|{_UNIT}{_NUMBER}(?:[.:]| [-\u2013\u2014])"
    r"|(?:\d{1,2}|[A-Z](?=\.\d))(?:\.\d{1,2})*\."
    rf"|{_ROMAN}\.(?= [A-Z][^.])"  # and not initials
    r"|\d{1,2}(?:\.\d{1,2})+(?= [A-Z][a-z]{2})"  # and not "2.4 GHz"
    r") +(?=\S)"
)
_POSSIBLE = re.compile(rf"(?:{_UNIT})?({_NUMBER})\.? +(?=\S)")


def unnumbered(title: str, headings: Iterable[str]) -> str:
    """The 12 of "12 Angry Men" numbers a section only if a heading goes on with "12.1"."""
    if number := _CERTAIN.match(title):
        return title[number.end() :]
    if number := _POSSIBLE.match(title):
        subsection = re.compile(rf"{re.escape(number[1])}\.\d")
        if any(map(subsection.match, headings)):
            return title[number.end() :]
    return title
