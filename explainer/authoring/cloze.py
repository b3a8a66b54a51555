"""Anki's cloze deletions: `{{c1::answer::hint}}`, which may nest and be on several cards."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from howcome.explainer.questions.writing.proposals import GAP

MAX_NESTING = 10  # more than Anki shows

_MARK = re.compile(r"(\{\{c\d{1,3}(?:,\d{1,3})*::|\}\}(?=(?:\}\}){0,10}+(?!\})))")

Part: TypeAlias = "str | Deletion"


@dataclass(frozen=True)
class Deletion:
    """A part of a text that is hidden on the `cards` with these numbers."""

    cards: tuple[int, ...]
    parts: Sequence[Part]
    hint: str = ""


def parse(text: str) -> list[Part]:
    """Split a text into its plain parts and its deletions. One that is never closed is text."""
    levels: list[list[Part]] = [[""]]  # each starts with the mark that opened it
    for piece in _MARK.split(text):
        if piece == "}}" and len(levels) > 1:
            opening, *parts = levels.pop()
            parts[-1], _, hint = str(parts[-1]).partition("::")
            cards = tuple(map(int, re.findall(r"\d+", str(opening))))
            levels[-1].append(Deletion(cards, parts, hint))
        elif piece != "}}" and _MARK.fullmatch(piece) and len(levels) <= MAX_NESTING:
            levels.append([piece])
        else:
            levels[-1].append(piece)
    return [part for level in levels for part in level]


def deletions(parts: Sequence[Part]) -> Iterator[Deletion]:
    """Yield each deletion before those within it."""
    for part in parts:
        if isinstance(part, Deletion):
            yield part
            yield from deletions(part.parts)


def answers(parts: Sequence[Part], card: int) -> Iterator[str]:
    """Yield the texts that a card hides."""
    for part in parts:
        if isinstance(part, Deletion):
            yield from [shown(part.parts)] if card in part.cards else answers(part.parts, card)


def shown(parts: Sequence[Part], card: int | None = None) -> str:
    """Return the front of a card, or without one the whole text."""
    pieces = []
    for part in parts:
        if isinstance(part, str):
            pieces.append(part)
        elif card in part.cards:
            pieces.append(f"{GAP} ({part.hint})" if part.hint else GAP)
        else:
            pieces.append(shown(part.parts, card))
    return "".join(pieces)
