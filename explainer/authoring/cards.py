"""Flashcards: each is a fact together with the question that tests it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from howcome.explainer.authoring import cloze
from howcome.explainer.authoring.names import plain
from howcome.explainer.authoring.outline import Entry, Place
from howcome.explainer.authoring.passages import Table
from howcome.explainer.language.document_phrases import say
from howcome.explainer.language.grammar import fixed
from howcome.explainer.language.sentences import is_finished, sentences
from howcome.explainer.language.words import keywords

# The headings of a card's two sides, the surest first.
_FRONTS = ("question", "prompt", "front", "term", "word", "q")
_BACKS = ("answer", "correct answer", "correct", "back", "definition", "meaning", "translation")
_OPTION = re.compile(r"(?:option|choice) ?([a-j]|\d)|([a-j])")
_WITH_OTHER_NAME = re.compile(r"([^()]+) \((?:also,? |or )?([^()]+)\)")


@dataclass(frozen=True)
class Sides:
    """The columns of a deck. `options` are those of a multiple-choice question."""

    front: int = 0
    back: int = 1
    kind: str = "front"
    options: tuple[int, ...] = ()

    @property
    def columns(self) -> tuple[int, ...]:
        return (self.front, self.back, *self.options)

    def card(self, row: Sequence[str], place: Place) -> Entry | None:
        """None for a row that lacks a side."""
        front, back, *options = (row[at].strip() if at < len(row) else "" for at in self.columns)
        label = plain(back).strip("()")
        if back not in options and len(label) == 1:  # the right option, by its letter or number
            at = int(label) - 1 if label.isdecimal() else ascii_lowercase.find(label)
            back = options[at] if 0 <= at < len(options) else back
        if fact := card(front, back, place, self.kind):
            wrong = (option for option in options if plain(option) != plain(back))
            fact.children[0].children += (Entry("wrong", option, place) for option in wrong)
        return fact


def sides_in(header: Sequence[str]) -> Sides | None:
    """The sides, if the header is that of a deck."""
    labels = [plain(re.sub("[_-]", " ", label[:40])).removesuffix("s") for label in header]
    front = next((label for label in _FRONTS if label in labels), None)
    backs = ("a", *_BACKS) if front == "q" and "b" not in labels else _BACKS
    back = next((label for label in backs if label in labels), None)
    if not (front and back):
        return None
    options = tuple(at for at, label in enumerate(labels) if _OPTION.fullmatch(label))
    kind = {"term": "term", "word": "term", "front": "front"}.get(front, "question")
    return Sides(labels.index(front), labels.index(back), kind, options * (len(options) > 1))


def card(front: str, back: str, place: Place, kind: str = "front") -> Entry | None:
    """The fact, whose first child is its question. The front is a `kind` of thing to ask by."""
    if has_cloze(front):
        return _cloze(front, back, place)
    if not (front and back):
        return None
    is_prompt = front.endswith(("?", ":")) or "___" in front
    is_prompt |= is_finished(front) and len(front.split()) > 2
    if "\n" in front + back:
        text = f"{front}{'' if is_prompt else ':'}\n{back}"
    elif is_prompt:
        text = f"{front} {back}"
    else:
        text = fixed("term_defined", term=front, definition=back)
    fact = Entry("fact", text, place)
    prompt = front if is_prompt or kind == "question" else fixed(f"card_{kind}", front=front)
    fact.add("question", prompt).add("answer", back)
    if is_prompt and front.endswith(("?", ".")) and "___" not in front:
        fact.add("asked_as", front)
    if kind == "term" and not is_prompt:
        fact.children += (Entry("defines", term, place) for term in terms_in(front))
    return fact


def terms_in(headword: str) -> list[str]:
    """Return a term and its other name, as in "endoplasmic reticulum (ER)"."""
    found = _WITH_OTHER_NAME.fullmatch(headword)
    return list(found.groups()) if found else [headword]


def term_question(headword: str, definition: str, place: Place) -> Entry:
    """Ask for the term, which can be graded surely, unless its definition gives it away."""
    term, *other_names = terms_in(headword)
    gist = "".join(sentences(definition.partition("\n")[0])[:1]) or definition
    if set(keywords(term)) <= set(keywords(gist)):
        question = Entry("question", fixed("card_term", front=term), place)
        question.add("answer", gist)
        return question
    question = Entry("question", say("term_for", definition=gist), place)
    question.add("answer", term)
    question.children += (Entry("also_right", name, place) for name in other_names)
    return question


def has_cloze(text: str) -> bool:
    """Such a card needs no back."""
    return "{{c" in text and any(cloze.deletions(cloze.parse(text)))


def cards_in(table: Table, sides: Sides) -> Iterator[Entry]:
    """Of a table in a document. Nothing is lost: other columns are details of the card."""
    header, *rows = table.rows
    for line, row in enumerate(rows, start=table.line + 2):
        text = ": ".join(filter(None, (row[at] for at in sides.columns)))
        fact = sides.card(row, Place(line)) or Entry("fact", text, Place(line))
        for at, (label, cell) in enumerate(zip(header, row, strict=True)):
            if cell and at not in sides.columns:
                fact.add("detail", f"{label}: {cell}".removeprefix(": "))
        fact.children += (picture for picture in table.pictures if picture.place.line == line)
        yield fact


def _cloze(text: str, extra: str, place: Place) -> Entry:
    """Make one question of the deletions that have the same number."""
    parts = cloze.parse(text)
    fact = Entry("fact", cloze.shown(parts), place)
    for number in dict.fromkeys(card for gap in cloze.deletions(parts) for card in gap.cards):
        question = fact.add("question", fixed("gap", text=cloze.shown(parts, number)))
        question.add("answer", ", ".join(dict.fromkeys(cloze.answers(parts, number))))
    fact.add("detail", extra)
    return fact
