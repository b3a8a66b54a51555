"""A fact together with what its place in the document says about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from howcome.explainer.key_points.prose import plain_sentences, stems

MAX_LISTING_WORDS = 15


@dataclass(frozen=True)
class Typesetting:
    """How a fact was set in its document. `emphasised` are the phrases in bold or italics."""

    opens_paragraph: bool = True
    is_item: bool = False
    is_numbered: bool = False
    emphasised: tuple[str, ...] = ()


@dataclass(frozen=True)
class PlacedFact:
    """A fact before it has a role.

    Attributes:
        section: The number of its section, counted through the document.
        heading: The title of that section, with those of the sections above it.
        terms: The terms that a label or a glossary says it defines.
        is_key: Whether it is a key point, if a label or a question has settled that.
    """

    text: str
    section: int = 0
    heading: str = ""
    scope: str = ""
    typesetting: Typesetting = Typesetting()
    terms: tuple[str, ...] = ()
    is_key: bool | None = None

    @cached_property
    def sentences(self) -> tuple[str, ...]:
        """Its sentences, without listings, tables or the addresses of links."""
        return plain_sentences(self.text)

    @cached_property
    def stems(self) -> frozenset[str]:
        """The stems of the words that carry its meaning."""
        return stems(" ".join(self.sentences) or self.text)

    @cached_property
    def opening(self) -> str:
        """Its first sentence, if it has any."""
        return "".join(self.sentences[:1])

    @property
    def is_glossary_entry(self) -> bool:
        """Whether it is a term with its definition after a colon."""
        return any(self.text.startswith(term) for term in self.terms) and ": " in self.opening

    @cached_property
    def size(self) -> int:
        """Its length in words. A long listing is only glanced at, and counts as a short one."""
        parts = [len(part.split()) for part in self.text.split("```")]
        return max(sum(parts[::2]) + sum(min(it, MAX_LISTING_WORDS) for it in parts[1::2]), 1)


def paragraphs_of(facts: Sequence[PlacedFact]) -> list[range]:
    """List the indexes of the facts of each paragraph."""
    starts = [index for index, fact in enumerate(facts) if fact.typesetting.opens_paragraph]
    return [range(start, end) for start, end in pairwise([*starts, len(facts)])]
