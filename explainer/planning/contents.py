"""A topic's table of contents: its blocks, grouped into sections and chapters."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from howcome.explainer.topic import Block, Fact

_PART_OF_SECTION = re.compile(r" \(\d+ of \d+\)$")
_SECTION_NUMBER = re.compile(r"\w+(?:\.\d+)+ ")
_CHAPTER_NUMBER = re.compile(r"(?:Chapter )?(\d+)\b")


@dataclass(frozen=True)
class Part:
    """Neighbouring blocks under one heading."""

    title: str
    blocks: tuple[Block, ...]

    @property
    def facts(self) -> list[Fact]:
        return [fact for block in self.blocks for fact in block.facts]

    @property
    def key_points(self) -> list[Fact]:
        return [fact for fact in self.facts if fact.key]


class Contents:
    """The sections and the chapters that have a key point, in the order of the plan.

    Without chapters of its own, a document's outermost headings stand in for them.
    """

    def __init__(self, blocks: Sequence[Block]) -> None:
        self.every_section = every_section = _grouped(blocks, section_title)
        every_chapter = _chapters(blocks)
        self.sections = [part for part in every_section if part.key_points]
        self.chapters = [part for part in every_chapter if part.key_points]
        self.section_of = {block.id: part for part in every_section for block in part.blocks}
        self.chapter_of = {block.id: part for part in every_chapter for block in part.blocks}


def section_title(block: Block) -> str:
    """Return a block's title without the count of the parts that its section was cut into."""
    return _PART_OF_SECTION.sub("", block.title)


def short_title(block: Block) -> str:
    """Return a section's title, without those above it if its own number says where it stands."""
    title = section_title(block)
    own = title.rpartition(": ")[2]
    return own if _SECTION_NUMBER.match(own) else title


def _outermost_heading(block: Block) -> str:
    return section_title(block).partition(": ")[0]


def _chapter_number(block: Block) -> str:
    number = _CHAPTER_NUMBER.match(block.title)
    return number[1] if number else _outermost_heading(block)


def _chapters(blocks: Sequence[Block]) -> list[Part]:
    if len({block.chapter for block in blocks} - {""}) > 1:
        return _grouped(blocks, lambda block: block.chapter or _outermost_heading(block))
    if len({number for number in map(_chapter_number, blocks) if number.isdecimal()}) > 1:
        numbered = _grouped(blocks, _chapter_number)
        return [Part(_outermost_heading(part.blocks[0]), part.blocks) for part in numbered]
    return _grouped(blocks, _outermost_heading)


def _grouped(blocks: Sequence[Block], title_of: Callable[[Block], str]) -> list[Part]:
    return [Part(title, tuple(run)) for title, run in groupby(blocks, title_of)]
