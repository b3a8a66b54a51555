"""What all formats need once they are blocks: a title, heading levels, no contents."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, takewhile

from howcome.explainer.authoring.outline import UnreadableError
from howcome.explainer.formats.coverage.ledger import Ledger, Rule
from howcome.explainer.formats.documents.asides import with_text_resumed
from howcome.explainer.formats.documents.blocks import (
    BULLET,
    LARGER,
    Block,
    Code,
    Heading,
    Kind,
    Look,
    Paragraph,
    Span,
    Table,
    lines_in,
    plain,
    spans_of,
)
from howcome.explainer.formats.documents.labels import (
    CAPTION,
    captioned,
    labelled,
    with_admonitions,
    with_lone_labels,
    with_marked_terms,
    with_run_in_headings,
)
from howcome.explainer.formats.documents.nesting import (
    series_of,
    with_levels,
    without_stacked_headings,
)
from howcome.explainer.formats.documents.peers import with_missed_headings, with_numbered_headings
from howcome.explainer.language.sentences import leans_back

MAX_PAGES = 2_000  # or slides
MAX_PARAGRAPHS = 200_000
MAX_HEADING_WORDS = 20
UNTITLED = "Untitled slide"  # or its text would stand under the title of the slide before
COVER_WORDS = 50  # a cover has fewer
ORNAMENT_SIGNS = 3  # more different ones say something, as a row of operators does

MARKER = re.compile(r"[•◦▪▫■□●○‣⁃∙·▶►▸▹▷➢➤❖◆◇✓✔*–—-]|\(?(\d{1,2})[.)]")  # noqa: RUF001
LETTERED = re.compile(r"\(?(?:[a-z]|[ivx]{2,4})[.)]")  # the label of an item
_TYPED_MARKER = re.compile(rf"\s*(?:{MARKER.pattern})\s+(?=\S|$)")
_CLOSING = re.compile(r"[)}\]][)}\];,. ]*")
_CONTENTS = re.compile(r"(table of )?contents|(\w+ ){0,4}index|list of (figures|tables)", re.I)
_ENTRY = re.compile(r"[\w)][ .,]+\d{1,4}$|\. \d{1,4}$|^\S{1,20}$")  # or an index's initial
_NOTES = re.compile(r"(foot|end)notes?:?", re.IGNORECASE)
_BIBLIOGRAPHY = re.compile(r"references|bibliography|(works|literature) cited", re.IGNORECASE)
_YEAR = re.compile(r"\b(19|20)\d\d")
_ACKNOWLEDGEMENTS = re.compile(r"acknowledge?ments?", re.IGNORECASE)
_THANKS = re.compile(r"thank|grateful|contribut", re.IGNORECASE)
SECTION_NUMBER = re.compile(
    r"^((chapter|appendix|part|section) \w+\W*|[A-Z]?[\d.]*[\d.] |[A-Z] )", re.I
)


def limit_count(count: int, limit: int, unit: str) -> None:
    """Refuse a document that has more pages or paragraphs than the limit."""
    if count > limit:
        raise UnreadableError(f"there are more than {limit:,} {unit}, the limit; split the file")


def looks_like_heading(text: str, look: Look, body: Look) -> bool:
    """Tell whether a text is short enough for a heading and stands out from the body."""
    words = len(text.split())
    if words > MAX_HEADING_WORDS or not re.search(r"[^\W\d]{2}", text) or CAPTION.match(text):
        return False
    if (sign := _TYPED_MARKER.match(text)) and not sign[1]:
        return False
    if text.endswith(":") and words > MAX_HEADING_WORDS / 2:
        return False
    if look.size >= LARGER * body.size:
        return words < MAX_HEADING_WORDS / 2 or not text.endswith((".", ","))
    is_bolder = look.is_bold and not body.is_bold and look.size >= body.size / LARGER
    is_serial = words <= MAX_HEADING_WORDS / 2 and bool(series_of(text))
    return is_bolder and (is_serial or not text.endswith((".", ",", ";", "!")))


def is_set_as_text(text: str, look: Look, body: Look) -> bool:
    """Tell whether what a style or a bookmark calls a heading is a sentence in ordinary type."""
    is_plain = look.size < LARGER * body.size and (body.is_bold or not look.is_bold)
    words = len(text.split())
    is_sentence = text.endswith((".", ",", ";")) and words > MAX_HEADING_WORDS / 4
    return is_plain and (is_sentence or words > MAX_HEADING_WORDS)


def section_depth(heading: str) -> int:
    """2 for a heading that starts with "4.1". One without a number counts as 1."""
    number = re.match(r"(\d+|[A-Z])(\.\d+)+", heading)
    return number[0].count(".") + 1 if number else 1


def marker_of(sign: re.Match[str]) -> str:
    """Return the Markdown marker for a typed bullet or number."""
    return f"{sign[1]}." if sign[1] else BULLET


def with_typed_markers(paragraph: Paragraph) -> list[Paragraph]:
    """Make an item of a paragraph that starts with a typed bullet or number.

    Each later line that starts with one is the next item.
    """
    first = _with_typed_marker(paragraph)
    if first is paragraph or not any("\n" in span.text for span in first.spans):
        return [first]
    start, *lines = lines_in(first.spans) or [[]]
    items = [replace(first, spans=start)]
    for line in lines:
        item = _with_typed_marker(replace(paragraph, spans=line, marker=""))
        if item.marker:
            items.append(item)
        else:
            items[-1].spans += [Span("\n"), *line]
    return items


def _with_typed_marker(paragraph: Paragraph) -> Paragraph:
    start = "".join(span.text for span in takewhile(_is_text, paragraph.spans))
    if paragraph.marker or not (sign := _TYPED_MARKER.match(start)):
        return paragraph
    spans = [Span(start[sign.end() :]), *dropwhile(_is_text, paragraph.spans)]
    return replace(paragraph, spans=spans, depth=max(1, paragraph.depth), marker=marker_of(sign))


def _is_text(span: Span) -> bool:
    return span.kind == Kind.TEXT and not span.target


def arranged(blocks: Sequence[Block], ledger: Ledger, title: str = "") -> list[Block]:
    """The `title` serves where the text itself has none."""
    for heading in filter(
        _NOTES.fullmatch,
        (plain(it.spans) for it in blocks if isinstance(it, Paragraph) and len(it.spans) < 3),
    ):
        ledger.leave_out(Rule.HEADINGS, heading)
    blocks = list(filter(_says_something, _with_signs_joined(blocks)))
    blocks = list(with_numbered_headings(list(with_missed_headings(blocks))))
    blocks = with_admonitions(list(without_stacked_headings(blocks)))
    blocks = captioned(list(_with_footnotes_between(with_lone_labels(blocks))))
    kept: list[Block] = []
    for section in _sections(list(with_run_in_headings(blocks)), ledger):
        if rule := _apparatus(section):
            ledger.leave_out(rule, "\n".join(map(_text, section)))
        else:
            kept += labelled(with_marked_terms(section))
    return with_text_resumed(with_levels(kept, title))


def _with_signs_joined(blocks: Iterable[Block]) -> list[Block]:
    """Add a line that only closes brackets to the text or the code above it."""
    joined: list[Block] = []
    for block in blocks:
        above = joined[-1] if joined else None
        signs = plain(block.spans) if isinstance(block, Paragraph) and len(block.spans) < 5 else ""
        if not _CLOSING.fullmatch(signs):
            joined.append(block)
        elif isinstance(above, Paragraph):
            joined[-1] = replace(above, spans=[*above.spans, Span(f" {signs}")])
        elif isinstance(above, Code):
            joined[-1] = replace(above, text=f"{above.text}\n{signs}")
    return joined


def _says_something(block: Block) -> bool:
    """Ornaments and the line above footnotes do not. An empty item holds the list within it."""
    if isinstance(block, Code | Table) or (isinstance(block, Paragraph) and block.marker):
        return True
    if isinstance(block, Paragraph) and _NOTES.fullmatch(plain(block.spans)):
        return False
    if any(span.kind != Kind.TEXT or re.search(r"[^\W_]", span.text) for span in block.spans):
        return True
    return isinstance(block, Paragraph) and len(set(plain(block.spans)) - {" "}) > ORNAMENT_SIGNS


def _with_footnotes_between(blocks: Iterable[Block]) -> Iterator[Block]:
    """A footnote waits for a paragraph that stands alone, so that it interrupts no thought."""
    waiting: list[Block] = []
    for block in blocks:
        if isinstance(block, Paragraph | Code) and block.is_footnote:
            waiting.append(block)
            continue
        is_paragraph = isinstance(block, Paragraph) and not block.depth and not block.is_caption
        text = _text(block) if is_paragraph and waiting else ""
        if isinstance(block, Heading) or (text[:1].isupper() and not leans_back(text)):
            yield from waiting
            waiting = []
        yield block
    yield from waiting


def _sections(blocks: Sequence[Block], ledger: Ledger) -> Iterator[list[Block]]:
    """A heading said again, as on a slide that goes on, starts no new section."""
    section: list[Block] = []
    last = None
    for block in blocks:
        if isinstance(block, Heading):
            if (plain(block.spans), block.level) == last:
                ledger.leave_out(Rule.REPEATS, plain(block.spans))
                continue
            yield section
            section, last = [], (plain(block.spans), block.level)
        section.append(block)
    yield section


def _apparatus(section: Sequence[Block]) -> Rule | None:
    """Return the rule that leaves a section out, if one does.

    The name is not enough: "References" may be about C++, and an index about prices.
    """
    if not (section and isinstance(heading := section[0], Heading)):
        return None
    name = SECTION_NUMBER.sub("", plain(heading.spans))
    lines = [_text(block) for block in section[1:]]
    if _CONTENTS.fullmatch(name):
        entries = sum(_ENTRY.search(line[-40:]) is not None for line in lines)
        has_data = "index" in name.lower() and any(isinstance(block, Table) for block in section)
        return Rule.CONTENTS if not lines or (2 * entries > len(lines) and not has_data) else None
    if _NOTES.fullmatch(name):
        return None if lines else Rule.HEADINGS
    if _BIBLIOGRAPHY.fullmatch(name):
        dated = sum(_YEAR.search(line) is not None for line in lines)
        return Rule.REFERENCES if 2 * dated > len(lines) else None
    is_thanks = _ACKNOWLEDGEMENTS.fullmatch(name) and any(map(_THANKS.search, lines))
    return Rule.REFERENCES if is_thanks else None


def _text(block: Block) -> str:
    return plain(spans_of([block]))
