"""Markdown: `#` is the title, other headings are blocks, bullets and paragraphs are facts."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import PurePath
from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode
from yaml import MappingNode

from howcome.explainer.authoring.outline import (
    KEYS,
    Entry,
    Findings,
    Place,
    UnreadableError,
    key_named,
)
from howcome.explainer.authoring.pictures import picture_problem, unpack_picture
from howcome.explainer.formats import yaml_notes
from howcome.explainer.formats.markdown_text import LISTS, Document, is_remote, line_of
from howcome.explainer.formats.source import Source, limit_facts
from howcome.explainer.language.grammar import fixed

SHORT_ITEM_WORDS = 4

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(?=[\w\"'-]+:).*?\n(---|\.\.\.)[ \t]*$", re.S | re.M)
_FACT_START = re.compile(r"^(?:[-*+]|\d+[.)]) |\n\n[^\s#]", re.MULTILINE)
_HTML_HEADING = re.compile(r"\s*<(h[1-6])\b.*</\1>\s*", re.DOTALL)
_LABELLED = re.compile(r"([A-Za-z][A-Za-z _]{1,20}):\s+(.+)", re.DOTALL)
_LIKE = re.compile(r"Like ([^:\n]{1,60}):\s+(.+)", re.DOTALL | re.IGNORECASE)
_PAGE = re.compile(r"<!-- *((?:page|slide|cell) \S+) *-->\s*")
_SETTINGS = ("id", "after", "summary", "order", "alias", "gap_questions")


def read(source: Source) -> Entry:
    return read_converted(source, source.text(), {})


def read_converted(source: Source, text: str, pictures: Mapping[str, bytes]) -> Entry:
    """The outline of a document that has become Markdown, with its `pictures` by name."""
    limit_facts(len(_FACT_START.findall(text)))
    outline = Entry("topic", "")
    if front := _FRONT_MATTER.match(text):
        outline = _front_matter(text[: front.start(1)])
        text = "\n" * front[0].count("\n") + text[front.end() :]
    notes = _Notes(source, Document(text), outline, pictures)
    for node in notes.document.nodes:
        notes.add(node)
    return outline


def _front_matter(text: str) -> Entry:
    """Most of it is meant for other tools, so what a topic cannot use passes without a word."""
    with suppress(UnreadableError):
        if isinstance(node := yaml_notes.compose(text), MappingNode):
            entry = yaml_notes.entry_of("topic", node, Findings())
            entry.children = [child for child in entry.children if _is_setting(child)]
            return entry
    return Entry("topic", "")


def _is_setting(entry: Entry) -> bool:
    """Site generators use `order` for a page's number."""
    return entry.key in _SETTINGS and not entry.text.isdecimal()


class _Notes:
    """Follows the document from top to bottom."""

    def __init__(
        self, source: Source, document: Document, outline: Entry, pictures: Mapping[str, bytes]
    ) -> None:
        self.document = document
        self._pictures = pictures
        self._page = ""
        self._source = source
        self._outline = outline
        self._headed = False
        self._section = ""
        self._block: Entry | None = None
        self._fact: Entry | None = None
        self._loose_images: list[Entry] = []

    def add(self, node: SyntaxTreeNode) -> None:
        if node.type == "heading":
            self._add_heading(node, node.tag)
        elif node.type == "html_block" and (heading := _HTML_HEADING.fullmatch(node.content)):
            self._add_heading(node, heading[1])
        elif node.type == "html_block" and (page := _PAGE.fullmatch(node.content)):
            self._page = page[1]
        elif node.type in LISTS:
            self._add_list(node)
        elif not self.document.is_navigation(node):
            self._add_passage(node)

    def _add_heading(self, node: SyntaxTreeNode, tag: str) -> None:
        title = _without_links(self.document.text(node))
        # Further on in a text, a first `#` is a section like any other.
        facts_above = len(self._block.children) if self._block else 0
        if tag == "h1" and not self._headed and facts_above <= 1:
            self._outline.text = title or self._outline.text
        else:
            if tag in ("h1", "h2"):
                self._section = title
            elif self._section:
                title = fixed("subsection", section=self._section, title=title)
            self._block = self._outline.add("block", title, Place(line_of(node)))
        self._headed = True
        self._fact = None

    def _add_passage(self, node: SyntaxTreeNode) -> None:
        text = self.document.text(node)
        if node.type == "paragraph" and self._fact is None and self._add_settings(node):
            return
        is_code = node.type in ("fence", "code_block")
        is_image = not re.sub(r"!\[[^\]]*\]\([^)]*\)|\W", "", text)
        if node.type == "html_block" and self._block is None and len(text.split()) < 4:
            return  # a logo, or the name once more
        if self._fact and (is_code or is_image or (node.type != "paragraph" and self._leads_in())):
            self._fact.text = f"{self._fact.text}\n{text}".rstrip()
        elif text and not (is_image and self._block is None):
            self._add_fact(text, node)
        self._add_images(node)

    def _add_list(self, node: SyntaxTreeNode) -> None:
        """A lead-in with a colon stays with its first item, or with all if they are short."""
        items = [item for item in node.children if not self.document.is_navigation(item)]
        led_in = self._fact if self._leads_in() else None
        if led_in and all(map(self._is_short, items)):
            led_in.text += "\n" + self.document.text(node)
            self._add_images(node)
            return
        for item in items:
            text, notes = self._split(item, "fact")
            if led_in:
                led_in.text += f"\n- {text}"
            elif text:
                self._add_fact(text, item)
            led_in = None
            if self._fact:
                self._fact.children += notes
            self._add_images(item)

    def _is_short(self, item: SyntaxTreeNode) -> bool:
        return len(_without_links(self.document.text(item)).split()) <= SHORT_ITEM_WORDS

    def _leads_in(self) -> bool:
        return self._fact is not None and self._fact.text.endswith(":")

    def _add_fact(self, text: str, node: SyntaxTreeNode) -> None:
        place = Place(line_of(node))
        self._block = self._block or self._outline.add("block", "", place)
        self._fact = self._block.add("fact", text, place)
        if self._page:
            self._fact.add("source", ", ".join(filter(None, (self._block.text, self._page))))

    def _add_settings(self, paragraph: SyntaxTreeNode) -> bool:
        """Take lines such as "Order: strict" that stand right under a heading."""
        owner = self._block or self._outline
        lines = paragraph.children[0].content.splitlines()
        settings = [
            _note(line, owner.key, Place(number))
            for number, line in enumerate(lines, start=line_of(paragraph))
        ]
        if not all(setting and setting.key in _SETTINGS for setting in settings):
            return False
        owner.children += filter(None, settings)
        return True

    def _split(self, item: SyntaxTreeNode, kind: str) -> tuple[str, list[Entry]]:
        """An item's own text, and the labelled bullets under it, such as "Example: ..."."""
        parts: list[str] = []
        notes: list[Entry] = []
        for child in item.children:
            if child.type not in LISTS:
                parts.append(self.document.text(child))
                continue
            for bullet in child.children:
                if not self._add_note(bullet, kind, notes):
                    parts.append(self.document.item(bullet))
        return "\n".join(filter(None, parts)), notes

    def _add_note(self, bullet: SyntaxTreeNode, kind: str, notes: list[Entry]) -> bool:
        """A question's answer may stand under it or beside it."""
        text, inner = self._split(bullet, "question")
        place = Place(line_of(bullet))
        questions = [note for note in notes if note.key == "question"]
        if note := _note(text, kind, place):
            note.children += inner
            notes.append(note)
        elif questions and (note := _note(text, "question", place)):
            questions[-1].children.append(note)
        return note is not None

    def _add_images(self, node: SyntaxTreeNode) -> None:
        """An image that cannot be shown is no reason to refuse notes written for another use."""
        place = Place(line_of(node))
        for address, description in self.document.images(node):
            if is_remote(address):
                continue
            file = unquote(address)
            if file in self._pictures:
                file = str(unpack_picture(self._pictures[file], PurePath(file).suffix))
            if problem := picture_problem(file, self._source.path.parent):
                self._source.findings.warn(place, problem)
                continue
            picture = Entry("picture", file, place)
            picture.add("drawing", description)
            self._loose_images.append(picture)
        if self._fact:
            self._fact.children += self._loose_images
            self._loose_images = []


def _note(text: str, kind: str, place: Place) -> Entry | None:
    if kind == "fact" and (like := _LIKE.fullmatch(text)):
        return Entry("comparison", like[2], place, [Entry("familiar", like[1], place)])
    labelled = _LABELLED.fullmatch(text)
    key = key_named(labelled[1]) if labelled else None
    return Entry(key, labelled[2], place) if labelled and key and key in KEYS[kind] else None


def _without_links(text: str) -> str:
    without_images = re.sub(r"!\[[^\]]*\]\([^)]*\)", "", text)
    return re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", without_images).strip()
