"""Code that its font does not mark, and a monospaced font that marks no code."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from howcome.explainer.formats.documents.blocks import TYPEWRITTEN
from howcome.explainer.formats.documents.pdf.lines import Line, Page
from howcome.explainer.formats.documents.structure import MARKER
from howcome.explainer.formats.markdown.brackets import bracketed

# The name is longer than those in formulas, such as "f" and "log".
_CALL = re.compile(r"([\w.]+ ?(<-|=) ?)?[a-z][\w.]{3,}\(.*\);?( ?(#|//).*)?$", re.ASCII)


def unmark_typewriting(pages: Sequence[Page]) -> None:
    """Take a monospaced font for an ordinary one if nearly all is set in it."""
    words = [word for page in pages for line in page.lines for word in line.words]
    if sum(word.font.is_monospaced for word in words) > TYPEWRITTEN * len(words):
        for word in words:
            word.font = word.font._replace(is_monospaced=False)


def mark_listings(page: Page) -> None:
    """Take the font of the lines that are code by their form for a monospaced one."""
    for listing in [*_in_brackets(page.lines), *_statements(page.lines)]:
        lines = page.lines[listing.start : listing.stop]
        if not any(line.is_monospaced and not line.words[0].font.is_assumed for line in lines):
            for word in (word for line in lines for word in line.words):
                word.font = word.font._replace(is_monospaced=True, is_assumed=True)
            page.lines[listing.start : listing.stop] = [Line(it.words, it.page) for it in lines]


def _in_brackets(lines: Sequence[Line]) -> Iterator[range]:
    """A large formula has brackets that span lines too, but no statements."""
    for listing in bracketed([line.text for line in lines]):
        has_statements = any(lines[at].text.endswith((";", ") {", "){")) for at in listing)
        if has_statements and not MARKER.fullmatch(lines[listing.start].words[0].text):
            yield listing


def _statements(lines: Sequence[Line]) -> Iterator[range]:
    """Find the runs of lines that are each a call, or assign what one returns."""
    for are_calls, run in groupby(range(len(lines)), lambda at: bool(_CALL.match(lines[at].text))):
        if are_calls and len(places := list(run)) > 1:
            yield range(places[0], places[-1] + 1)
