"""Writes an outline as Markdown for an author to edit: each fact is a bullet.

What follows from the text, such as ids and gap questions, is left to follow from it again.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from urllib.parse import quote

from howcome.explainer.authoring.cutting import SHORT_PARAGRAPH, cut
from howcome.explainer.authoring.names import Names
from howcome.explainer.authoring.outline import Entry, Problems
from howcome.explainer.authoring.passages import word_count
from howcome.explainer.formats.markdown.escaping import (
    as_heading,
    as_item,
    bullet,
    escaped,
    parsed,
)
from howcome.explainer.formats.markdown.labels import SETTINGS
from howcome.explainer.key_points.choice import SHORT_DOCUMENT
from howcome.explainer.language.grammar import fixed

_HOW_TO_MARK = """<!--
The lesson teaches the facts that are marked "Key: yes". A fact without a mark is a detail or an
example of a key point near it. "Key: no" is background, which only answers questions.
"Defines" names a term that the key point is asked about. Change any of these as you like.
-->"""


def write(outline: Entry, address_of: Callable[[str], str]) -> str:
    """`address_of` gives the address under which the Markdown finds a picture's file."""
    return "\n\n".join(filter(None, _Writer(outline, address_of).passages())) + "\n"


class _Writer:
    def __init__(self, outline: Entry, address_of: Callable[[str], str]) -> None:
        self._outline = outline
        self._address_of = address_of
        self._page = ""  # that of the last marker

    def passages(self) -> Iterator[str]:
        outline = self._outline
        yield f"# {as_heading(outline.text)}"
        yield _settings(_with_mode(outline))
        if outline.value("key_points") == "marked":
            yield _HOW_TO_MARK
        blocks = [block for block in outline.all("block") if block.all("fact")]
        title = outline.text
        for block in blocks:
            if block.text or block is not blocks[0] or _settings(block):
                title = block.text or (fixed("introduction") if blocks[1:] else outline.text)
                yield f"## {as_heading(title)}"
                yield _settings(block)
            yield self._facts(block.all("fact"), title)
        yield _directive("background", self._facts(outline.all("background"), title))
        checks = self._checks([fact for block in blocks for fact in block.all("fact")])
        yield _directive("checks", "\n".join(map(self._note, checks)))

    def _facts(self, facts: Iterable[Entry], title: str) -> str:
        return "\n".join(line for fact in facts for line in self._fact(fact, title))

    def _fact(self, fact: Entry, title: str) -> Iterator[str]:
        """Its source is written only where the heading and the last marker do not give it."""
        source = fact.value("source")
        page = re.fullmatch(rf"{re.escape(title)}, ((?:page|slide|cell) \S+)", source)
        if page and page[1] != self._page:
            self._page = page[1]
            yield f"<!-- {self._page} -->"
        if fact.comment:
            yield _comment(fact)
        content = as_item(fact.text)
        notes = [child for child in fact.children if child.key not in ("source", "exercise")]
        if all(map(_is_image, fact.all("picture"))):
            images = [self._image(picture) for picture in fact.all("picture")]
            content = "\n\n".join([content, *images])
            notes = [note for note in notes if note.key != "picture"]
        implied = f"{title}, {self._page}" if self._page else title
        if source not in ("", implied) or not (notes or _stays_whole(fact.text, content)):
            notes.append(Entry("source", source or implied))
        yield self._with_notes(content, notes)

    def _checks(self, facts: list[Entry]) -> list[Entry]:
        """The exercises stand at the end, in the order in which they are set."""
        names = Names("fact", facts + self._outline.all("background"), Problems())
        exercises = [
            replace(exercise, children=[Entry("tests", names.reference(fact)), *exercise.children])
            for fact in facts
            for exercise in fact.all("exercise")
        ]
        exercises += self._outline.all("exercise")
        return self._outline.all("question") + sorted(
            exercises, key=lambda exercise: exercise.place.line
        )

    def _note(self, note: Entry) -> str:
        text = self._address_of(note.text) if note.key == "picture" else note.text
        content = as_item(text, _label(note))
        if note.comment:
            first, newline, rest = content.partition("\n")
            content = f"{first} {_comment(note)}{newline}{rest}"
        return self._with_notes(content, note.children)

    def _with_notes(self, content: str, notes: Iterable[Entry]) -> str:
        below = "\n".join(map(self._note, notes))
        # Another sign keeps the notes apart from a list that ends the text.
        if below and "\n" in content:
            below = "\n" + re.sub(r"(?m)^- ", "* ", below)
        return bullet(f"{content}\n{below}" if below else content)

    def _image(self, picture: Entry) -> str:
        return f"![{escaped(picture.value('drawing'))}]({quote(self._address_of(picture.text))})"


def _label(entry: Entry) -> str:
    return entry.key.replace("_", " ").capitalize()


def _with_mode(outline: Entry) -> Entry:
    """Long facts would be taken for prose, of which only some facts are key points."""
    facts = (fact for block in outline.all("block") for fact in block.all("fact"))
    is_short = sum(len(fact.text.split()) for fact in facts) <= SHORT_DOCUMENT
    if is_short or outline.first("key_points"):
        return outline
    return replace(outline, children=[*outline.children, Entry("key_points", "all")])


def _settings(owner: Entry) -> str:
    settings = (entry for entry in owner.children if entry.key in SETTINGS)
    return "\n".join(f"{_label(entry)}: {' '.join(entry.text.split())}" for entry in settings)


def _directive(name: str, content: str) -> str:
    return f"::: {name}\n\n{content}\n\n:::" if content else ""


def _is_image(picture: Entry) -> bool:
    """Whether its description can be an image's: one line, and no number that reads as a size."""
    description = picture.value("drawing")
    return description == " ".join(description.split()) and not re.search(r"\d$", description)


def _stays_whole(text: str, content: str) -> bool:
    """A bullet without notes may be cut into several facts."""
    if word_count(text) <= SHORT_PARAGRAPH:
        return True
    return [fact.text for fact in cut(parsed(bullet(content)))] == [text]


def _comment(entry: Entry) -> str:
    return f"<!-- {entry.comment.replace('-->', '-- >')} -->"
