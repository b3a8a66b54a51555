"""What a question's form asks for: a definition, a difference, an example or a figure."""

import re

from howcome.explainer.language.questions import gist

_WHAT_IS = r"what(?: exactly)?(?: is| are|['\u2019]?s)"
_DEFINITION = re.compile(
    rf"(?:{_WHAT_IS} |give me )?(?:the |a )?(?:definition|meaning) of (.+)"
    r"|what (?:do you mean|is meant) by (.+)"
    r"|what do(?:es)? (?:the (?:term|word) )?(.+) (?:mean|stand for|refer to|do)(?: here)?"
    rf"|(?:define|describe|{_WHAT_IS}) (.+)|what (.+) (?:is|are|means)|(.+) (?:definition|meaning)"
)
_DIFFERENCE = re.compile(
    r".*\b(?:differences?|distinction|different|distinguish) (?:between|of) "
    r"(.+?) (?:and|&|from) (.+)"
    r"|(?:how|in what way) (?:do|does|is|are) (.+?) and (.+?) (?:differ|different|compare)\b.*"
    r"|(?:how|in what way) (?:do|does|is|are) (.+?) (?:differ|different|compare) \w+ (.+)"
    r"|(?:compare and contrast|compare|contrast) (.+?) (?:and|with|to) (.+)"
    rf"|(?:{_WHAT_IS} )?(.+?) (?:vs\.?|versus) (.+)"
)
_EXAMPLE = re.compile(r".*\b(?:examples?|instances?) (?:of|for) (.+)")
_THING = re.compile(rf"{_WHAT_IS} (?:the|my|our) (.+)")
_FIGURE = re.compile(
    r"\bhow (?:many|much|long|old|far)\b"
    r"|\b(?:what|which) (?:year|percent|percentage|age)\b"
)
_AFTERWORDS = (" again", " exactly", " then", " really", " though", " anyway")
_DETERMINER = re.compile(r"^(?:an?|the) ")


def term_to_define(question: str) -> str:
    """Return the X of "what is X?", "define X" or "tell me about X", and else the whole text."""
    text = _core(question)
    found = _DEFINITION.fullmatch(text)
    return _named(found)[0] if found else _DETERMINER.sub("", text)


def word_to_define(question: str) -> str:
    """Return the X of "what is an X?" or "what does X mean?", if that is a word or two."""
    text = _core(question)
    found = _DEFINITION.fullmatch(text)
    asks_for_value = _THING.fullmatch(text) or text.endswith(" do")
    term = _named(found)[0] if found and not asks_for_value else ""
    return term if len(term.split()) <= 2 else ""


def terms_to_compare(question: str) -> list[str]:
    """Return the X and Y of "how do X and Y differ?", and else nothing."""
    found = _DIFFERENCE.fullmatch(_core(question))
    return _named(found) if found else []


def term_to_illustrate(question: str) -> str:
    """Return the X of "give me an example of X", and else nothing."""
    found = _EXAMPLE.fullmatch(_core(question))
    return _named(found)[0] if found else ""


def thing_asked_for(question: str) -> str:
    """Return the X of "what is the X?", and else nothing."""
    found = _THING.fullmatch(_core(question))
    return found[1] if found else ""


def wants_figure(question: str) -> bool:
    """Tell whether only a number can answer a question."""
    return _FIGURE.search(question.lower()) is not None


def _core(question: str) -> str:
    core = " ".join(gist(question).lower().split()).rstrip("?.! ")
    return next((core.removesuffix(it) for it in _AFTERWORDS if core.endswith(it)), core)


def _named(found: re.Match[str]) -> list[str]:
    names = (name.strip("\"'\u201c\u201d,") for name in found.groups() if name)
    return [_DETERMINER.sub("", name) for name in names]
