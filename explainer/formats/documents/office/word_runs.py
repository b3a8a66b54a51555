"""The content of a Word paragraph, as it reads with all tracked changes accepted."""

from collections.abc import Iterator

from docx.opc.part import Part
from lxml.etree import _Element as Element

from howcome.explainer.authoring.outline import Place
from howcome.explainer.formats.coverage.ledger import MANGLED, Ledger, Rule
from howcome.explainer.formats.documents.blocks import (
    Block,
    Kind,
    Look,
    Span,
    is_monospaced,
    plain,
)
from howcome.explainer.formats.documents.office.equations import equation
from howcome.explainer.formats.documents.office.graphics import graphic_blocks
from howcome.explainer.formats.documents.office.package import RELATIONSHIP, name_of
from howcome.explainer.formats.documents.office.shown import text_in
from howcome.explainer.formats.documents.office.word_styles import Styles, W, value
from howcome.explainer.formats.documents.pictures import Pictures
from howcome.explainer.formats.documents.symbols import symbol_text

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SCRIPTS = {"superscript": Kind.SUPERSCRIPT, "subscript": Kind.SUBSCRIPT}
_UNSEEN = ("pPr", "rPr", "sdtPr", "Fallback", "rt")
_EMPTY_FIELD = Span(MANGLED)  # which leaves a hole in a sentence
_GENERATED = ("TOC", "INDEX")


def is_left_out(element: Element, ledger: Ledger) -> bool:
    """Tell whether an element holds the prompt of an empty field, or text that has moved away."""
    if name_of(element) == "sdt" and value(element, "sdtPr/showingPlcHdr") in ("", "1", "true"):
        ledger.leave_out(Rule.PLACEHOLDERS, text_in(element))
    elif name_of(element) in ("del", "moveFrom"):
        ledger.leave_out(Rule.STRUCK, text_in(element))
    else:
        return False
    return True


class Runs:
    """Reads paragraph after paragraph, since a field may span several."""

    def __init__(self, part: Part, styles: Styles, pictures: Pictures, ledger: Ledger) -> None:
        self.looks: list[tuple[Look, int]] = []  # of the last paragraph's runs, with lengths
        self.text_boxes: list[Element] = []
        self.graphics: list[Block] = []
        self.footnotes: list[tuple[str, str]] = []  # the tag and id of each one referred to
        self._part = part
        self._ledger = ledger
        self._styles = styles
        self._pictures = pictures
        self._fields: list[str] = []  # the instructions of those that are open

    def read(self, paragraph: Element) -> list[Span]:
        self.looks, self.text_boxes, self.graphics, self.footnotes = [], [], [], []
        spans = list(self._within(paragraph, ""))
        others = [span for span in spans if span is not _EMPTY_FIELD]
        if len(others) == len(spans) or not plain(others):
            return others
        return spans if next(paragraph.iterancestors(f"{W}tc"), None) is None else others

    def _within(self, parent: Element, link: str) -> Iterator[Span]:
        for element in parent:
            match name_of(element):
                case "r":
                    yield from self._run(element, link)
                case "oMath" | "oMathPara":
                    yield from equation(element)
                case "hyperlink":
                    target = self._part.rels.get(element.get(f"{RELATIONSHIP}id"))
                    yield from self._within(element, target.target_ref if target else "")
                case "sdt" if self._is_preset_heading(element):
                    yield from self._within(element, link)
                case name if is_left_out(element, self._ledger):
                    yield from [_EMPTY_FIELD] if name == "sdt" else []
                case name if name not in _UNSEEN:
                    yield from self._within(element, link)

    def _is_preset_heading(self, field: Element) -> bool:
        """Templates give headings such as "Skills" as prompts, which people leave as they are."""
        level = self._styles.heading_level(next(field.iterancestors(f"{W}p"), field))
        return bool(level) and not text_in(field).lstrip().startswith("[")

    def _run(self, run: Element, link: str) -> Iterator[Span]:
        text, font = "", self._styles.of_run(run, "rFonts", "ascii") or ""
        for element in run:
            match name := name_of(element):
                case "fldChar":
                    self._mark_field(element.get(f"{W}fldCharType"))
                case "instrText" if self._fields:
                    self._fields[-1] += element.text or ""
                case "footnoteReference" | "endnoteReference":
                    self.footnotes.append(
                        (name.removesuffix("Reference"), element.get(f"{W}id", ""))
                    )
                case "drawing" | "pict" | "object" | "AlternateContent":
                    yield from self._embedded(element)
                case "ruby":
                    text += text_in(element).strip()
                case "sym":
                    code = chr(int(element.get(f"{W}char", "20"), 16))
                    text += symbol_text(code, element.get(f"{W}font", ""))
                case "t":
                    text += symbol_text(element.text or "", font)
                case _:
                    text += _CHARACTERS.get(name, "")
        is_generated = any(field.lstrip().startswith(_GENERATED) for field in self._fields)
        if not text:
            return
        if is_generated or self._styles.is_on(run, "vanish"):
            self._ledger.leave_out(Rule.CONTENTS if is_generated else Rule.HIDDEN, text)
        elif self._styles.is_on(run, "strike") or self._styles.is_on(run, "dstrike"):
            self._ledger.leave_out(Rule.STRUCK, text)
        else:
            look = self._styles.look(run, is_linked=bool(link or self._fields))
            self.looks.append((look, len(text.strip())))
            kind = Kind.CODE if is_monospaced(font) else Kind.TEXT
            kind = _SCRIPTS.get(self._styles.of_run(run, "vertAlign") or "", kind)
            yield Span(text, kind, link, look.is_bold, look.size)

    def _content_of(self, name: str) -> bytes:
        content: bytes = self._part.related_parts[name].blob
        return content

    def _mark_field(self, mark: str | None) -> None:
        if mark == "begin":
            self._fields.append("")
        elif mark == "end":
            del self._fields[-1:]

    def _embedded(self, element: Element) -> list[Span]:
        """Read a drawing or an object. An old equation is only a picture that no chat can show."""
        spans = list(self._drawing(element, ""))
        programs = (it.get("ProgID", "") for it in element.iter("{*}OLEObject"))
        is_lost = not spans and any(program.startswith("Equation") for program in programs)
        return [Span(MANGLED)] if is_lost else spans

    def _drawing(self, parent: Element, description: str) -> Iterator[Span]:
        for element in parent:
            match name_of(element):
                case "docPr":
                    description = element.get("descr") or element.get("title") or ""
                case "txbxContent":
                    self.text_boxes.append(element)
                case "graphic" if (
                    element.find("*/{*}chart") is not None
                    or element.find("*/{*}relIds") is not None
                ):
                    self.graphics += graphic_blocks(
                        element, self._content_of, self._ledger, Place()
                    )
                case "blip" | "imagedata":
                    name = element.get(f"{RELATIONSHIP}embed") or element.get(f"{RELATIONSHIP}id")
                    if picture := self._part.related_parts.get(name):
                        yield from self._pictures.embedded(picture.blob, description)
                    else:
                        yield from self._pictures.linked()
                case name if name not in _UNSEEN:
                    yield from self._drawing(element, element.get("alt", description))
