"""A message's Markdown as runs of text, which a platform shows without reading any markup."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from markdown_it.tree import SyntaxTreeNode
from rich.cells import cell_len, set_cell_size

from howcome.bot.channels.formatting.dollars import DISPLAY, INLINE
from howcome.bot.channels.formatting.markdown import SOURCE, message_parser
from howcome.bot.channels.formatting.unicode_math import to_unicode

MAX_TABLE_WIDTH = 56
MAX_URL = 500
BULLET = "• "
INDENT = "    "

_MARKDOWN = message_parser()
# No other scheme becomes a link, since tg:// can mention a person.
_LINKABLE = re.compile(r"https?://[\w-]+(\.[\w-]+)+(:\d+)?([/?#]\S*)?", re.ASCII)
_BARE_URL = re.compile(r"""(https?://(?:[^\s<>()]|\([^\s<>()]*\))+(?<![.,;:!?'"]))""")


@dataclass(frozen=True)
class Span:
    text: str
    kind: Literal["text", "bold", "link", "code", "block", "formula", "source"] = "text"
    url: str = ""


@dataclass(frozen=True)
class Line:
    """A line of prose, or one whole block. In a list, `lead` is its marker or its indentation."""

    spans: Sequence[Span] = ()
    lead: str = ""

    @property
    def is_block(self) -> bool:
        return any(span.kind == "block" for span in self.spans)


_BREAK = Span("\n")


def spans_of(markdown: str) -> list[Span]:
    """Flatten a message into one run of styled spans."""
    spans: list[Span] = []
    for line in lines_of(markdown, MAX_TABLE_WIDTH):
        if not line.is_block:
            spans += [Span(line.lead)] if line.lead else []
        elif line.lead.strip():  # platforms cannot indent a block
            spans += [Span(line.lead.rstrip()), _BREAK]
        spans += [*line.spans, _BREAK]
    return spans[:-1]


def lines_of(markdown: str, table_width: int) -> list[Line]:
    """Lay a message out as lines of styled spans."""
    lines: list[Line] = []
    for block in SyntaxTreeNode(_MARKDOWN.parse(markdown)).children:
        if block.attrs.get("class") == SOURCE:
            lines.append(_source(block))
        else:
            gap = [Line()] if lines and not _has_lead_in(block) else []
            lines += [*gap, *_block(block, "", table_width)]
    return lines


def inline_spans(markdown: str) -> list[Span]:
    """Of a text in which no list, table or code block can start."""
    return list(_inline(SyntaxTreeNode(_MARKDOWN.parseInline(markdown)), in_one_line=True))


def plain(spans: Iterable[Span]) -> str:
    """Join spans into text without their styles."""
    return "".join(span.text for span in spans)


def _has_lead_in(block: SyntaxTreeNode) -> bool:
    before = block.previous_sibling
    return block.type.endswith("_list") and before is not None and before.type == "paragraph"


def _source(node: SyntaxTreeNode) -> Line:
    spans = _one_line(node)
    return Line([replace(span, kind="source") if span.kind == "text" else span for span in spans])


def _block(node: SyntaxTreeNode, indent: str, table_width: int) -> Iterator[Line]:
    if node.type.endswith("_list"):
        for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
            marker = f"{number}{item.markup} " if node.type == "ordered_list" else BULLET
            yield from _item(item, indent, marker, table_width)
    elif node.type == "fence":
        yield Line([Span(node.content.strip("\n"), "block")], indent)
    elif node.type == "table":
        yield from _table(node, indent, table_width - len(indent))
    else:
        for is_break, group in groupby(_inline(node), lambda span: span is _BREAK):
            if not is_break and plain(spans := list(group)).strip():
                yield Line(_stripped(spans), indent)


def _item(item: SyntaxTreeNode, indent: str, marker: str, table_width: int) -> list[Line]:
    hanging = indent + " " * len(marker)
    lines = [
        line
        for child in item.children
        for line in _block(
            child, indent + INDENT if child.type.endswith("_list") else hanging, table_width
        )
    ]
    if lines and lines[0].lead == hanging:
        return [replace(lines[0], lead=indent + marker), *lines[1:]]
    return [Line(lead=indent + marker), *lines]


def _stripped(spans: list[Span]) -> list[Span]:
    """Without the space that stood after a displayed formula."""
    first, *rest = spans
    return [Span(first.text.lstrip()) if first.kind == "text" else first, *rest]


def _inline(node: SyntaxTreeNode, *, in_one_line: bool = False) -> Iterator[Span]:
    match node.type:
        case "text":
            for number, piece in enumerate(_BARE_URL.split(node.content)):
                yield _link(piece, piece) if number % 2 else Span(piece)
        case "strong":
            for span in (span for child in node.children for span in _one_line(child)):
                yield replace(span, kind="bold") if span.kind == "text" else span
        case "code_inline":
            yield Span(node.content, "code")
        case "softbreak" | "hardbreak":
            yield Span(" ") if in_one_line else _BREAK
        case "link" | "image":
            url = str(node.attrs.get("href", node.attrs.get("src")))
            label = plain(span for child in node.children for span in _one_line(child))
            yield _link(label.strip() or url, url)
        case kind if kind in (INLINE, DISPLAY):
            yield from _formula(node, display=kind == DISPLAY and not in_one_line)
        case _:
            for child in node.children:
                yield from _inline(child, in_one_line=in_one_line)


def _one_line(node: SyntaxTreeNode) -> list[Span]:
    return list(_inline(node, in_one_line=True))


def _formula(node: SyntaxTreeNode, *, display: bool) -> list[Span]:
    text = to_unicode(node.content, display=display)
    source = node.markup + node.content + node.markup
    if display:
        return [_BREAK, Span(text or source, "block"), _BREAK]
    return [Span(text, "formula") if text else Span(" ".join(source.split()), "code")]


def _link(label: str, url: str) -> Span:
    if len(url) <= MAX_URL and _LINKABLE.fullmatch(url):
        return Span(label, "link", url)
    return Span(label if url in (label, "") else f"{label} ({url})")


def _table(node: SyntaxTreeNode, indent: str, width: int) -> list[Line]:
    """In columns if there is room for them and no link would be lost, else a row to a line."""
    rows = [list(map(_one_line, row.children)) for row in node.walk() if row.type == "tr"]
    texts = [list(map(plain, row)) for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*texts, strict=True)]
    texts.insert(1, ["-" * width for width in widths])
    lines = ["  ".join(map(set_cell_size, row, widths)).rstrip() for row in texts]
    has_link = any(span.url for row in rows for cell in row for span in cell)
    if len(rows) > 1 and (has_link or max(map(cell_len, lines)) > width):
        return [Line(_record(texts[0], row), indent + BULLET) for row in rows[1:]]
    return [Line([Span("\n".join(lines), "block")], indent)]


def _record(headings: list[str], cells: list[list[Span]]) -> list[Span]:
    spans: list[Span] = []
    for heading, cell in zip(headings, cells, strict=True):
        if plain(cell):
            spans += [Span("; "), Span(f"{heading}: " if heading else ""), *cell]
    return spans[1:]
