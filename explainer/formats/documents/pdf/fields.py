"""What has been typed into a form or onto a page, which is no part of the page's own text."""

import ctypes
from collections.abc import Callable, Iterator
from typing import Any

import pypdfium2
from pypdfium2 import raw

from howcome.explainer.formats.documents.pdf.lines import FIELD, Box, Frame, Line, Page, Word

_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_TICKED = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_TYPED = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)


def entries_of(drawn: pypdfium2.PdfPage) -> Iterator[tuple[Box, str]]:
    """Yield the place and the text of each filled field, tick box and typed note."""
    for index in range(raw.FPDFPage_GetAnnotCount(drawn)):
        annotation = raw.FPDFPage_GetAnnot(drawn, index)
        try:
            text = " ".join(_shown(annotation, drawn.pdf.formenv).split())
            rect = raw.FS_RECTF()
            if text and raw.FPDFAnnot_GetRect(annotation, rect):
                yield Frame(drawn).box(rect.left, rect.bottom, rect.right, rect.top), text
        finally:
            raw.FPDFPage_CloseAnnot(annotation)


def add_entry(page: Page, box: Box, text: str) -> None:
    """Write an entry into the line that it is level with, or else below the one above it."""
    middle, size = (box.top + box.bottom) / 2, page.body.size or box.bottom - box.top or 1
    word = Word(text, box.left, box.right, middle + size / 3, size, FIELD, follows_space=True)
    level = [line for line in page.lines if box.top < line.words[0].middle[1] < box.bottom]
    is_tick = len(text) == 1
    labels = [it for it in level if it.right > box.right] if is_tick else []
    labels = labels or [it for it in level if it.left < box.left]
    if len({round(line.baseline / size) for line in labels}) == 1:
        line = min(labels, key=lambda it: max(it.left - box.right, box.left - it.right, 0))
        word.baseline, word.size = line.baseline, line.size
        words = sorted([*line.words, word], key=lambda it: it.left)
        page.lines[page.lines.index(line)] = Line(words, page.number)
        return
    above = [it for it in page.lines if it.baseline < middle and it.left < box.right]
    label = max(above, key=lambda it: (it.baseline, it.left), default=None)
    page.lines.insert(page.lines.index(label) + 1 if label else 0, Line([word], page.number))


def _shown(annotation: Any, form: Any) -> str:
    kind = raw.FPDFAnnot_GetSubtype(annotation)
    if raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
        return ""
    if kind == raw.FPDF_ANNOT_FREETEXT:
        return _string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
    if kind != raw.FPDF_ANNOT_WIDGET or not form:
        return ""
    field = raw.FPDFAnnot_GetFormFieldType(form, annotation)
    if field in _TICKED:
        return "☒" if raw.FPDFAnnot_IsChecked(form, annotation) else "☐"
    is_secret = raw.FPDFAnnot_GetFormFieldFlags(form, annotation) & raw.FPDF_FORMFLAG_TEXT_PASSWORD
    if field not in _TYPED or is_secret:
        return ""
    return _string(raw.FPDFAnnot_GetFormFieldValue, form, annotation)


def _string(get: Callable[..., int], *arguments: Any) -> str:
    """Call one of PDFium's functions that give the length of a text first, and then the text."""
    buffer = ctypes.create_string_buffer(length := get(*arguments, None, 0))
    get(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), length)
    return buffer.raw[:-2].decode("utf-16-le", "replace")
