"""The pages of a PDF, each turned so that its text can be read."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

import pypdfium2

from howcome.explainer.authoring.outline import Place
from howcome.explainer.formats.coverage.ledger import Ledger, Rule
from howcome.explainer.formats.documents.pdf.bars import add_blanks, add_underscores, drop_struck
from howcome.explainer.formats.documents.pdf.fields import add_entry, entries_of
from howcome.explainer.formats.documents.pdf.figures import find_figures
from howcome.explainer.formats.documents.pdf.lines import Page, lines_of
from howcome.explainer.formats.documents.pdf.strays import with_pieces_joined
from howcome.explainer.formats.source import Source

PASSAGE_WORDS = 20  # fewer that run another way than their page are labels or a stamp

_LINE_END_HYPHEN = re.compile("[\x02\ufffe]")  # PDFium's marks


def read_pages(document: pypdfium2.PdfDocument, source: Source) -> Iterator[Page]:
    """Yield each page, and after it as a page of its own any passage that runs another way."""
    for number in range(1, len(document) + 1):
        with closing(document[number - 1]) as drawn:
            pages = _pages(drawn, number, source.ledger)
        source.progress(number, len(document))
        yield from pages


@contextmanager
def leaving_out(pages: Sequence[Page], rule: Rule, ledger: Ledger) -> Iterator[None]:
    """Note under a rule the words that the block takes off the pages."""
    before = [list(page.lines) for page in pages]
    yield
    for page, lines in zip(pages, before, strict=True):
        if lines != page.lines:
            kept = {id(word) for line in (*page.lines, *page.byline) for word in line.words}
            for line in lines:
                gone = [word for word in line.words if id(word) not in kept]
                ledger.leave_out(rule, "".join(" " * it.follows_space + it.text for it in gone))


def _pages(drawn: pypdfium2.PdfPage, number: int, ledger: Ledger) -> list[Page]:
    with closing(drawn.get_textpage()) as text_page:
        lines, turned, shown = lines_of(drawn, text_page, number)
        for text in _LINE_END_HYPHEN.sub("", shown).splitlines():
            ledger.show(Place(part=f"page {number}"), text)
        ledger.leave_out(Rule.WATERMARKS, " ".join(turned.pop(None, [])))
        sizes = {0: sum(len(line.text.split()) for line in lines)}
        sizes |= {turns: len(words) for turns, words in turned.items() if turns}
        main, *others = sorted(sizes, key=lambda turns: -sizes[turns])
        rotation, pages = drawn.get_rotation(), []
        # The page stays as it is turned last, which is how its figures are then drawn.
        for turns in (*(it for it in others if sizes[it] >= PASSAGE_WORDS), main):
            drawn.set_rotation((rotation + 90 * turns) % 360)
            level = lines_of(drawn, text_page, number)[0] if turns else lines
            width, height = drawn.get_size()
            pages.append(Page(number, width, height, level))
    page = pages.pop()
    page.lines = with_pieces_joined(page.lines)
    with leaving_out([page], Rule.FIGURES, ledger):
        find_figures(drawn, page)
    with leaving_out([page], Rule.STRUCK, ledger):
        drop_struck(page)
    add_underscores(page)
    if not (entries := list(entries_of(drawn))):
        add_blanks(page)
    for box, text in entries:
        ledger.show(Place(part=f"page {number}"), text)
        add_entry(page, box, text)
    return [page, *pages]
