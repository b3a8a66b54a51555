"""PDF files, opened by PDFium."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import lru_cache
from statistics import median
from threading import Lock

import pypdfium2
from pypdfium2 import raw

from howcome.explainer.authoring.outline import Place, UnreadableError
from howcome.explainer.formats.coverage.ledger import Ledger, Rule
from howcome.explainer.formats.documents.blocks import Span
from howcome.explainer.formats.documents.pdf import margins
from howcome.explainer.formats.documents.pdf.bars import join_fractions
from howcome.explainer.formats.documents.pdf.columns import part_panels
from howcome.explainer.formats.documents.pdf.figures import part_captions, rendered
from howcome.explainer.formats.documents.pdf.flow import Flow
from howcome.explainer.formats.documents.pdf.fonts import mark_listings, unmark_typewriting
from howcome.explainer.formats.documents.pdf.formulas import find_formulas
from howcome.explainer.formats.documents.pdf.headings import Bookmark, find_headings
from howcome.explainer.formats.documents.pdf.lines import Box, Page, usual_look
from howcome.explainer.formats.documents.pdf.pages import leaving_out, read_pages
from howcome.explainer.formats.documents.pdf.panels import is_poster
from howcome.explainer.formats.documents.pdf.rules import find_ruled_tables
from howcome.explainer.formats.documents.pdf.strays import in_place, part_margin_notes
from howcome.explainer.formats.documents.pdf.tables import with_stray_cells, without_leaders
from howcome.explainer.formats.documents.pictures import Pictures
from howcome.explainer.formats.documents.structure import MAX_PAGES, arranged, limit_count
from howcome.explainer.formats.documents.writing import write
from howcome.explainer.formats.source import Source

SAMPLED_PAGES = 12  # which show whether there is any text
MIN_LETTERS = 20  # on a page with text; a scanner's stamp or a page number has fewer
SLIDE_WORDS = 150

# It advises to build PDFium anew for XFA forms, whose ordinary fields are read all the same.
logging.getLogger("pypdfium2._helpers.document").setLevel(logging.ERROR)

_PDFIUM = Lock()  # it is not thread-safe, even for different documents


def markdown_of(source: Source, pictures: Pictures) -> str:
    """Convert a PDF to Markdown, or say why it cannot be read."""
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(source.content)) as document:
            limit_count(len(document), MAX_PAGES, "pages")
            document.init_forms()
            _require_text(document)
            return _converted(document, source, pictures)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            message = "the file is protected by a password; save a copy without one"
            raise UnreadableError(message) from error
        raise UnreadableError("this is not a PDF, or it is damaged") from error


def _converted(document: pypdfium2.PdfDocument, source: Source, pictures: Pictures) -> str:
    pages = list(read_pages(document, source))
    _require_letters(source.ledger)
    _warn_of_scans(pages, source)
    unmark_typewriting(pages)
    body = usual_look(line for page in pages for line in page.lines)
    is_deck = _is_deck(pages)
    ledger = source.ledger
    if is_deck:
        with leaving_out(pages, Rule.REPEATS, ledger):
            margins.drop_repeated_slides(pages)
    with leaving_out(pages, Rule.RUNNING_HEADS, ledger):
        margins.drop_running_text(pages, body)
    with leaving_out(pages, Rule.CONTENTS, ledger):
        front = margins.drop_contents(pages)
    with leaving_out(front, Rule.FRONT_MATTER, ledger):
        margins.drop_cover(front)
    for page in pages:
        mark_listings(page)
        with leaving_out([page], Rule.FIGURES, ledger):
            find_formulas(page)
        join_fractions(page)
        part_captions(page)
        page.lines = in_place(with_stray_cells(list(map(without_leaders, page.lines))))
        part_margin_notes(page, max(body, page.body))
        margins.part_footnotes(page, max(body, page.body))
        find_ruled_tables(page)
        part_panels(page)
    titles = find_headings(pages, list(_bookmarks(document)), body, is_deck)
    _note_posters([page for page in pages if is_poster(page, titles)], source)

    opened = lru_cache(maxsize=1)(document.get_page)  # a page may have several figures

    def draw(number: int, box: Box) -> list[Span]:
        return rendered(opened(number - 1), box, pictures)

    return write(arranged(list(Flow(pages, titles, is_deck, ledger).blocks(draw)), ledger))


def _require_text(document: pypdfium2.PdfDocument) -> None:
    step = max(1, len(document) // SAMPLED_PAGES)
    for index in {*range(0, len(document), step), *range(min(len(document), SAMPLED_PAGES))}:
        with closing(document[index]) as page:
            if len(re.sub(r"\s", "", page.get_textpage().get_text_range())) >= MIN_LETTERS:
                return
    raise UnreadableError(
        "the PDF has no text, as with scanned pages; run it through text recognition (OCR)"
    )


def _require_letters(ledger: Ledger) -> None:
    text = "".join(word for _, line in ledger.shown for word in line.split())
    if sum(map(str.isalnum, text)) < len(text) / 4:
        raise UnreadableError(
            "the PDF's fonts do not say which letters they show; "
            "run it through text recognition (OCR)"
        )


def _warn_of_scans(pages: Sequence[Page], source: Source) -> None:
    scans = [
        page
        for page in pages
        if page.width < page.height and not page.lines
        if any(box.bottom - box.top > 0.85 * page.height for box in page.figures)
    ]
    for page in scans:
        page.figures = []
    if scans:
        problem = f"scanned pages with no text are left out ({len(scans)} of {len(pages)})"
        source.findings.warn(Place(), f"{problem}; the first is page {scans[0].number}")


def _note_posters(posters: Sequence[Page], source: Source) -> None:
    """Warn of them. Their frames are no asides, since there is no running text."""
    for page in posters:
        page.frames = []
    if posters:
        first, *others = (f"page {page.number}" for page in posters)
        problem = "the text stands in panels, so check its order and headings in the draft"
        also = f" (likewise: {'; '.join(others)})" if others else ""
        source.findings.warn(Place(part=first), problem + also)


def _is_deck(pages: Sequence[Page]) -> bool:
    words = median(sum(len(line.text.split()) for line in page.lines) for page in pages)
    return (
        len(pages) > 1 and words < SLIDE_WORDS and all(page.width > page.height for page in pages)
    )


def _bookmarks(document: pypdfium2.PdfDocument) -> Iterator[Bookmark]:
    for bookmark in document.get_toc():
        destination = bookmark.get_dest()
        if destination and (index := destination.get_index()) is not None:
            yield Bookmark(bookmark.get_title(), index + 1, bookmark.level)
