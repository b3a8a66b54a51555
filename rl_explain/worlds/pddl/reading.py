"""PDDL files as plado's syntax trees, in which every name knows where it was written."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Self, TypeVar

from plado import pddl
from plado.parser import parser
from plado.parser.tokenizer import Category, Token, parse_token

from howcome.rl_explain.errors import InputError

MAX_FILE_BYTES = 1_000_000
MAX_NESTING = 100
EITHER = "|"
"""Joins the alternatives of `(either a b)` into the name of one type."""

_WORD = re.compile(r"[()]|\??[^\s()?]+|\?")
_COMMENT = re.compile(r";.*")
_MARKERS = re.compile(r";+\s*\(:actions([^()]*)\)")
_BRACKETS = {"(": Category.LBRACK, ")": Category.RBRACK}
# What follows these is a name, even if it is a number or a keyword: `(:action assign`.
_BEFORE_NAMES = ("domain", "problem", ":domain", ":action")
_UNSUPPORTED = {
    ":durative-action": "durative actions",
    ":process": "processes",
    ":event": "events",
    ":constraints": "trajectory constraints",
    "preference": "preferences",
    "oneof": "effects without probabilities",
}
# What competitions write and plado does not read, in forms that it does.
_REWRITES = (
    (r"\(\s*in-package[^()]*\)|\(\s*:requirements[^()]*\)", lambda _: ""),
    (r"\(\s*:length(\s*\([^()]*\))*\s*\)", lambda _: ""),
    (r"\(\s*either\s([^()]*)\)", lambda found: " " + EITHER.join(found[1].split())),
    (
        r"\b(increase|decrease|minimize|maximize)\s+(reward|total-\w+)",
        lambda found: f"{found[1]} ({found[2]})",
    ),
    (r":effect\s*\(\s*\)", lambda _: ":effect (and)"),
    (r"(?<=\s)-(?=[a-z])", lambda _: "- "),
)

Tree = TypeVar("Tree")


class Name(str):
    """A word of a file."""

    place: str

    def __new__(cls, word: str, place: str = "") -> Self:
        name = super().__new__(cls, word)
        name.place = place
        return name


def mistake(name: str, cause: object) -> InputError:
    """The error for something that is wrong where this name stands."""
    return InputError(f"{name.place}: {cause}" if isinstance(name, Name) else str(cause))


def read_domain(path: Path) -> tuple[pddl.Domain, frozenset[str]]:
    """Also the predicates that PDDLGym's `; (:actions ...)` comment marks as naming actions."""
    text = _text(path)
    markers = frozenset(" ".join(_MARKERS.findall(text)).split())
    return _parse(_words(path, text), "domain", parser.parse_domain), markers


def read_problem(path: Path) -> pddl.Problem:
    words = _without_denials(_words(path, _text(path)))
    return _parse(words, "problem", parser.parse_problem)


def _text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path}: The file is over the limit of {MAX_FILE_BYTES:,} bytes.")
        return path.read_text(encoding="utf-8-sig", errors="replace").lower()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None


def _words(path: Path, text: str) -> list[Name]:
    if "\0" in text:
        raise InputError(f"{path}: This is not text in UTF-8.")
    text = _COMMENT.sub("", text)
    for pattern, rewrite in _REWRITES:
        text = re.sub(pattern, _keeping_lines(rewrite), text)
    places = ((f"{path}, line {n}", line) for n, line in enumerate(text.split("\n"), 1))
    words = [Name(word, place) for place, line in places for word in _WORD.findall(line)]
    if not words:
        raise InputError(f"{path}, line 1: The file is empty.")
    return words


def _keeping_lines(rewrite: Callable[[re.Match[str]], str]) -> Callable[[re.Match[str]], str]:
    return lambda found: rewrite(found) + "\n" * found[0].count("\n")


def _without_denials(words: list[Name]) -> list[Name]:
    """Drop `(not (p))` from the initial state, where all that is not listed is false anyway."""
    kept: list[Name] = []
    opened: list[int] = []
    for word in words:
        kept.append(word)
        if word == "(":
            opened.append(len(kept) - 1)
        elif word == ")" and opened:
            start = opened.pop()
            if opened and kept[opened[-1] + 1] == ":init" and kept[start + 1] == "not":
                del kept[start:]
    return kept


def _parse(words: list[Name], kind: str, parse: Callable[..., Tree]) -> Tree:
    if words[:4] != ["(", "define", "(", kind]:
        raise mistake(words[0], f"Expected a {kind} file, which starts with (define ({kind} ...")
    tokens = list(_tokens(words))
    read: list[Token] = []

    def remembered() -> Iterator[Token]:
        for token in tokens:
            read.append(token)
            yield token

    try:
        tree = parse(parser.LookaheadStreamer(remembered()))
    except (StopIteration, parser.UnexpectedEndOfFile):
        raise mistake(words[-1], "The file ends here, and a closing bracket is missing.") from None
    except parser.UnexpectedToken as error:
        hint = str(error).rpartition(">.")[2].strip().rstrip(".")
        hint = f" {hint}." if hint.startswith("Expected") else ""
        raise mistake(read[-1].tok, f"Did not expect {read[-1].tok[:40]!r} here.{hint}") from None
    except parser.ParseError as error:
        cause = re.sub(r" at <Token.*>", "", str(error)).rstrip(".")
        raise mistake(read[-1].tok, f"{cause}.") from None
    if len(read) < len(tokens):
        raise mistake(read[-1].tok, f"The {kind} ends at this bracket, but the file goes on.")
    return tree


def _tokens(words: list[Name]) -> Iterator[Token]:
    depth = 0
    for before, word in zip(["", *words], words, strict=False):
        depth += (word == "(") - (word == ")")
        if depth > MAX_NESTING:
            raise mistake(word, f"Brackets are nested more than {MAX_NESTING} deep.")
        if before == "(" and word in _UNSUPPORTED:
            raise mistake(word, f"PDDL with {_UNSUPPORTED[word]} ({word}) is not supported.")
        try:
            category = _category(str(word))
        except ValueError:
            raise mistake(word, f"Cannot read {word[:40]!r}.") from None
        if before in _BEFORE_NAMES and word not in _BRACKETS:
            category = Category.NAME
        yield Token(category, 0, 0, word)


@lru_cache(maxsize=4096)
def _category(word: str) -> Category:
    return _BRACKETS.get(word) or parse_token(word, 0, 0).cat
