"""Finds the part of a topic that a command names, as in "skip to chapter 4"."""

import re
from collections.abc import Iterable, Iterator, Sequence

from howcome.explainer.language.questions import clauses_of
from howcome.explainer.language.words import ABOUT_TALK, is_same_word, keywords, words
from howcome.explainer.planning.contents import Contents, Part
from howcome.explainer.topic import Block, Fact

_GOING = re.compile(
    r"^\W*(?:(?:please|ok|now|let'?s|(?:can|could) (?:we|you|i)|i want to)\W+)*"
    r"(?:skip|jump|go|move|take me|return|back)(?: ahead| forward| straight| on| back)? to (.+)",
    re.IGNORECASE,
)
_OBJECT = re.compile(
    r"\b(?:(?<!go )(?<!come )on|about|of|to|over|from|summari[sz]e|skip|recap) ([^,!?]+)",
    re.IGNORECASE,
)
_NUMBERED = re.compile(
    r"\b(chapter|section|part) (\d{1,6}(?:\.\d+)*)\b"
    r"|\b(\d{1,6})(?:st|nd|rd|th) (chapter|section|part)\b"
    r"|()\b(\d{1,6}(?:\.\d+)+)\b"
)
_RELATIVE = re.compile(
    r"\b(this|current|next|previous|last|the) (?:whole )?(chapter|section|part)"
)
_TITLE_NUMBER = re.compile(r"(?:^|: )(?:[A-Z]\w+ )?(\d+(?:\.\d+)*)\b")
_STEPS = {"next": 1, "previous": -1, "last": -1}
_NAMING_NOTHING = ABOUT_TALK | frozenset(
    keywords(
        "chapter please topic lesson everything entire far covered learned learnt read done told "
        "test quiz exam deck cards flashcards notes policy handbook manual guide file bullets "
        "material document book page instead first now today key main ahead forward straight"
    )
)


def destination(text: str, contents: Contents, here: Block | None) -> Part | None:
    """Find the part that a message such as "go back to chapter 1" asks to move to."""
    place = place_asked_for(text)
    return part_named(f"to {place}", contents, here) if place else None


def place_asked_for(text: str) -> str:
    """Give the words that say where a message asks to move to. Empty if it does not."""
    going = next(filter(None, map(_GOING.match, [text, *clauses_of(text)])), None)
    return going[1] if going else ""


def subject_asked_for(text: str) -> set[str]:
    """Give the stems of what a message asks to move to: "fee" in "jump to the bit about fees"."""
    return set(object_words(f"to {place_asked_for(text)}"))


def facts_on(subject: set[str], facts: Iterable[Fact]) -> Iterator[Fact]:
    """Go through the facts that have every stem of a subject."""
    return (fact for fact in facts if subject <= set(keywords(fact.text)))


def part_mentioned(text: str, contents: Contents) -> Part | None:
    """Find the part that a longer remark is about: "I did clotting last year, skip that"."""
    said = set(keywords(text)) - _NAMING_NOTHING
    for parts in (contents.chapters, contents.sections):
        fitting = [part for part in parts if said.intersection(keywords(part.title))]
        if len(fitting) == 1 and len(parts) > 1:
            return fitting[0]
    return None


def part_named(text: str, contents: Contents, here: Block | None) -> Part | None:
    """Find a part by its number, its place beside the block that is `here`, or its title."""
    said = " ".join(words(text))
    if numbered := _NUMBERED.search(said):
        unit = numbered[1] or numbered[4] or "section"
        return _by_number(unit, numbered[2] or numbered[3] or numbered[6], contents)
    relative = _RELATIVE.search(said)
    if relative and relative[1] == "this" and here:
        return _beside(here, 0, relative[2], contents)
    if named := object_words(text):
        parts = [*contents.chapters, *contents.sections]
        fitting = [part for part in parts if _has_words(part.title, named)]
        return min(fitting, key=lambda part: len(keywords(part.title)), default=None)
    if relative is None or here is None:
        return None
    return _beside(here, _STEPS.get(relative[1], 0), relative[2], contents)


def is_numbered(text: str) -> bool:
    """Tell whether a text names a part by a number, whether or not there is such a part."""
    return _NUMBERED.search(" ".join(words(text))) is not None


def object_words(text: str) -> list[str]:
    """List the stems that say what a command is about: "memory" in "test me on memory"."""
    found = _OBJECT.search(text)
    stems = keywords(found[1]) if found else []
    return [stem for stem in stems if stem not in _NAMING_NOTHING and not stem[0].isdecimal()]


def _by_number(unit: str, number: str, contents: Contents) -> Part | None:
    """A number in a title comes first, but "part 7" counts sections, as the lesson does."""
    is_chapter = unit == "chapter" and number.isdecimal()
    parts = contents.chapters if is_chapter else contents.sections
    has_numbers = unit != "part" and any(_TITLE_NUMBER.match(part.title) for part in parts)
    if has_numbers or not number.isdecimal():
        return _joined(part for part in parts if _has_number(part.title, number))
    return _at(parts, int(number) - 1)


def _beside(here: Block, step: int, unit: str, contents: Contents) -> Part | None:
    if unit == "chapter":
        parts, present = contents.chapters, contents.chapter_of[here.id]
    else:
        parts, present = contents.sections, contents.section_of[here.id]
    if step == 0:
        return present
    places = [place for place, part in enumerate(parts) if part is present]
    return _at(parts, places[0] + step) if places else None


def _at(parts: Sequence[Part], place: int) -> Part | None:
    return parts[place] if 0 <= place < len(parts) else None


def _joined(parts: Iterable[Part]) -> Part | None:
    """Section 4.1 goes on through 4.1.1 and 4.1.2."""
    found = list(parts)
    blocks = tuple(block for part in found for block in part.blocks)
    return Part(found[0].title, blocks) if found else None


def _has_number(title: str, number: str) -> bool:
    own = _TITLE_NUMBER.findall(title)
    return any(f"{label}.".startswith(f"{number}.") for label in own[: 1 + ("." in number)])


def _has_words(title: str, named: Sequence[str]) -> bool:
    known = keywords(title)
    return all(any(is_same_word(word, other) for other in known) for word in named)
