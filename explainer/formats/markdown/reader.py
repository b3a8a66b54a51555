"""Reads Markdown, whether an author wrote it or a converter did."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from functools import partial

from howcome.explainer.authoring.outline import Entry, Place, UnreadableError
from howcome.explainer.authoring.passages import Directive, Heading, List, Passage, word_count
from howcome.explainer.formats.coverage.doubts import set_doubtful_aside
from howcome.explainer.formats.coverage.ledger import Ledger, Rule
from howcome.explainer.formats.coverage.mangled import set_mangled_aside
from howcome.explainer.formats.markdown import images, labels, obsidian
from howcome.explainer.formats.markdown.dialects import Dialect, dialect_of
from howcome.explainer.formats.markdown.directives import UNTAUGHT
from howcome.explainer.formats.markdown.document import Document
from howcome.explainer.formats.markdown.layout import TITLE_WORDS, Layout
from howcome.explainer.formats.markdown.quizzes.options import remarks_on_wrong_options
from howcome.explainer.formats.markdown.sections import Sections
from howcome.explainer.formats.markdown.shown import shown_lines
from howcome.explainer.formats.markdown.syntax import block_parser, plain_parser
from howcome.explainer.formats.markdown.templates import without_templates
from howcome.explainer.formats.markdown.typesetting import note_typesetting
from howcome.explainer.formats.source import Source, limit_facts

_BULLET = re.compile(r"^(?:[-*+]|\d+[.)]) |\n\n[^\s#]", re.MULTILINE)
_PAGE = re.compile(r"<!-- *((?:page|slide|cell) \S+) *-->")


def read(source: Source) -> Entry:
    """Read a Markdown file in the dialect that it is written in."""
    text = source.text()
    if source.folder and obsidian.is_template(source.path.relative_to(source.root), text):
        raise UnreadableError("this is a template")
    if labels.is_unpublished(text):
        if source.folder:
            raise UnreadableError("its front matter marks it as unpublished")
        source.findings.warn(Place(1), "its front matter marks it as unpublished")
    for number, line in shown_lines(text):
        source.ledger.show(Place(number), line)
    outline, body = labels.front_matter(text)
    front_lines = len(body) - len(body.lstrip("\n")) + 1 if body != text else 0
    source.ledger.leave_out(Rule.FRONT_MATTER, "\n".join(text.split("\n")[:front_lines]))
    dialect = dialect_of(source, has_front_matter=body != text)
    return _read(source, outline, body, {}, dialect)


def read_plain(source: Source) -> Entry:
    """Read plain text, whose lists and titles are as they look, and in which nothing is hidden."""
    text = source.text()
    for number, line in shown_lines(text):
        source.ledger.show(Place(number), line)
    layout = Layout.of(text)
    return _read(source, Entry("topic", ""), layout.text, {}, Dialect(is_plain=True), layout)


def read_converted(source: Source, text: str, pictures: Mapping[str, bytes]) -> Entry:
    """The outline of a document that has become Markdown, with its `pictures` by name."""
    outline = _read(source, *labels.front_matter(text), pictures, dialect=None)
    set_doubtful_aside(outline, text, source.findings)
    for block in outline.all("block"):
        for entry in (block, *block.children):
            entry.place = Place()  # nobody has seen the lines of this Markdown
    set_mangled_aside(outline, source.findings)
    return outline


def _read(
    source: Source,
    outline: Entry,
    text: str,
    pictures: Mapping[str, bytes],
    dialect: Dialect | None,
    layout: Layout | None = None,
) -> Entry:
    """Fill the outline. A text has a `dialect` unless a converter wrote it."""
    limit_facts(len(_BULLET.findall(text)))
    is_authored = dialect is not None
    numbered = enumerate(text.split("\n"), start=1)
    pages = [(number, page) for number, line in numbered for page in _PAGE.findall(line)]

    def cite(title: str, line: int) -> str:
        place = bisect_right(pages, line, key=lambda page: page[0])
        title = title or outline.text or source.title
        return f"{title}, {pages[place - 1][1]}" if place else title

    picture = partial(images.picture, source, pictures)
    document = Document(
        picture, dialect or Dialect(), source.ledger, layout.breaks if layout else ()
    )
    if layout:
        parser = plain_parser(layout.listings, indented_code=layout.is_wrapped)
    else:
        parser = block_parser(indented_code=not (dialect and dialect.is_mdx))
        if dialect:
            text = without_templates(text, dialect, source.ledger, source.findings)
    passages = document.parse(text, parser)
    _note_untaught(passages, source.ledger)
    if document.to_dos:
        advice = "to have a checklist taught, put it under a heading or a line that ends in ':'"
        source.findings.warn(Place(document.to_dos[0]), f"to-do items are left out; {advice}")
    keeps_number = is_authored or source.folder is not None  # where it is a block's title
    sections = Sections(outline, cite, source, is_authored=is_authored)
    sections.add(passages, keeps_number=keeps_number)
    note_typesetting(outline, passages, document.emphasised)
    return outline


def _note_untaught(passages: Iterable[Passage], ledger: Ledger) -> None:
    """Note the boxes that are not taught, and the titles that may have nothing to lead."""
    for passage in passages:
        match passage:
            case Heading(text=title) if word_count(title) <= TITLE_WORDS:
                ledger.leave_out(Rule.HEADINGS, title)
            case Directive(name=name) if name in UNTAUGHT:
                ledger.leave_out(Rule.ABOUT_THE_LESSON, f"{passage.title}\n{passage.text}")
            case Directive():
                ledger.leave_out(Rule.HEADINGS, passage.title)
                _note_untaught(passage.passages, ledger)
            case List():
                for remark in remarks_on_wrong_options(passage):
                    ledger.leave_out(Rule.WRONG_OPTIONS, remark)
                _note_untaught((it for item in passage.items for it in item.passages), ledger)
