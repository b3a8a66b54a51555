"""Reads Markdown, whether an author wrote it or a converter did."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from functools import partial

from howcome.explainer.authoring.outline import Entry, Place, UnreadableError
from howcome.explainer.formats.markdown import images, labels, obsidian
from howcome.explainer.formats.markdown.document import Document
from howcome.explainer.formats.markdown.layout import Layout
from howcome.explainer.formats.markdown.sections import Sections
from howcome.explainer.formats.markdown.syntax import block_parser
from howcome.explainer.formats.markdown.templates import without_templates
from howcome.explainer.formats.markdown.typesetting import note_typesetting
from howcome.explainer.formats.source import Source, limit_facts

_BULLET = re.compile(r"^(?:[-*+]|\d+[.)]) |\n\n[^\s#]", re.MULTILINE)
_PAGE = re.compile(r"<!-- *((?:page|slide|cell) \S+) *-->")


def read(source: Source) -> Entry:
    text = source.text()
    if source.folder and obsidian.is_template(source.path.relative_to(source.root), text):
        raise UnreadableError("this is a template")
    return _read(source, text, {}, is_authored=True)


def read_plain(source: Source) -> Entry:
    """Plain text may hold Markdown too, but its lines and titles are as they look."""
    layout = Layout.of(source.text())
    return _read(source, layout.text, {}, is_authored=True, layout=layout)


def read_converted(source: Source, text: str, pictures: Mapping[str, bytes]) -> Entry:
    """The outline of a document that has become Markdown, with its `pictures` by name."""
    outline = _read(source, text, pictures, is_authored=False)
    for block in outline.all("block"):
        for entry in (block, *block.children):
            entry.place = Place()  # nobody has seen the lines of this Markdown
    return outline


def _read(
    source: Source,
    text: str,
    pictures: Mapping[str, bytes],
    *,
    is_authored: bool,
    layout: Layout | None = None,
) -> Entry:
    limit_facts(len(_BULLET.findall(text)))
    outline, text = labels.front_matter(text)
    numbered = enumerate(text.split("\n"), start=1)
    pages = [(number, page) for number, line in numbered for page in _PAGE.findall(line)]

    def cite(title: str, line: int) -> str:
        place = bisect_right(pages, line, key=lambda page: page[0])
        title = title or outline.text or source.title
        return f"{title}, {pages[place - 1][1]}" if place else title

    document = Document(
        partial(images.picture, source, pictures),
        layout.breaks if layout else (),
        in_vault=is_authored and obsidian.is_vault(source.root),
    )
    indents_code = layout.is_wrapped if layout else source.path.suffix.lower() != ".mdx"
    parser = block_parser(indented_code=indents_code)
    passages = document.parse(without_templates(text) if is_authored else text, parser)
    if document.to_dos:
        advice = "to have a checklist taught, put it under a heading or a line that ends in ':'"
        source.findings.warn(Place(document.to_dos[0]), f"to-do items are left out; {advice}")
    keeps_number = is_authored or source.folder is not None  # where it is a block's title
    sections = Sections(outline, cite, source.findings, is_authored=is_authored)
    sections.add(passages, keeps_number=keeps_number)
    note_typesetting(outline, passages, document.emphasised)
    return outline
