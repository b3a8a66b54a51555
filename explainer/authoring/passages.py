"""A document as a sequence of passages, whose texts are in the Markdown of chat messages."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from howcome.explainer.authoring.outline import Entry

MAX_PADDING = 40  # the width up to which a table's columns are aligned

_LINK = re.compile(r"!\[[^\[\]]*\]\([^)]*\)|\[([^\[\]]*)\]\([^)]*\)")


@dataclass(frozen=True)
class Heading:
    line: int
    text: str
    level: int


@dataclass(frozen=True)
class Paragraph:
    """`text` is empty where pictures stand alone. `written` is the text as the file has it."""

    line: int
    text: str
    pictures: tuple[Entry, ...] = ()
    written: str = ""


@dataclass(frozen=True)
class Code:
    line: int
    content: str
    language: str = ""

    @property
    def text(self) -> str:
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("```+", self.content))])
        return f"{fence}{self.language}\n{self.content}\n{fence}"


@dataclass(frozen=True)
class Formula:
    line: int
    tex: str

    @property
    def text(self) -> str:
        """Without blank lines, which mean nothing to TeX and end a paragraph in Markdown."""
        lines = filter(None, map(str.strip, self.tex.splitlines()))
        return "\n".join(["$$", *lines, "$$"])


@dataclass(frozen=True)
class Table:
    """The first row is the header."""

    line: int
    rows: Sequence[Sequence[str]]
    pictures: tuple[Entry, ...] = ()

    @property
    def text(self) -> str:
        rows = [[cell.replace("|", r"\|").replace("\n", " ") for cell in row] for row in self.rows]
        widths = [min(max(3, *map(len, cells)), MAX_PADDING) for cells in zip(*rows, strict=True)]
        rows.insert(1, ["-" * width for width in widths])
        return "\n".join("| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in rows)


@dataclass(frozen=True)
class Item:
    """`notes` are what an author has said of it, such as an example or a question."""

    line: int
    marker: str
    passages: Sequence["Passage"]
    notes: tuple[Entry, ...] = ()
    is_ticked: bool = False

    @property
    def text(self) -> str:
        return marked(self.marker, text_of(self.passages))


@dataclass(frozen=True)
class List:
    line: int
    items: Sequence[Item]

    @property
    def text(self) -> str:
        return "\n".join(filter(None, (item.text for item in self.items)))


@dataclass(frozen=True)
class Directive:
    """Passages that are set apart under a `name`, such as a warning or an exercise."""

    line: int
    name: str
    title: str
    passages: Sequence["Passage"]

    @property
    def text(self) -> str:
        return text_of(self.passages)


Passage: TypeAlias = Heading | Paragraph | Code | Formula | Table | List | Directive


def text_of(passages: Iterable[Passage]) -> str:
    """Join the texts of passages."""
    return joined(passage.text for passage in passages)


def joined(texts: Iterable[str]) -> str:
    """One below the other. Only a list that starts at 1 may follow a paragraph without a gap."""
    spaced = ("\n" * bool(re.match(r"(?!1\.)\d+\. ", text)) + text for text in texts if text)
    return "\n".join(spaced).lstrip("\n")


def marked(marker: str, text: str) -> str:
    """A text as an item of a list."""
    return f"{marker} {textwrap.indent(text, ' ' * (len(marker) + 1)).lstrip()}" if text else ""


def with_ticks_shown(items: Sequence[Item]) -> Sequence[Item]:
    """Put a box before each item if only some are ticked, since the others then do not hold."""

    def boxed(item: Item) -> Item:
        first, rest = next(iter(item.passages), None), item.passages[1:]
        if not isinstance(first, Paragraph):
            return item
        box = "\N{BALLOT BOX WITH CHECK}" if item.is_ticked else "\N{BALLOT BOX}"
        return replace(item, passages=[replace(first, text=f"{box} {first.text}"), *rest])

    return list(map(boxed, items)) if len({item.is_ticked for item in items}) > 1 else items


def pictures_in(passages: Iterable[Passage]) -> Iterator[Entry]:
    """List the pictures of passages, those in nested lists too."""
    for passage in passages:
        match passage:
            case Paragraph() | Table():
                yield from passage.pictures
            case List():
                yield from pictures_in(inner for item in passage.items for inner in item.passages)
            case Directive():
                yield from pictures_in(passage.passages)


def without_links(text: str) -> str:
    """With a link's label in its place, and without remote images."""
    return _LINK.sub(lambda link: link[1] or "", text).strip()


def word_count(text: str) -> int:
    """Count the words of a text, without the addresses of its links."""
    return sum(any(map(str.isalnum, word)) for word in without_links(text).split())
