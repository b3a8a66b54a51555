"""The options of a multiple-choice exercise, and which of them its key names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from howcome.explainer.authoring.names import plain
from howcome.explainer.authoring.passages import Directive, Heading, List, joined, text_of
from howcome.explainer.formats.markdown.quizzes.lines import (
    BULLET,
    FIRST_LABELS,
    Line,
    lines_of,
    successor,
    without_tick,
)

MAX_OPTIONS = 12

KEY_LABEL = re.compile(
    r"(?i)(?:(?:show|see|the|correct|right) )*(?:answers?|ans|solution|key|(?<=correct )option)"
    r"(?: is:?\s| ?[:.]|$)\s*"
)
_ONE = r"\(?(?:[a-j]|\d{1,2})\b\)?"
_LABELS = re.compile(
    rf"(?is)(?:option |choice )?(?P<labels>{_ONE}(?:(?:, ?|,? and | & ){_ONE})*)"
    r"(?:\.?$|(?:[.:,;](?!\d)|(?<=\))|(?= \()| ?[-\u2013\u2014] |\n| is correct\b\.?)(?P<rest>.*))"
)
_VERDICT = re.compile(r"(?i)(?:(yes|correct|right|true)|no|incorrect|wrong|false)(?:[.:,!]|$)\s*")


@dataclass(frozen=True)
class Options:
    """The options in their order, and the place of the first line after them."""

    texts: tuple[str, ...] = ()
    ticked: tuple[int, ...] = ()
    is_lettered: bool = False
    end: int = 0


@dataclass(frozen=True)
class Choice:
    """The places of the right options, and what the key says besides."""

    right: tuple[int, ...]
    reason: str = ""


def options_at(lines: Sequence[Line], start: int) -> Options:
    """Read the options that start at a line. There are none unless two or more follow in turn."""
    if start >= len(lines) or lines[start].label not in (*FIRST_LABELS, BULLET):
        return Options(end=start)
    first, end = lines[start], start
    options: list[list[Line]] = []
    label = first.label
    while end < len(lines) and len(options) <= MAX_OPTIONS:
        line = lines[end]
        is_level = line.depth == first.depth or label.isalpha()
        if isinstance(line.passage, Heading | Directive) or is_key(line):
            break
        if line.label == label and is_level and not _is_next_question(lines, end):
            options.append([without_tick(line)])
            label = successor(label)
        elif options and line.depth > options[-1][0].depth and not line.label:
            options[-1].append(line)
        else:
            break
        end += 1
    if not 1 < len(options) <= MAX_OPTIONS:
        return Options(end=start)
    return Options(
        texts=tuple(joined(line.text for line in option) for option in options),
        ticked=tuple(place for place, option in enumerate(options) if option[0].is_ticked),
        is_lettered=first.label.isalpha(),
        end=end,
    )


def remarks_on_wrong_options(listing: List) -> list[str]:
    """Return the items of a key that gives a verdict on each option, but for the right one."""
    verdicts = ((item, _VERDICT.match(text_of(item.passages))) for item in listing.items)
    return [text_of(item.passages) for item, verdict in verdicts if verdict and not verdict[1]]


def is_key(line: Line) -> bool:
    """Tell whether a line calls itself the answer, or is a box that holds it."""
    if isinstance(line.passage, Directive):
        return True
    return line.is_prose and line.label in ("", BULLET) and bool(KEY_LABEL.match(line.text))


def bare_choice(line: Line, options: Options) -> Choice | None:
    """Read a line that holds nothing but an option's label, or that option once more."""
    if not line.is_prose:
        return None
    if line.label not in ("", BULLET):
        choice = named_choice(line.label, options)
        return choice if choice and choice == named_choice(line.text, options) else None
    labels = _LABELS.fullmatch(line.text)
    return named_choice(line.text, options) if labels and not labels["rest"] else None


def named_choice(key: str, options: Options) -> Choice | None:
    """Find the options that a key names, by their text or by their labels."""
    while (label := KEY_LABEL.match(key)) and label.end():
        key = key[label.end() :]
    wordings = [plain(option) for option in options.texts]
    first_line, _, below = key.partition("\n")
    for wording, rest in ((key, ""), (first_line, below)):
        is_letter = len(plain(wording)) == 1 and wording[0].isalpha()
        if wordings.count(plain(wording)) == 1 and not (is_letter and options.is_lettered):
            return Choice((wordings.index(plain(wording)),), rest)
    found = _LABELS.match(key)
    if not found:
        return None
    labels = re.findall(r"\b(?:[a-j]|\d+)\b", found["labels"].lower())
    if options.is_lettered and not all(map(str.isalpha, labels)):
        return None
    right = tuple(dict.fromkeys(map(_place, labels)))
    rest = (found["rest"] or "").strip()
    goes_on = re.search(rf"\s\(?{successor(labels[-1])}[.)] ", rest)  # it answers part by part
    if goes_on or not all(0 <= place < len(wordings) for place in right):
        return None
    return Choice(right, "" if plain(rest.strip("()")) == wordings[right[0]] else rest)


def judged_choice(solution: Directive, options: Options) -> Choice | None:
    """Read a solution that goes through the options, and says yes or no to each."""
    lines = [line for passage in solution.passages for line in lines_of(passage) if line.label]
    verdicts = [_VERDICT.match(line.text) for line in lines]
    if len(verdicts) != len(options.texts) or not all(verdicts):
        return None
    reasons = {
        place: verdict.string[verdict.end() :]
        for place, verdict in enumerate(verdicts)
        if verdict and verdict[1]
    }
    return Choice(tuple(reasons), "\n".join(reasons.values())) if reasons else None


def _place(label: str) -> int:
    return int(label) - 1 if label.isdecimal() else ascii_lowercase.index(label)


def _is_next_question(lines: Sequence[Line], place: int) -> bool:
    """A question's number may happen to be the one that the next option would have."""
    line = lines[place]
    if line.label.isalpha():
        return False
    following = lines[place + 1].label if place + 1 < len(lines) else ""
    return line.is_named_question or following in FIRST_LABELS or line.text.endswith("?")
