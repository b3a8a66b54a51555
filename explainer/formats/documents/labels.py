"""Captions and the titles of boxes, which say nothing alone and go with what they name."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from howcome.explainer.formats.documents.blocks import (
    BULLET,
    FIELD,
    GUESSED,
    Block,
    Heading,
    Kind,
    Paragraph,
    Span,
    Table,
    defined,
    plain,
    trimmed,
)
from howcome.explainer.formats.documents.nesting import is_above
from howcome.explainer.formats.markdown.apparatus import GLOSSARY, is_apparatus
from howcome.explainer.language.sentences import is_finished

TITLE_WORDS = 20  # of a line above a table
LABEL_WORDS = 7  # more are an instruction

ADMONITION = re.compile(r"note|tip|hint|important|attention|caution|warning|danger", re.I)
CAPTION = re.compile(r"(fig(ure|\.)|table|abb(ildung|\.)|listing) ?[A-Z]?[\d.-]*\d[.:]", re.I)
_FIRST = ("", BULLET, "0.", "1.")  # with any other marker, a list only goes on
_LEADS = tuple(":-\N{EN DASH}\N{EM DASH}")
_LABEL = re.compile(r"(?!True$|False$)[A-Z]\w+( \w+){0,2}:?")


def with_admonitions(blocks: Sequence[Block]) -> list[Block]:
    """A "Note" that looks like a heading, but ranks below those around it, opens no section."""
    changed = list(blocks)
    above, pending = None, []
    for at, block in enumerate([*blocks, Heading([], 0)]):
        if not isinstance(block, Heading):
            continue
        if ADMONITION.fullmatch(plain(block.spans).rstrip(":!")):
            pending.append((at, block))
            continue
        for place, note in pending:
            if above and is_above(above, note) and is_above(block, note):
                changed[place] = Paragraph(note.spans, is_label=True, place=note.place)
        above, pending = block, []
    return changed


def with_lone_labels(blocks: Sequence[Block]) -> Iterator[Block]:
    """Make text of an underlined label or a bold instruction if no heading is set like it.

    Nothing would end its section, so it would head all the rest.
    """
    looks = [it.look for it in blocks if isinstance(it, Heading) and it.look]
    settings = Counter((look, look.is_underlined) for look in looks)
    for block in blocks:
        if isinstance(block, Heading) and block.level == GUESSED and (look := block.look):
            text = plain(block.spans)
            is_alone = block.is_body_size and settings[look, look.is_underlined] == 1
            is_weak = look.is_underlined or len(text.split()) > LABEL_WORDS
            if is_alone and is_weak and text.endswith(_LEADS) and not is_apparatus(text):
                block = Paragraph(block.spans, is_boxed=block.is_boxed, place=block.place)
        yield block


def with_run_in_headings(blocks: Sequence[Block]) -> Iterator[Block]:
    """Start a section at each bold label that is set just like the heading above it.

    Such a heading is itself only a label on a line of its own. Labels that follow it directly
    are its fields, as "Email:" is under "Instructor:".
    """
    peer: Heading | None = None
    for above, block in zip([None, *blocks], blocks, strict=False):
        if isinstance(block, Heading):
            peer = block if block.is_body_size and plain(block.spans).endswith(":") else None
        elif peer and (label := _run_in_label(block)):
            if above is peer:
                peer = None
            elif label.isupper() or not plain(peer.spans).isupper():
                yield Heading([Span(label)], peer.level, block.place, look=peer.look)
        yield block


def _run_in_label(block: Block) -> str:
    """Return the bold words with which a paragraph opens, if a colon ends them."""
    if not isinstance(block, Paragraph) or block.depth or _stands_apart(block):
        return ""
    bold = plain(takewhile(lambda span: span.is_bold or not span.text.strip(), block.spans))
    label, colon, _ = plain(block.spans).partition(":")
    is_aside = ADMONITION.fullmatch(label) or _is_caption(block)
    return (
        label if colon and label.strip() == bold.partition(":")[0].strip() and not is_aside else ""
    )


def captioned(blocks: Sequence[Block]) -> list[Block]:
    """A caption that is set below its table or picture comes to stand above it."""
    kept: list[Block] = []
    for at, block in enumerate(blocks):
        kept.append(block)
        if not (at and isinstance(block, Paragraph) and _is_caption(block)):
            continue
        above, text = kept[-2], plain(block.spans)
        is_named = at > 1 and _is_caption(kept[-3])
        # A table below needs this caption if no other follows it.
        below = blocks[at + 1 : at + 3]
        is_needed = below and isinstance(below[0], Table) and not any(map(_is_caption, below))
        if is_named or (is_needed and _may_name(text, below[0])) or not _may_name(text, above):
            continue
        if isinstance(above, Paragraph):
            above.spans = [_described(span, text) for span in above.spans]
        kept[-2:] = block, above
    return kept


def labelled(blocks: Sequence[Block]) -> Iterator[Block]:
    """A lone line such as "Note" opens the paragraph after it, or leads in to anything else."""
    labels: list[Paragraph] = []
    for block, below in zip(blocks, [*blocks[1:], None], strict=False):
        if not isinstance(block, Paragraph) or block.marker or _stands_apart(block):
            yield from (*labels, block)
            labels = []
            continue
        text = plain(block.spans)
        is_prose_below = isinstance(below, Paragraph) and not below.marker
        if below and not is_prose_below and _is_title(block, below):
            yield from (*labels, replace(block, spans=defined(trimmed(block.spans, "."), [])))
        elif block.is_label or _LABEL.fullmatch(text):
            labels.append(block)
            continue
        elif labels and (
            labels[-1].is_label or (len(labels) == 1 and _may_lead(labels[0], block))
        ):
            yield from (*labels[:-1], replace(block, spans=defined(labels[-1].spans, block.spans)))
        else:
            yield from (*labels, block)
        labels = []
    yield from labels


def with_marked_terms(section: Sequence[Block]) -> Sequence[Block]:
    """Put a colon behind each bold term of a glossary, since the bold type is not kept."""
    heading = section[0] if section else None
    if not (isinstance(heading, Heading) and GLOSSARY.fullmatch(plain(heading.spans))):
        return section
    return [_with_marked_term(it) if isinstance(it, Paragraph) else it for it in section]


def _with_marked_term(entry: Paragraph) -> Paragraph:
    term = list(takewhile(lambda span: span.is_bold or not span.text.strip(), entry.spans))
    meaning = entry.spans[len(term) :]
    if not (plain(term) and re.match(r"[\w(]", plain(meaning))):
        return entry
    return replace(entry, spans=defined(trimmed(term, "."), meaning))


def _stands_apart(paragraph: Paragraph) -> bool:
    return paragraph.is_footnote or paragraph.is_background or paragraph.doubt is not None


def _may_lead(label: Paragraph, paragraph: Paragraph) -> bool:
    """Without a colon, a few words above a few more may be two entries of a list."""
    text = plain(paragraph.spans)
    is_prose = is_finished(text) or len(text.split()) > TITLE_WORDS / 2
    if not (plain(label.spans).endswith(":") or (is_prose and not FIELD.match(text))):
        return False
    return text[:1].isupper() and not _is_caption(paragraph)


def _is_title(line: Paragraph, below: Block) -> bool:
    text = plain(line.spans)
    is_short = 0 < len(text.split()) <= TITLE_WORDS and not is_finished(text)
    if isinstance(below, Table):
        return line.is_label or is_short or _is_caption(line)
    is_list = isinstance(below, Paragraph) and below.depth > line.depth and below.marker in _FIRST
    return line.is_label or (is_list and _LABEL.fullmatch(text) is not None)


def _is_caption(block: Block) -> bool:
    return isinstance(block, Paragraph) and bool(
        block.is_caption or CAPTION.match(plain(block.spans))
    )


def _may_name(caption: str, block: Block) -> bool:
    if isinstance(block, Paragraph):
        return bool(block.spans) and not block.marker and not plain(block.spans)
    return isinstance(block, Table) and not caption.lower().startswith("fig")


def _described(span: Span, caption: str) -> Span:
    return replace(span, text=span.text or caption) if span.kind == Kind.PICTURE else span
