"""What every reader is given, and the limits that all of them keep."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from howcome.explainer.authoring.outline import (
    MAX_CHARACTERS,
    Entry,
    Problems,
    UnreadableError,
    title_from,
)
from howcome.explainer.formats.coverage.ledger import Ledger
from howcome.explainer.topic import MAX_FACTS

MAX_BYTES = 32 * 2**20
MAX_ILLUSTRATED_BYTES = 256 * 2**20  # of a document that carries its pictures inside
MAX_EXPANDED_BYTES = 64 * 2**20  # after unpacking an archive, or following aliases and entities
MAX_DEPTH = 40
FRONT_PAGES = ("index", "_index", "readme")

_PASTED = re.compile(r"\x1b\[[\d;]*m|\x00")  # with text from a terminal or an old export

Progress: TypeAlias = Callable[[int, int], None]
"""Is told how many pages, slides or files have been read, and how many there are."""


def no_progress(done: int, total: int) -> None:
    """For a caller who shows none."""


@dataclass(frozen=True)
class Folder:
    """A folder of notes. `files` are all that it holds, by their names in lower case."""

    root: Path
    files: Mapping[str, Path]

    def title_of(self, note: Path) -> str:
        """For a note that gives none. A front page is called after its folder."""
        return title_from(note.parent if note.stem.casefold() in FRONT_PAGES else note)


@dataclass(frozen=True)
class Source:
    path: Path
    content: bytes
    findings: Problems
    progress: Progress = no_progress
    folder: Folder | None = None
    ledger: Ledger = field(default_factory=Ledger)

    @property
    def root(self) -> Path:
        """The folder outside which nothing is read."""
        return self.folder.root if self.folder else self.path.parent

    @property
    def title(self) -> str:
        """For a file that gives none."""
        return self.folder.title_of(self.path) if self.folder else title_from(self.path)

    def text(self) -> str:
        try:
            text = self.content.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            line = self.content.count(b"\n", 0, error.start) + 1
            raise UnreadableError("this is not UTF-8 text; save the file as UTF-8", line) from None
        return _PASTED.sub("", text).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")


Reader: TypeAlias = Callable[[Source], Entry]
"""Gives the outline. It raises `UnreadableError`, or notes a problem in the findings."""


def limit_facts(count: int, line: int = 0) -> None:
    """Refuse a file that has more facts than a topic may have."""
    if count > MAX_FACTS:
        raise UnreadableError(f"there are more than {MAX_FACTS:,} facts, the limit", line)


def limit_length(characters: int, line: int = 0, limit: int = MAX_CHARACTERS) -> None:
    """Refuse a text that has more characters than the limit."""
    if characters > limit:
        raise UnreadableError(f"this is longer than {limit:,} characters", line)


def limit_depth(depth: int, line: int = 0) -> None:
    """Refuse content that is nested too deeply."""
    if depth > MAX_DEPTH:
        raise UnreadableError(f"this is nested deeper than {MAX_DEPTH} levels, the limit", line)


def limit_expansion(size: int, line: int = 0) -> None:
    """Refuse a file that takes too many bytes once it is unpacked or expanded."""
    if size > MAX_EXPANDED_BYTES:
        limit = MAX_EXPANDED_BYTES // 2**20
        raise UnreadableError(f"the file expands to more than {limit} MB, the limit", line)
