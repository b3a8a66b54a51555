"""Cuts a topic into the passages that are searched: about a sentence each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise, takewhile
from operator import eq

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from howcome.explainer.language.scope import with_scope
from howcome.explainer.language.sentences import is_finished, leads_in, leans_back, sentences
from howcome.explainer.language.words import FUNCTION_WORDS
from howcome.explainer.topic import Fact, Topic

# Up to this length, a fact is quoted whole.
MAX_ANSWER_WORDS = 45
MAX_ANSWER_SENTENCES = 2
MAX_CONTEXT_WORDS = 25
MAX_BOUND_WORDS = 75  # of a sentence together with the one that it leans on
MAX_LABEL_WORDS = 6
MAX_RUN_IN_WORDS = 3

_BLOCKS = MarkdownIt("commonmark").enable("table").disable(["inline", "html_block", "lheading"])
_CODE = re.compile(r"^ *(```|~~~).*?^ *\1", re.MULTILINE | re.DOTALL)
_PART = re.compile(r" \(\d+ of \d+\)$")
_NUMBERING = re.compile(rf"(^|(?<=: ))[\d.]+ (?=[A-Z`])|{_PART.pattern}")
_MARKUP = re.compile(r"^\s*(```|~~~).*$|`|!?\[([^\]]*)\]\([^)]*\)|^\s*[-*] ", re.MULTILINE)


class Kind(Enum):
    STATEMENT = auto()
    EXAMPLE = auto()
    QUESTION = auto()  # one that the author says the fact answers
    MISCONCEPTION = auto()
    HEADING = auto()


@dataclass(frozen=True, slots=True)
class Passage:
    """A plain text to match, and the Markdown to say when it matches a question.

    `before` is the text of the same fact that it may lean on. A pointer, such as a rewording, is
    matched but not said: it leads to its fact.
    """

    fact: Fact
    kind: Kind
    text: str
    answer: str
    heading: str
    before: str = ""
    is_pointer: bool = False

    @property
    def is_true(self) -> bool:
        return self.kind is not Kind.MISCONCEPTION

    @property
    def readable(self) -> str:
        """As a model needs it, to understand it alone."""
        if self.kind is not Kind.STATEMENT:
            return unmarked(self.answer)
        is_brief = len(self.before.split()) <= MAX_CONTEXT_WORDS
        return f"{self.before} {self.text}".strip() if is_brief else self.text

    @property
    def titled(self) -> str:
        pointer = f"{self.text} " if self.kind in (Kind.QUESTION, Kind.EXAMPLE) else ""
        return f"{self.heading}: {pointer}{self.readable}"


def passages_of(topic: Topic) -> list[Passage]:
    """The facts' passages in the topic's order, and then one for each heading."""
    passages: list[Passage] = []
    headings: dict[str, Passage] = {}
    sequels = {
        fact.id: sequel.text
        for fact, sequel in pairwise(topic.facts)
        if _breaks_off(fact.text) and heading_of(fact, topic) == heading_of(sequel, topic)
    }
    for fact in topic.fact_by_id.values():
        block = topic.block_of.get(fact.id)
        heading = heading_of(fact, topic)
        passages += _passages(fact, heading, sequels.get(fact.id, ""))
        if heading and heading not in headings:
            gist = block.summary if block and block.summary else fact.text
            headings[heading] = Passage(fact, Kind.HEADING, heading, gist, heading)
    return [*passages, *headings.values()]


def quotations(passages: Sequence[Passage]) -> list[str]:
    """Their answers. Rows of one table, or items of one list, stand under one header."""
    merged: dict[str, list[str]] = {}
    for passage in passages:
        lines = passage.answer.split("\n")
        owner = passage.heading if lines[0].endswith(":") else passage.fact.id
        known = merged.setdefault(f"{owner} {lines[0]}", [])
        shared = sum(1 for _ in takewhile(bool, map(eq, known, lines)))
        known += lines[shared:]
    return ["\n".join(lines) for lines in merged.values()]


def whole(passage: Passage) -> Passage:
    """Return the passage with all of its fact as the answer."""
    return replace(passage, answer=with_scope(passage.fact))


def heading_of(fact: Fact, topic: Topic) -> str:
    """Without its number."""
    block = topic.block_of.get(fact.id)
    return _NUMBERING.sub("", block.title if block else fact.source)


def source_of(fact: Fact, topic: Topic) -> str:
    """The place to cite: in the document, or else in the topic."""
    block = topic.block_of.get(fact.id)
    return fact.source or (_PART.sub("", block.title) if block else topic.title)


def unmarked(markdown: str) -> str:
    """As the sentence models read best: on one line, without fences, bullets or addresses."""
    return " ".join(_MARKUP.sub(lambda found: found[2] or "", markdown).split())


def length(markdown: str) -> int:
    """In words to read. Code is skimmed, so each of its lines counts as one."""
    return len(_CODE.sub(lambda code: " line" * code[0].count("\n"), markdown).split())


def _breaks_off(text: str) -> bool:
    """Tell whether a paragraph ends on words that only lead up to the next fact."""
    if "\n" in text or not text[-1].isalpha():
        return text.endswith(":")
    return text.rpartition(" ")[2] in FUNCTION_WORDS or len(sentences(text)) > 1


def _passages(fact: Fact, heading: str, sequel: str) -> Iterator[Passage]:
    units, before = _units(fact.text), unmarked(fact.scope)
    is_short = length(fact.text) <= MAX_ANSWER_WORDS and len(units) <= MAX_ANSWER_SENTENCES
    for text, quotation in units:
        answer = _in_scope(fact, fact.text if is_short else quotation)
        if sequel and text == units[-1][0] and length(sequel) <= MAX_BOUND_WORDS:
            answer = f"{answer}\n{sequel}"
        yield Passage(fact, Kind.STATEMENT, text, answer, heading, before)
        before = text
    for text in (*fact.details, *(comparison.text for comparison in fact.comparisons)):
        yield Passage(fact, Kind.STATEMENT, unmarked(text), text, heading)
    pointers = {
        Kind.STATEMENT: fact.rewordings,
        Kind.EXAMPLE: fact.examples,
        Kind.QUESTION: fact.asked_as,
        Kind.MISCONCEPTION: fact.misconceptions,
    }
    for kind, texts in pointers.items():
        for text in texts:
            yield Passage(fact, kind, unmarked(text), with_scope(fact), heading, is_pointer=True)


def _in_scope(fact: Fact, quotation: str) -> str:
    """A lead-in or a label limits all of a fact, but only its start points back at a sentence."""
    label, newline, _ = fact.text.partition("\n")
    is_label = newline and len(label.split()) <= MAX_LABEL_WORDS and not is_finished(label)
    if is_label and label[0].isalpha() and not quotation.startswith(label):
        quotation = f"{label}\n{quotation}"
    is_antecedent = leans_back(fact.text) and ":" not in fact.scope
    if is_antecedent and not fact.text.startswith(quotation.partition("\n")[0]):
        return quotation
    return with_scope(fact, quotation)


def _units(markdown: str) -> list[tuple[str, str]]:
    """Each sentence, item or row: its plain text, and the Markdown that quotes it."""
    if "\n" not in markdown:
        return _sentences(markdown)
    lines = markdown.splitlines()

    def source(node: SyntaxTreeNode) -> str:
        return "\n".join(lines[slice(*node.map or (0, 0))]).rstrip()

    units: list[tuple[str, str]] = []
    for node in SyntaxTreeNode(_BLOCKS.parse(markdown)).children:
        lead_in = units[-1][1] + "\n" if units and leads_in(units[-1][1]) else ""
        if node.type == "paragraph":
            following = _sentences(source(node))
            if units and source(node)[0].islower():  # the sentence goes on after some code
                units[-1] = _joined(units[-1], following.pop(0)[1])
            units += following
        elif node.type == "table":
            header = "\n".join(source(node).splitlines()[:2])
            units += [(text, f"{lead_in}{header}\n{source(row)}") for text, row in _rows(node)]
        elif node.type.endswith("_list"):
            if lead_in:
                units[-1] = _joined(units[-1], source(node))
            units += [(unmarked(source(item)), lead_in + source(item)) for item in node.children]
        elif units:  # code belongs to the sentence before it
            is_optional = not lead_in and (is_finished(units[-1][1]) or "\n" in units[-1][1])
            text, quotation = _joined(units[-1], source(node), is_optional=is_optional)
            # A second block is what the first one prints, and matches by chance.
            is_output = node.previous_sibling and node.previous_sibling.type == node.type
            units[-1] = units[-1][0] if is_output else text, quotation
        else:
            units.append((unmarked(source(node)), source(node)))
    return units or [(unmarked(markdown), markdown)]


def _sentences(prose: str) -> list[tuple[str, str]]:
    """One that leans on the sentence before it is quoted with that one."""
    units = []
    for before, sentence in pairwise(["", *_with_run_in_headings(sentences(prose))]):
        both = f"{before} {sentence}".lstrip()
        is_bound = leans_back(sentence) and length(both) <= MAX_BOUND_WORDS
        units.append((unmarked(sentence), both if is_bound else sentence))
    return units


def _with_run_in_headings(parts: Sequence[str]) -> list[str]:
    """A few words that open a paragraph, such as "Stage 1: Initiation.", say nothing alone."""
    if len(parts) > 1 and len(parts[0].split()) <= MAX_RUN_IN_WORDS:
        return [f"{parts[0]} {parts[1]}", *parts[2:]]
    return list(parts)


def _joined(unit: tuple[str, str], block: str, *, is_optional: bool = False) -> tuple[str, str]:
    text, quotation = unit
    longer = f"{quotation}\n{block}"
    is_left_out = is_optional and length(longer) > MAX_ANSWER_WORDS
    return f"{text} {unmarked(block)}", quotation if is_left_out else longer


def _rows(table: SyntaxTreeNode) -> Iterator[tuple[str, SyntaxTreeNode]]:
    """A row reads as a sentence once each cell has its column's name."""
    header, *rows = (row for part in table.children for row in part.children)
    names = [cell.children[0].content for cell in header.children]
    for row in rows:
        cells = zip(names, (cell.children[0].content for cell in row.children), strict=True)
        yield unmarked("; ".join(f"{name}: {cell}" for name, cell in cells if cell)), row
