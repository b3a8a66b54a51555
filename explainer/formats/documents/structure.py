"""What all formats need once they are blocks: a title, heading levels, captions, no contents."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile, groupby, takewhile

from howcome.explainer.authoring.outline import UnreadableError
from howcome.explainer.formats.documents.blocks import (
    BULLET,
    Block,
    Code,
    Heading,
    Kind,
    Paragraph,
    Span,
    Table,
    plain,
)

MAX_PAGES = 2_000  # or slides
LARGER = 1.12  # times the size of the body text, from which text stands out
MAX_HEADING_WORDS = 20

CAPTION = re.compile(r"(fig(ure|\.)|table|abb(ildung|\.)|listing) ?[A-Z]?[\d.-]*\d[.:]", re.I)
MARKER = re.compile(r"[•◦▪▫■□●○‣⁃∙·▶►▸▹▷➢➤❖◆◇✓✔*–—-]|\(?(\d{1,2})[.)]")  # noqa: RUF001
_TYPED_MARKER = re.compile(rf"\s*(?:{MARKER.pattern})\s+(?=\S|$)")
_CONTENTS = re.compile(r"(table of )?contents|(\w+ ){0,4}index|list of (figures|tables)", re.I)


@dataclass(frozen=True, order=True)
class Look:
    """How a paragraph is set. What sorts higher is more prominent."""

    size: float
    is_bold: bool


def limit_pages(count: int, unit: str) -> None:
    if count > MAX_PAGES:
        raise UnreadableError(
            f"there are more than {MAX_PAGES:,} {unit}, the limit; split the file"
        )


def looks_like_heading(text: str, look: Look, body: Look) -> bool:
    words = len(text.split())
    if words > MAX_HEADING_WORDS or not re.search(r"[^\W\d]{2}", text) or CAPTION.match(text):
        return False
    if look.size >= LARGER * body.size:
        return words < MAX_HEADING_WORDS / 2 or not text.endswith((".", ","))
    is_bolder = look.is_bold and not body.is_bold and look.size >= body.size / LARGER
    return is_bolder and not text.endswith((".", ",", ";", "!"))


def section_depth(heading: str) -> int:
    """2 for a heading that starts with "4.1". One without a number counts as 1."""
    number = re.match(r"(\d+|[A-Z])(\.\d+)+", heading)
    return number[0].count(".") + 1 if number else 1


def marker_of(sign: re.Match[str]) -> str:
    return f"{sign[1]}." if sign[1] else BULLET


def with_typed_marker(paragraph: Paragraph) -> Paragraph:
    """A paragraph that starts with a typed bullet or number is an item of a list."""
    start = "".join(span.text for span in takewhile(_is_text, paragraph.spans))
    if paragraph.marker or not (sign := _TYPED_MARKER.match(start)):
        return paragraph
    spans = [Span(start[sign.end() :]), *dropwhile(_is_text, paragraph.spans)]
    return replace(paragraph, spans=spans, depth=max(1, paragraph.depth), marker=marker_of(sign))


def _is_text(span: Span) -> bool:
    return span.kind == Kind.TEXT and not span.target


def with_listings(blocks: Iterable[Block]) -> list[Block]:
    """Where a listing is typed as a paragraph to each line, the lines are joined."""
    joined: list[Block] = []
    for is_code, run in groupby(blocks, key=lambda block: isinstance(block, Code)):
        if is_code:
            lines = [block for block in run if isinstance(block, Code)]
            joined.append(replace(lines[0], text="\n".join(line.text for line in lines)))
        else:
            joined += run
    return joined


def arranged(blocks: Sequence[Block], title: str = "") -> list[Block]:
    """The `title` serves where the text itself has none."""
    blocks = [block for block in blocks if not isinstance(block, Heading) or plain(block.spans)]
    blocks = _captioned(list(_with_footnotes_between(blocks)))
    sections = [section for section in _sections(blocks) if not _is_contents(section)]
    return _with_levels([block for section in sections for block in section], title)


def _with_footnotes_between(blocks: Iterable[Block]) -> Iterator[Block]:
    """A footnote waits for the next paragraph, so that it parts no list from its lead-in."""
    waiting: list[Block] = []
    for block in blocks:
        if isinstance(block, Paragraph) and block.is_footnote:
            waiting.append(block)
            continue
        is_paragraph = isinstance(block, Paragraph) and not block.depth and not block.is_caption
        if isinstance(block, Heading) or (is_paragraph and _last_line(block)[:1].isupper()):
            yield from waiting
            waiting = []
        yield block
    yield from waiting


def _sections(blocks: Sequence[Block]) -> Iterator[list[Block]]:
    """A heading said again, as on a slide that goes on, starts no new section."""
    section: list[Block] = []
    last = None
    for block in blocks:
        if isinstance(block, Heading):
            if (plain(block.spans), block.level) == last:
                continue
            yield section
            section, last = [], (plain(block.spans), block.level)
        section.append(block)
    yield section


def _is_contents(section: Sequence[Block]) -> bool:
    """A table of contents or an index. A section that is only so named has sentences."""
    if not (section and isinstance(heading := section[0], Heading)):
        return False
    if not _CONTENTS.fullmatch(plain(heading.spans)):
        return False
    entries = [entry for block in section[1:] if (entry := _last_line(block))]
    return 2 * sum(entry[-1:].isdigit() for entry in entries) >= len(entries)


def _last_line(block: Block) -> str:
    if isinstance(block, Table):
        return plain(span for row in block.rows[-1:] for cell in row for span in cell)
    return block.text if isinstance(block, Code) else plain(block.spans)


def _captioned(blocks: Sequence[Block]) -> list[Block]:
    """A caption becomes the description of the picture above it, if that has none."""
    kept: list[Block] = []
    for block in blocks:
        above = kept[-1] if kept else None
        if isinstance(block, Paragraph) and isinstance(above, Paragraph) and above.spans:
            text = plain(block.spans)
            if (block.is_caption or CAPTION.match(text)) and not plain(above.spans):
                above.spans = [_described(span, text) for span in above.spans]
        kept.append(block)
    return kept


def _described(span: Span, caption: str) -> Span:
    return replace(span, text=span.text or caption) if span.kind == Kind.PICTURE else span


def _with_levels(blocks: list[Block], title: str) -> list[Block]:
    """The first heading is the title if it is marked as one or stands above all others."""
    headings = [block for block in blocks if isinstance(block, Heading)]
    top: list[Block] = [Heading([Span(title)], 0)] if title.strip() else []
    if headings and (
        headings[0].level == 0 or all(headings[0].level < other.level for other in headings[1:])
    ):
        first = headings.pop(0)
        top, blocks = [replace(first, level=0)], [each for each in blocks if each is not first]
    open_levels: list[int] = []
    for heading in headings:
        open_levels = [level for level in open_levels if level < heading.level] + [heading.level]
        heading.level = len(open_levels)
    return top + blocks
