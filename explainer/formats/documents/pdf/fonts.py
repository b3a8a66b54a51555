"""Code that its font does not mark, and a monospaced font that marks no code."""

from collections.abc import Sequence

from howcome.explainer.formats.documents.blocks import TYPEWRITTEN
from howcome.explainer.formats.documents.pdf.lines import Line, Page
from howcome.explainer.formats.documents.structure import MARKER
from howcome.explainer.formats.markdown.brackets import bracketed


def unmark_typewriting(pages: Sequence[Page]) -> None:
    """Take a monospaced font for an ordinary one if nearly all is set in it."""
    words = [word for page in pages for line in page.lines for word in line.words]
    if sum(word.font.is_monospaced for word in words) > TYPEWRITTEN * len(words):
        for word in words:
            word.font = word.font._replace(is_monospaced=False)


def mark_listings(page: Page) -> None:
    """Take the font of the lines that brackets show to be code for a monospaced one.

    A large formula has such brackets too, but no statements.
    """
    for listing in bracketed([line.text for line in page.lines]):
        lines = page.lines[listing.start : listing.stop]
        has_statements = any(line.text.endswith((";", ") {", "){")) for line in lines)
        is_list = any(MARKER.fullmatch(line.words[0].text) for line in lines[:1])
        if has_statements and not is_list and not any(line.is_monospaced for line in lines):
            for word in (word for line in lines for word in line.words):
                word.font = word.font._replace(is_monospaced=True, is_assumed=True)
            page.lines[listing.start : listing.stop] = [Line(it.words, it.page) for it in lines]
