"""Cuts the passages of a section into facts, each of which fits one chat message."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from howcome.explainer.authoring.outline import Entry, Place
from howcome.explainer.authoring.passages import (
    Code,
    Formula,
    Item,
    List,
    Paragraph,
    Passage,
    Table,
    joined,
    marked,
    pictures_in,
    text_of,
    with_ticks_shown,
    word_count,
)
from howcome.explainer.authoring.scopes import add_antecedents, limit_to
from howcome.explainer.language.sentences import is_finished, leads_in, leans_back, sentences

# All sizes are in words, but for those of code.
SHORT_PARAGRAPH = 35  # stays whole
USUAL_FACT = 25  # sentences that could stand alone share a fact up to here
FULL_FACT = 60  # a list, a table or a chain of sentences is cut here
LONGEST_FACT = 90  # not even a sentence that leans on another is kept with it beyond this
SHORT_SENTENCE = 5  # says too little to be a fact
SHORT_PHRASE = 6
CODE_LINES = 30
CODE_CHARACTERS = 2_000

_Part = TypeVar("_Part")


def cut(
    passages: Iterable[Passage], heading: str = "", *, keeps_numbers: bool = False
) -> list[Entry]:
    """The facts. With a `heading`, a list of mere phrases that has no lead-in is told under it.

    With `keeps_numbers`, an item that becomes a fact of its own starts with its number.
    Pictures that have no text to go with come back as a fact without text.
    """
    facts = _Facts(heading, keeps_numbers)
    for passage in passages:
        facts.add(passage)
    add_antecedents(facts.entries)
    return facts.entries


def uncut(passages: Sequence[Passage], line: int, notes: Iterable[Entry] = ()) -> Entry:
    """One fact of all the passages."""
    return Entry("fact", text_of(passages), Place(line), [*notes, *pictures_in(passages)])


def split_prose(text: str) -> list[str]:
    """Cut a long paragraph into pieces that can each be a fact."""
    if word_count(text) <= SHORT_PARAGRAPH:
        return [text]
    pieces: list[str] = []
    for line in text.splitlines():
        gap = "\n"
        for thought in _thoughts(line):
            if pieces and _share_a_fact(pieces[-1], thought):
                pieces[-1] += gap + thought
            else:
                pieces.append(thought)
            gap = " "
    return pieces


def _thoughts(line: str) -> list[str]:
    """Each sentence with those that lean on it, and a question with its answer."""
    thoughts: list[list[str]] = []
    for sentence in (part for whole in sentences(line) for part in _clauses(whole)):
        last = thoughts[-1] if thoughts else []
        is_bound = last and (leans_back(sentence) or last[-1].endswith("?"))
        room = LONGEST_FACT if len(last) == 1 else FULL_FACT
        if is_bound and sum(map(word_count, [*last, sentence])) <= room:
            last.append(sentence)
        else:
            thoughts.append([sentence])
    return [" ".join(thought) for thought in thoughts]


def _clauses(sentence: str) -> list[str]:
    """A sentence too long for a message is cut at its semicolons, or failing that anywhere."""
    if word_count(sentence) <= LONGEST_FACT:
        return [sentence]
    parts: list[str] = []
    for clause in re.split("(?<=;) ", sentence):
        is_endless = word_count(clause) > 2 * LONGEST_FACT
        parts += clause.split(" ") if is_endless else [clause]
    return [" ".join(group) for group in _groups(parts, word_count, FULL_FACT)]


def _share_a_fact(first: str, second: str) -> bool:
    sizes = word_count(first), word_count(second)
    return sum(sizes) <= (FULL_FACT if min(sizes) <= SHORT_SENTENCE else USUAL_FACT)


def _groups(
    parts: Iterable[_Part], size_of: Callable[[_Part], int], room: int
) -> Iterator[list[_Part]]:
    """Runs of neighbours that fill the room."""
    group: list[_Part] = []
    filled = 0
    for part in parts:
        size = max(size_of(part), 1)
        if group and filled + size > room:
            yield group
            group, filled = [], 0
        group.append(part)
        filled += size
    if group:
        yield group


def _row_groups(rows: Sequence[Sequence[str]]) -> list[list[Sequence[str]]]:
    """The last row stands alone only if it is too long to share a fact with the one above."""

    def size_of(*rows: Sequence[str]) -> int:
        return sum(word_count(" ".join(row)) for row in rows)

    *groups, last = list(_groups(rows, size_of, FULL_FACT)) or [[]]
    if groups and len(last) == 1:
        if size_of(*groups[-1], *last) <= LONGEST_FACT:
            last = groups.pop() + last
        elif len(groups[-1]) > 1 and size_of(groups[-1][-1], *last) <= LONGEST_FACT:
            last.insert(0, groups[-1].pop())
    return [*groups, last]


class _Facts:
    def __init__(self, heading: str = "", keeps_numbers: bool = False) -> None:
        self.entries: list[Entry] = []
        self._heading = heading
        self._keeps_numbers = keeps_numbers
        self._previous: Passage | None = None
        self._is_authored = False  # whether the last fact has notes, which were written for it

    @property
    def _last(self) -> str:
        return self.entries[-1].text if self.entries else ""

    def add(self, passage: Passage, *, is_nested: bool = False) -> None:
        match passage:
            case Paragraph(text=""):
                self._extend("", passage.line, passage.pictures)
                if passage.pictures and self._last.endswith(":"):
                    self._previous = None  # the picture is what was announced
                return
            case Paragraph():
                self._add_paragraph(passage)
            case List():
                self._add_list(passage, is_nested=is_nested)
            case Table():
                self._add_table(passage)
            case Code():
                self._add_code(passage)
            case _:
                self._extend_or_start(passage.text, passage.line)
        self._previous = passage

    def _start(self, text: str, line: int, children: Iterable[Entry] = ()) -> None:
        if self.entries and not self._last:
            children = [*self.entries.pop().children, *children]
        self.entries.append(Entry("fact", text, Place(line), list(children)))
        self._is_authored = False

    def _extend(self, text: str, line: int, children: Iterable[Entry] = ()) -> None:
        if not self.entries:
            self._start("", line)
        self.entries[-1].text = joined([self._last, text])
        self.entries[-1].children += children

    def _extend_or_start(self, text: str, line: int) -> None:
        """Code and formulas illustrate what was said last, as long as the message holds them."""
        both = joined([self._last, text])
        fits = both.count("\n") <= CODE_LINES and len(both) <= CODE_CHARACTERS
        is_first = isinstance(self._previous, Paragraph) or leads_in(self._last)
        (self._extend if fits or is_first else self._start)(text, line)

    def _add_paragraph(self, paragraph: Paragraph) -> None:
        first, *rest = split_prose(paragraph.text)
        if _is_code_name(self._last) and is_finished(first):
            self.entries[-1].text += f": {first}"
        elif self._continues(first, paragraph.line):
            self._extend(first, paragraph.line)
        else:
            self._start(first, paragraph.line)
        for text in rest:
            self._start(text, paragraph.line)
        self.entries[-1].children += paragraph.pictures

    def _continues(self, text: str, line: int) -> bool:
        """Whether the start of a paragraph belongs to the fact before it."""
        if self._is_authored or not isinstance(self._previous, Paragraph | Code | Formula):
            return False
        size = word_count(self._last) + word_count(text)
        is_interrupted = not isinstance(self._previous, Paragraph) and text[0].islower()
        # After a lead-in, lines that are no sentences are a list without bullets.
        is_listed = ":\n" in self._last and "```" not in self._last
        is_piece = text[0] == "…" or not (is_finished(self._last) or is_finished(text))
        if is_listed and is_piece and not leads_in(text):
            return size <= 2 * LONGEST_FACT
        if is_interrupted or _is_label(self._previous) or self._last.endswith((":", "?")):
            return size <= LONGEST_FACT
        if line == self._previous.line + 1:  # in plain text with a fact to a line
            return False
        return leans_back(text) and not leads_in(text) and size <= FULL_FACT

    def _add_code(self, code: Code) -> None:
        """Long code is cut at blank lines where it has them."""
        stanzas = re.split(r"(?<=\n\n)(?=.)", code.content)
        parts = [part for stanza in stanzas for part in _code_parts(stanza)]
        for group in _groups(parts, _code_size, CODE_LINES):
            if content := "".join(group).strip("\n"):
                self._extend_or_start(replace(code, content=content).text, code.line)
                self._previous = code

    def _add_table(self, table: Table) -> None:
        """Each part of a long table repeats the header."""
        header, *rows = table.rows
        groups = _row_groups(rows)
        first, *rest = (Table(table.line, [header, *group]).text for group in groups)
        lead_in = self._lead_in(is_led_in=leads_in(self._last))
        (self._extend if leads_in(self._last) else self._start)(first, table.line, table.pictures)
        for text in rest:
            self._start(text, table.line)
            limit_to(self.entries[-1], lead_in)

    def _lead_in(self, *, is_led_in: bool) -> str:
        """Return the sentence or the label, such as "Not OK", that a list or a table follows."""
        last_line = self._last.rpartition("\n")[2].lstrip(" -")
        follows_prose = isinstance(self._previous, Paragraph)
        if follows_prose and last_line and _is_short_phrase(last_line) and not is_led_in:
            return f"{last_line}:"
        return "".join(sentences(last_line)[-1:]) if is_led_in else ""

    def _add_list(self, listing: List, *, is_nested: bool) -> None:
        items = with_ticks_shown(listing.items)
        if any(item.notes for item in items):
            is_led_in = self._last.endswith(":")
            self._add_one_by_one(items, self._lead_in(is_led_in=is_led_in), is_led_in=is_led_in)
            return
        texts = [text_of(item.passages) for item in items]
        are_phrases = 2 * sum(map(_is_phrase, texts)) > len(texts)
        are_short = are_phrases and sum(map(word_count, texts)) <= SHORT_PHRASE * len(texts)
        follows_prose = isinstance(self._previous, Paragraph)
        is_led_in = leads_in(self._last) or (follows_prose and (is_nested or are_short))
        if items[0].marker not in ("-", "0.", "1.") and not self._last.endswith(":"):
            is_led_in = are_short = False  # it goes on with a list that the text has interrupted
        if not is_led_in and are_short and self._heading and len(items) > 1:
            self._start(self._heading.rstrip(":") + ":" * (self._heading[-1] != "?"), listing.line)
            is_led_in = True
        scope = self._lead_in(is_led_in=is_led_in)
        if is_led_in and (are_phrases or word_count(listing.text) <= FULL_FACT):
            self._add_in_groups(items, scope)
        else:
            self._add_one_by_one(items, scope, is_led_in=is_led_in)

    def _add_in_groups(self, items: Sequence[Item], scope: str) -> None:
        """Phrases mean nothing without their lead-in, so each part of a long list repeats it."""
        lead_in = "".join(sentences(self._last.rpartition("\n")[2])[-1:])
        if word_count(lead_in) > USUAL_FACT:
            lead_in = ""
        groups = _groups(items, lambda item: word_count(item.text), FULL_FACT)
        for number, group in enumerate(groups):
            part = List(group[0].line, group)
            if word_count(part.text) > FULL_FACT or len(part.text) > CODE_CHARACTERS:
                self._add_one_by_one(group, scope, is_led_in=number == 0)
                continue
            if number > 0:
                self._start(lead_in, part.line)
            self._extend(part.text, part.line, pictures_in([part]))
            limit_to(self.entries[-1], scope)

    def _add_one_by_one(self, items: Sequence[Item], scope: str, *, is_led_in: bool) -> None:
        for item in items:
            marker = item.marker if self._keeps_numbers else "-"
            room = FULL_FACT if scope else SHORT_PARAGRAPH
            for fact in _facts_of(item, room, self._keeps_numbers):
                if is_led_in or not fact.text:
                    self._extend(marked(marker, fact.text), item.line, fact.children)
                else:
                    text = fact.text if marker == "-" else marked(marker, fact.text)
                    self._start(text, fact.place.line, fact.children)
                    limit_to(self.entries[-1], scope)
                is_led_in, marker = False, "-"
            self._is_authored = bool(item.notes)


def _facts_of(item: Item, room: int, keeps_numbers: bool) -> list[Entry]:
    """An item stays whole if it fits the `room`, or has notes and so is as its author wants it."""
    if item.notes or word_count(item.text) <= room:
        return [uncut(item.passages, item.line, item.notes)]
    facts = _Facts(keeps_numbers=keeps_numbers)
    for passage in item.passages:
        facts.add(passage, is_nested=True)
    add_antecedents(facts.entries)
    return facts.entries


def _is_label(passage: Passage) -> bool:
    """A few words in bold, such as "Note", which belong to what follows."""
    is_bold = isinstance(passage, Paragraph) and re.fullmatch(r"\*\*[^*]+\*\*", passage.written)
    return bool(is_bold) and _is_short_phrase(passage.text)


def _is_code_name(text: str) -> bool:
    """Tell whether a text only names what the next paragraph describes, such as a state."""
    return re.fullmatch(r"`[^`\n]+`(?: \([^()\n]*\))?", text) is not None and "://" not in text


def _is_short_phrase(text: str) -> bool:
    return word_count(text) <= SHORT_PHRASE and not is_finished(text)


def _is_phrase(text: str) -> bool:
    first_line = text.partition("\n")[0]
    return not is_finished(first_line) or first_line[0].islower()


def _code_parts(stanza: str) -> list[str]:
    if _code_size(stanza) <= CODE_LINES:
        return [stanza]
    return re.findall(rf".{{1,{CODE_CHARACTERS}}}\n?|\n", stanza)


def _code_size(code: str) -> int:
    """In lines, of which a very long one counts as several."""
    return max(code.count("\n"), len(code) * CODE_LINES // CODE_CHARACTERS)
