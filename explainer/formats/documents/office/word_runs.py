"""The content of a Word paragraph, as it reads with all tracked changes accepted."""

from collections.abc import Iterator

from docx.opc.part import Part
from lxml.etree import _Element as Element

from howcome.explainer.formats.documents.blocks import Kind, Span, is_monospaced
from howcome.explainer.formats.documents.office.equations import equation
from howcome.explainer.formats.documents.office.package import RELATIONSHIP, name_of
from howcome.explainer.formats.documents.office.word_styles import Styles, W
from howcome.explainer.formats.documents.pictures import Pictures
from howcome.explainer.formats.documents.structure import Look
from howcome.explainer.formats.documents.symbols import symbol_text

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SCRIPTS = {"superscript": Kind.SUPERSCRIPT, "subscript": Kind.SUBSCRIPT}
_UNSEEN = ("del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback", "rt")
_GENERATED = ("TOC", "INDEX")


class Runs:
    """Reads paragraph after paragraph, since a field may span several."""

    def __init__(self, part: Part, styles: Styles, pictures: Pictures) -> None:
        self.looks: list[tuple[Look, int]] = []  # of the last paragraph's runs, with lengths
        self.text_boxes: list[Element] = []
        self.footnotes: list[tuple[str, str]] = []  # the tag and id of each one referred to
        self._part = part
        self._styles = styles
        self._pictures = pictures
        self._fields: list[str] = []  # the instructions of those that are open

    def read(self, paragraph: Element) -> list[Span]:
        self.looks, self.text_boxes, self.footnotes = [], [], []
        return list(self._within(paragraph, ""))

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
                case name if name not in _UNSEEN:
                    yield from self._within(element, link)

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
                    yield from self._drawing(element, "")
                case "sym":
                    code = chr(int(element.get(f"{W}char", "20"), 16))
                    text += symbol_text(code, element.get(f"{W}font", ""))
                case "t":
                    text += symbol_text(element.text or "", font)
                case _:
                    text += _CHARACTERS.get(name, "")
        is_generated = any(field.lstrip().startswith(_GENERATED) for field in self._fields)
        if text and not is_generated and not self._styles.is_on(run, "vanish"):
            look = self._styles.look(run)
            self.looks.append((look, len(text.strip())))
            kind = Kind.CODE if is_monospaced(font) else Kind.TEXT
            kind = _SCRIPTS.get(self._styles.of_run(run, "vertAlign") or "", kind)
            yield Span(text, kind, link, look.is_bold)

    def _mark_field(self, mark: str | None) -> None:
        if mark == "begin":
            self._fields.append("")
        elif mark == "end":
            del self._fields[-1:]

    def _drawing(self, parent: Element, description: str) -> Iterator[Span]:
        for element in parent:
            match name_of(element):
                case "docPr":
                    description = element.get("descr") or element.get("title") or ""
                case "txbxContent":
                    self.text_boxes.append(element)
                case "blip" | "imagedata":
                    name = element.get(f"{RELATIONSHIP}embed") or element.get(f"{RELATIONSHIP}id")
                    if picture := self._part.related_parts.get(name):
                        yield from self._pictures.embedded(picture.blob, description)
                    else:
                        yield from self._pictures.linked()
                case name if name not in _UNSEEN:
                    yield from self._drawing(element, element.get("alt", description))
