"""The outline: what an author wrote and where, in a shape that all formats share."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from howcome.explainer.key_points.placed_fact import Typesetting
from howcome.phrases.english import capitalised

MAX_CHARACTERS = 20_000  # of an entry's text

# What may stand under each kind of entry.
_ON_FACT = (
    *("id", "complexity", "essential", "requires", "rewording", "detail", "example"),
    *("comparison", "asked_as", "misconception", "picture", "question", "subject", "triple"),
    *("source", "scope", "key", "detail_of", "example_of", "defines", "rival"),
)
_ON_QUESTION = ("id", "tests", "answer", "wrong", "also_right", "also_wrong", "reason", "picture")
KEYS: Mapping[str, tuple[str, ...]] = {
    "topic": (
        *("alias", "summary", "order", "gap_questions", "key_points"),
        *("block", "background", "question", "exercise"),
    ),
    "block": ("id", "chapter", "after", "summary", "order", "key_points", "fact"),
    "fact": _ON_FACT,
    "background": _ON_FACT,
    "question": _ON_QUESTION,
    "exercise": _ON_QUESTION,
    "comparison": ("familiar",),
    "picture": ("drawing",),
    "subject": ("pronoun",),
}

# The labels that take only certain values, and what each of those stands for.
_YES_OR_NO = {"yes": "yes", "no": "no", "true": "yes", "false": "no", "x": "yes"}
CHOICES: Mapping[str, Mapping[str, str]] = {
    "order": {"written": "written", "strict": "strict", "free": "free"},
    "complexity": {"1": "1", "2": "2", "3": "3", "easy": "1", "medium": "2", "hard": "3"},
    "key_points": {"all": "all", "chosen": "chosen", "marked": "marked"},
    **dict.fromkeys(("essential", "gap_questions", "key"), _YES_OR_NO),
}

_KNOWN = {"title", "text", "file", "name"}.union(*KEYS.values())
_SYNONYMS = {
    "aliases": "alias",
    "section": "block",
    "prerequisite": "requires",
    "more": "detail",
    "more_detail": "detail",
    "image": "picture",
    "distractor": "wrong",
    "wrong_answer": "wrong",
    "wrong_option": "wrong",
    "prompt": "question",
    "key_point": "key",
}


@dataclass(frozen=True)
class Place:
    """A line, or in a table a row and its `cell`. Line 0 stands for the whole file.

    In a folder of notes, `file` says which. A document has a `part`, such as "page 3", instead.
    """

    line: int = 0
    cell: str = ""
    file: str = ""
    part: str = ""

    def __str__(self) -> str:
        within = f"cell {self.cell}" if self.cell else f"line {self.line}" if self.line else ""
        return ", ".join(filter(None, (self.file, self.part, within)))


@dataclass(frozen=True)
class Problem:
    place: Place
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if str(self.place) else self.message


class UnreadableError(Exception):
    """A problem after which there is no point in reading on."""

    def __init__(self, message: str, line: int = 0, cell: str = "") -> None:
        super().__init__(message)
        self.problem = Problem(Place(line, cell), message)


@dataclass
class Problems:
    """The problems met so far. An error keeps the topic from being taught; a warning does not."""

    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    def error(self, place: Place, message: str) -> None:
        self.errors.append(Problem(place, message))

    def warn(self, place: Place, message: str) -> None:
        self.warnings.append(Problem(place, message))

    def take(self, others: "Problems", file: str) -> None:
        """Add those of one file in a folder."""
        for own, found in ((self.errors, others.errors), (self.warnings, others.warnings)):
            own += (
                Problem(replace(problem.place, file=file), problem.message) for problem in found
            )


@dataclass(eq=False, slots=True)
class Entry:
    """A topic, a block, a fact or anything said of one, with the entries that `KEYS` allows.

    A `comment` is for the author of a draft, and no part of the topic. Neither is `typesetting`,
    which helps to choose the key points.
    """

    key: str
    text: str
    place: Place = Place()
    children: list["Entry"] = field(default_factory=list)
    comment: str = ""
    typesetting: Typesetting = field(default_factory=Typesetting)

    def add(self, key: str, text: str, place: Place | None = None) -> "Entry":
        child = Entry(key, text, place or self.place)
        self.children.append(child)
        return child

    def all(self, key: str) -> list["Entry"]:
        return [child for child in self.children if child.key == key]

    def first(self, key: str) -> "Entry | None":
        return next((child for child in self.children if child.key == key and child.text), None)

    def texts(self, key: str) -> tuple[str, ...]:
        found = [child.text for child in self.children if child.key == key and child.text]
        return tuple(dict.fromkeys(found))

    def value(self, key: str) -> str:
        child = self.first(key)
        return child.text if child else ""


@lru_cache(maxsize=1024)
def key_named(label: str) -> str | None:
    """The key meant by a label such as "Examples", "Wrong answer 2" or "askedAs"."""
    name = "_".join(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label))).lower()
    spellings = (_SYNONYMS.get(spelling, spelling) for spelling in (name, name.removesuffix("s")))
    return next((spelling for spelling in spellings if spelling in _KNOWN), None)


def stem_of(path: Path) -> str:
    """A folder's name has no suffix, and may be left unsaid, as in "."."""
    return path.resolve().name if path.is_dir() else path.stem


def folder_of(path: Path) -> Path:
    """The folder in which the pictures of a topic's file or folder are found."""
    return path if path.is_dir() else path.parent


def title_from(path: Path) -> str:
    """Make a title of a file's name."""
    return capitalised(re.sub("[-_]+", " ", stem_of(path)))


def excerpt(text: str) -> str:
    """The start of a text, to name it in a message."""
    line = " ".join(text[:200].split())
    return f"'{line}'" if len(line) <= 50 else f"'{line[:47]}...'"
